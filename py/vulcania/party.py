"""A group of characters who play together."""

from dataclasses import dataclass, field

from vulcania.names import new_id
from vulcania.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Party(Stored):
    """`members` are character ids. One that is not on this device stays listed."""

    id: str = field(default_factory=new_id)
    name: str
    members: tuple[str, ...] = ()

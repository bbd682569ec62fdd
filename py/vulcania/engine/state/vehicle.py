"""A mount or vehicle in play (pp. 179-183)."""

from dataclasses import dataclass, field
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Vehicle(Stored):
    """`item` is its entry in the catalogue. `aboard` lists character ids, the driver first."""

    id: str = field(default_factory=new_id)
    name: str
    item: str
    damage: Annotated[int, Between(0, 10_000)] = 0
    aboard: tuple[str, ...] = ()
    stopped_by: str = ""
    """The id of the accident that keeps it from moving."""

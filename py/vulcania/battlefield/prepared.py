"""A map in the Narrator's library. A fight plays on a copy, so the prepared one stays as it was."""

from dataclasses import dataclass, field, replace

from vulcania.battlefield.field import Battlefield
from vulcania.core.names import new_id
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Map(Stored):
    id: str = field(default_factory=new_id)
    name: str = "Map"
    battlefield: Battlefield

    def __post_init__(self) -> None:
        if self.battlefield.positions:
            raise ValueError("should have starting places, and nobody standing on it")

    def remapped(self, field: Battlefield) -> "Map":
        return replace(self, battlefield=field)


def cleared(field: Battlefield) -> Battlefield:
    """A fight's map without its people, their Bombs and what they have seen."""
    fog = field.fog and replace(field.fog, seen="", in_sight="", eyes=())
    return replace(field, positions={}, zones=(), fog=fog)

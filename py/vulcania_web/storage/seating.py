"""What a device remembers of its live table from one start to the next. It never travels."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from vulcania.core.names import new_id
from vulcania.core.stored import Large, Stored


@dataclass(frozen=True, kw_only=True)
class Place(Stored):
    """A guest's seat at this device's table, under the id of their device."""

    id: str
    characters: tuple[str, ...] = ()
    done: Large = 0
    """The number of their latest request, which is saved together with what it did."""
    refused: str = ""
    """Why that one was turned down."""


@dataclass(frozen=True, kw_only=True)
class OfferedDose(Stored):
    """A dose that one player's character holds out to another's. It stays the giver's until it is rolled for."""

    id: str = field(default_factory=new_id)
    giver: str
    taker: str
    item: str


@dataclass(frozen=True, kw_only=True)
class Seating(Stored):
    id: str = "seating"
    part: Literal["", "host", "guest"] = ""
    places: tuple[Place, ...] = ()
    doses: tuple[OfferedDose, ...] = ()
    odds_shown: bool = False
    """Players see their chance against an adversary."""
    salt: str = field(default_factory=new_id)
    """Keeps a guest from working hidden numbers out of a fingerprint."""
    characters: tuple[str, ...] = ()
    """Those that this device plays as a guest. With none, it is a screen."""
    asked: Large = 0
    """The number of its latest request."""
    adopted: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The homebrew that this device has only from a table, as "kind/entry" under "host/pack"."""

    def place(self, id: str) -> Place | None:
        return next((each for each in self.places if each.id == id), None)

    def with_place(self, place: Place) -> "Seating":
        return replace(self, places=tuple({**{each.id: each for each in self.places}, place.id: place}.values()))

    def without(self, id: str) -> "Seating":
        return replace(self, places=tuple(each for each in self.places if each.id != id))

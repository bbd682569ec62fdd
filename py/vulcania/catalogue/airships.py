"""The book's airship classes, models and guns (pp. 183-188, 407)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from vulcania.catalogue.book import book
from vulcania.catalogue.entry import Entry
from vulcania.core.bounds import Between
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored

Component = Literal["thrusters", "rudder", "tanks"]
ArmamentId = Literal["cannons", "machine-guns", "torpedoes"]
MountPlace = Literal["fore", "aft", "broadside", "dorsal", "ventral"]


@dataclass(frozen=True, kw_only=True)
class Armament(Entry):
    """An airship's gun. `range` is in squares of 100 cubitus, and `arc` in degrees: 0 is a straight line."""

    range: int
    arc: int
    handling: int = 0


@dataclass(frozen=True, kw_only=True)
class Mount(Stored):
    weapon: ArmamentId
    at: MountPlace
    count: Annotated[int, Between(1, 20)] = 1

    @property
    def armament(self) -> Armament:
        return next(each for each in book("armaments", Armament) if each.id == self.weapon)

    @property
    def name(self) -> str:
        return f"{self.at.title()} {self.armament.name}"


@dataclass(frozen=True, kw_only=True)
class Airship(Entry):
    """A class or model of airship. A class has no `movement` and no `mounts`: the book gives those only for models."""

    ship_class: Literal["cargo", "cruiser", "fighter", "frigate", "raider"]
    difficulty: Annotated[int, Between(1, 30)]
    speed: Annotated[int, Between(0, 9_999)]
    damage_reduction: Annotated[int, Between(0, 9)]
    hull: Annotated[int, Between(1, 99)]
    movement: Annotated[int, Between(1, 20)] | None = None
    plating: Mapping[Component, Annotated[int, Between(0, 99)]] = field(default_factory=dict)
    """Further Damage Reduction against a shot at that component."""
    mounts: tuple[Mount, ...] = ()
    hovers: bool = True
    """It floats on Vesuvius tanks."""
    aerobatics: Annotated[int, Between(-99, 99)] = 0
    """What a passed Aeronautics Test adds to its Evade and attack Tests."""

    @property
    def is_class(self) -> bool:
        return self.id == self.ship_class


def airships() -> tuple[Airship, ...]:
    return book("airships", Airship)


def airship(id: str) -> Airship:
    found = next((each for each in airships() if each.id == id), None)
    if found is None:
        raise Refusal("The book has no such airship.")
    return found


def preload() -> None:
    airships()
    book("armaments", Armament)

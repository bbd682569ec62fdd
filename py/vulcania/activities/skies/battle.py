"""The state of a sky battle: ships, their crews, and what holds for them this round (p. 189)."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import Square
from vulcania.catalogue.airships import Airship, Component
from vulcania.core.bounds import Between, require_range
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.engine.state.state import Matter

PAGE = 189
CEILING = 9
LINES_KEPT = 200

Station = Literal["pilot", "machinist", "gunner"]
SkySide = Literal["players", "enemy"]
Maneuver = Literal[
    "evasive", "stay-on-target", "tight-turn", "altitude-change", "full-steam", "stall", "aerobatics", "douse"
]
ShipTrouble = Literal["halted", "jammed", "sinking", "burning", "surprised"]


@dataclass(frozen=True, kw_only=True)
class ShipStatus(Stored):
    """A maneuver or a trouble that a ship is under.

    It holds from round `since` to round `until`, or with None until it is removed.
    """

    kind: Literal[Maneuver, ShipTrouble]
    since: int
    until: int | None = None


@dataclass(frozen=True, kw_only=True)
class Hand(Stored):
    """Someone at a station: a character, or without one the ship's own crew."""

    id: str
    name: str
    role: Station
    character: str = ""


@dataclass(frozen=True, kw_only=True)
class ShipProgress(Stored):
    """What a ship has done this round. `run` counts squares since its last turn; `fired` lists mounts by index."""

    flown: Annotated[int, Between(0, 999)] = 0
    run: Annotated[int, Between(0, 999)] = 0
    climbed: int = 0
    acted: tuple[str, ...] = ()
    fired: tuple[int, ...] = ()


@dataclass(frozen=True, kw_only=True)
class SkyShip(Stored):
    """An airship in a battle.

    `model` is the ship's own copy, which the Narrator may change. `facing` is an index of `COMPASS`.
    """

    id: str = field(default_factory=new_id)
    name: str
    model: Airship
    side: SkySide
    crew_difficulty: Annotated[int, Between(1, 30)]
    """A house value: the book gives an airship's crew no numbers."""
    hands: tuple[Hand, ...] = ()
    damage: int = 0
    facing: Annotated[int, Between(0, 7)] = 0
    altitude: Annotated[int, Between(0, CEILING)] = 3
    statuses: tuple[ShipStatus, ...] = ()
    progress: ShipProgress = ShipProgress()

    def __post_init__(self) -> None:
        require_range("damage", self.damage, 0, self.model.hull)
        if self.model.movement is None or not any(hand.role == "pilot" for hand in self.hands):
            raise ValueError("should have a Movement and a pilot")

    @property
    def hull_left(self) -> int:
        return self.model.hull - self.damage

    @property
    def flying(self) -> bool:
        return self.hull_left > 0 and self.altitude > 0

    @property
    def pilot(self) -> Hand:
        return next(hand for hand in self.hands if hand.role == "pilot")

    def hand(self, id: str) -> Hand:
        found = next((hand for hand in self.hands if hand.id == id), None)
        if found is None:
            raise Refusal(f"They are no longer aboard the {self.name}.")
        return found

    def has(self, kind: Maneuver | ShipTrouble, round: int) -> bool:
        return any(status.kind == kind and status.since <= round for status in self.statuses)

    def given(self, kind: Maneuver | ShipTrouble, since: int, until: int | None) -> "SkyShip":
        return replace(self, statuses=(*self.statuses, ShipStatus(kind=kind, since=since, until=until)))

    def rid_of(self, kind: Maneuver | ShipTrouble) -> "SkyShip":
        return replace(self, statuses=tuple(status for status in self.statuses if status.kind != kind))

    def damaged(self, amount: int) -> "SkyShip":
        return replace(self, damage=max(0, min(self.damage + amount, self.model.hull)))

    def progressed(self, **changes: Any) -> "SkyShip":
        return replace(self, progress=replace(self.progress, **changes))


@dataclass(frozen=True, kw_only=True)
class ShipOrder(Stored):
    """One hand's Action: a `maneuver`, or else a shot from `mount` at `target`, perhaps at one `component`."""

    ship: str
    hand: str
    maneuver: Maneuver | None = None
    mount: int = 0
    target: str = ""
    component: Component | None = None


@dataclass(frozen=True, kw_only=True)
class Opening(Stored):
    """The Opportunity that the latest shot has left to spend. `stopped` is what Damage Reduction took off it."""

    order: ShipOrder
    stopped: Annotated[int, Between(0, 99)] = 0


@dataclass(frozen=True, kw_only=True)
class SkyBattle(Matter):
    id: str = field(default_factory=new_id)
    name: str
    battlefield: Battlefield
    ships: tuple[SkyShip, ...]
    round: Annotated[int, Between(0, 9_999)] = 1
    surprised: SkySide | None = None
    opening: Opening | None = None
    lines: tuple[Line, ...] = ()

    def __post_init__(self) -> None:
        if sorted(self.battlefield.positions) != sorted(ship.id for ship in self.ships) or not self.ships:
            raise ValueError("should have ships, each with its own id and a place on the map")

    @property
    def people(self) -> tuple[str, ...]:
        return tuple(hand.character for ship in self.ships for hand in ship.hands if hand.character)

    def ship(self, id: str) -> SkyShip:
        found = next((ship for ship in self.ships if ship.id == id), None)
        if found is None:
            raise Refusal("That ship has left the battle.")
        return found

    def square(self, ship: SkyShip) -> Square:
        return self.battlefield.positions[ship.id]

    def foes(self, ship: SkyShip) -> list[SkyShip]:
        return [other for other in self.ships if other.side != ship.side and other.flying]

    @property
    def over(self) -> bool:
        return len({ship.side for ship in self.ships if ship.flying}) < 2

    def changed(self, *ships: SkyShip) -> "SkyBattle":
        new: Mapping[str, SkyShip] = {ship.id: ship for ship in ships}
        return replace(self, ships=tuple(new.get(ship.id, ship) for ship in self.ships))

    def remapped(self, field: Battlefield) -> "SkyBattle":
        return replace(self, battlefield=field)

    def told(self, text: str, roll: Roll | None = None, *, override: bool = False, openly: str = "") -> "SkyBattle":
        """Add a line, with `openly` as the players' wording where the text has one of the enemy's numbers.

        A full log loses its oldest quarter at once, so that most commands only add to its end.
        """
        kept = self.lines[-LINES_KEPT * 3 // 4 :] if len(self.lines) >= LINES_KEPT else self.lines
        told = openly or ("The Narrator waives a rule." if override else None)
        return replace(self, lines=(*kept, Line(text=text, roll=roll, override=override, event="activity", told=told)))


def insist(holds: object, reason: str, waived: bool) -> None:
    """Refuse by a rule of the game, which the Narrator may override."""
    if not holds and not waived:
        raise Refusal(reason, PAGE, waivable=True)

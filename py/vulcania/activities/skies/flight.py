"""Flying: straight ahead, 45 degrees after half the Movement, and one level up or down (p. 189)."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import Literal

from vulcania.activities.skies.battle import CEILING, SkyBattle, SkyShip, insist
from vulcania.battlefield.field import LONGEST_SIDE, Battlefield
from vulcania.battlefield.grid import COMPASS, Square
from vulcania.core.refusal import Refusal

Helm = Literal["ahead", "port", "starboard", "hard-port", "hard-starboard", "climb", "dive"]
TURNS: dict[Helm, int] = {"port": -1, "starboard": 1, "hard-port": -2, "hard-starboard": 2}
LEVELS: dict[Helm, int] = {"climb": 1, "dive": -1}
HEADINGS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def movement(ship: SkyShip, round: int) -> int:
    return (ship.model.movement or 0) + ship.has("full-steam", round)


def run_to_turn(ship: SkyShip, round: int) -> int:
    return ceil(movement(ship, round) / 2)


def squares_left(ship: SkyShip, round: int) -> int:
    if not ship.flying or ship.has("halted", round) or ship.has("stall", round):
        return 0
    slowed = ship.progress.climbed and not ship.has("altitude-change", round)
    return max(0, movement(ship, round) // (2 if slowed else 1) - ship.progress.flown)


def objection(ship: SkyShip, round: int, helm: Helm) -> str:
    """Why the ship cannot do that now, or "" if it can."""
    if not ship.flying:
        return f"The {ship.name} is down."
    if ship.has("halted", round):
        return f"The {ship.name}'s thrusters are out this round."
    if helm == "ahead":
        return "" if squares_left(ship, round) else f"The {ship.name} can fly no further this round."
    return _against_turning(ship, round, TURNS[helm]) if helm in TURNS else _against_climbing(ship, round, LEVELS[helm])


def _against_turning(ship: SkyShip, round: int, eighths: int) -> str:
    if ship.has("jammed", round):
        return f"The {ship.name}'s rudder is jammed."
    if abs(eighths) == 2 and not ship.has("tight-turn", round):
        return "A 90° turn takes the pilot's Tight Turn."
    if ship.progress.run < run_to_turn(ship, round):
        return f"The {ship.name} must fly {run_to_turn(ship, round)} squares straight before it turns."
    return ""


def _against_climbing(ship: SkyShip, round: int, levels: int) -> str:
    if ship.progress.climbed:
        return "A ship changes altitude once a round."
    if levels > 0 and ship.has("sinking", round):
        return f"The {ship.name}'s tanks are holed, so it cannot climb."
    if ship.progress.flown > movement(ship, round) // 2 and not ship.has("altitude-change", round):
        return "A ship that changes altitude flies at most half its Movement."
    return "A ship at altitude 0 has landed, and is out of the battle." if ship.altitude + levels == 0 else ""


def _answer(ship: SkyShip, helm: Helm) -> SkyShip:
    if helm == "ahead":
        return ship.progressed(flown=ship.progress.flown + 1, run=ship.progress.run + 1)
    if helm in LEVELS:
        if not 0 <= ship.altitude + LEVELS[helm] <= CEILING:
            raise Refusal(f"Altitude runs from 0 to {CEILING}.")
        return replace(ship, altitude=ship.altitude + LEVELS[helm]).progressed(climbed=LEVELS[helm])
    turned = replace(ship, facing=(ship.facing + TURNS[helm]) % 8).progressed(run=0)
    return turned.rid_of("tight-turn") if abs(TURNS[helm]) == 2 else turned


def steer(battle: SkyBattle, id: str, helm: Helm, *, waived: bool = False) -> SkyBattle:
    ship = battle.ship(id)
    reason = objection(ship, battle.round, helm)
    insist(not reason, reason, waived)
    if helm == "ahead":
        field = _framed(battle.battlefield, {**battle.battlefield.positions, id: _ahead(ship, battle.square(ship))})
        if field is None:
            raise Refusal("The ships are too far apart for one map. Remove the one that got away.")
        battle = replace(battle, battlefield=field)
    battle = battle.changed(_answer(ship, helm))
    return battle.told(f"The {ship.name}: {helm.replace('-', ' to ')}.", override=True) if reason else battle


def courses(battle: SkyBattle, id: str) -> dict[Square, tuple[Helm, ...]]:
    """Each square that the ship can still reach, with the fewest orders that take it there."""
    found: dict[Square, tuple[Helm, ...]] = {}
    ship = battle.ship(id)
    queue: deque[tuple[SkyShip, Square, tuple[Helm, ...]]] = deque([(ship, battle.square(ship), ())])
    while queue:
        ship, square, course = queue.popleft()
        if squares_left(ship, battle.round):
            ahead = _ahead(ship, square)
            if battle.battlefield.holds(ahead):
                found.setdefault(ahead, (*course, "ahead"))
                queue.append((_answer(ship, "ahead"), ahead, (*course, "ahead")))
            turns = (helm for helm in TURNS if not objection(ship, battle.round, helm))
            queue.extend((_answer(ship, helm), square, (*course, helm)) for helm in turns)
    return found


def fly_to(battle: SkyBattle, id: str, square: Square, *, waived: bool = False) -> SkyBattle:
    course = courses(battle, id).get(square)
    insist(course, f"The {battle.ship(id).name} cannot get there this round.", waived)
    if course is None:
        moved = replace(battle, battlefield=battle.battlefield.placed(id, square)).changed()
        return moved.told(f"The Narrator moves the {battle.ship(id).name}.", override=True)
    for helm in course:
        battle = steer(battle, id, helm)
    return battle


def with_room_ahead(battle: SkyBattle) -> SkyBattle:
    """The map framed so that each ship's straight run is on it, if one map can hold that."""
    ends = [_ahead(ship, battle.square(ship), squares_left(ship, battle.round)) for ship in battle.ships]
    return replace(
        battle, battlefield=_framed(battle.battlefield, battle.battlefield.positions, ends) or battle.battlefield
    )


def _ahead(ship: SkyShip, square: Square, squares: int = 1) -> Square:
    return square[0] + COMPASS[ship.facing][0] * squares, square[1] + COMPASS[ship.facing][1] * squares


def _framed(field: Battlefield, positions: Mapping[str, Square], also: Sequence[Square] = ()) -> Battlefield | None:
    """The sky has no edge: the map slides along under ships that would leave it, and grows to keep them all."""
    sides, slides = [], []
    for axis, side in enumerate((field.width, field.height)):
        spread = [square[axis] for square in (*positions.values(), *also)]
        low, high = min(spread), max(spread)
        sides.append(max(side, high - low + 1))
        slides.append(0 if low >= 0 and high < side else (sides[-1] - 1 - high - low) // 2)
    if max(sides) > LONGEST_SIDE:
        return None
    slid = {ship: (x + slides[0], y + slides[1]) for ship, (x, y) in positions.items()}
    return replace(field.resized(*sides), positions=slid)

"""Getting about: walking, charging and being pushed (pp. 109-116).

`through` names the bodies that let the mover pass, usually allies who are not in melee. Nobody stops on another body,
except on those in `ignoring`: the fallen, and swarms.
"""

from collections.abc import Collection
from itertools import pairwise

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import COMPASS, Square, ray
from vulcania.battlefield.sight import open_lines

SHORTEST_CHARGE = 3


def reachable(
    field: Battlefield, mover: str, steps: int, *, through: Collection[str] = (), ignoring: Collection[str] = ()
) -> dict[Square, int]:
    """Each square where `mover` can stop, with the steps it takes; its own is there at 0."""
    taken = _taken(field, mover, ignoring)
    found = _explore(field, mover, steps, {*through, *ignoring})
    return {square: cost for square, (cost, _) in found.items() if square not in taken or cost == 0}


def path(
    field: Battlefield, mover: str, to: Square, *, through: Collection[str] = (), ignoring: Collection[str] = ()
) -> list[Square] | None:
    """The squares entered on a shortest way to `to`, or None if there is no way. It avoids zones where that is free."""
    if to in _taken(field, mover, ignoring):
        return None
    found = _explore(field, mover, field.width * field.height, {*through, *ignoring}, [to])
    return _way_back(found, to) if to in found else None


def approach(
    field: Battlefield, mover: str, target: str, *, through: Collection[str] = (), ignoring: Collection[str] = ()
) -> list[Square] | None:
    """A shortest way to a square beside `target`: empty if already there, None if there is none."""
    x, y = goal = field.positions[target]
    if field.adjacent(mover, target):
        return []
    around = ((x + across, y + down) for across, down in COMPASS)
    beside = {square for square in around if field.can_step(goal, square)} - _taken(field, mover, ignoring)
    found = _explore(field, mover, field.width * field.height, {*through, *ignoring} - {target}, beside)
    end = next((square for square in found if square in beside), None)
    return None if end is None else _way_back(found, end)


def charge_line(
    field: Battlefield, mover: str, target: str, *, through: Collection[str] = (), ignoring: Collection[str] = ()
) -> list[Square] | None:
    """A free straight run of at least 3 squares that ends beside `target` (p. 114), or None."""
    taken, barred = _taken(field, mover, ignoring), _taken(field, mover, {*through, *ignoring})
    start = field.positions[mover]
    seen = open_lines(field, start, field.positions[target])
    runs = (line[:-1] for line in seen if all(field.can_step(*step) for step in pairwise([start, *line])))
    return next(
        (run for run in runs if len(run) >= SHORTEST_CHARGE and barred.isdisjoint(run) and run[-1] not in taken), None
    )


def pushed_to(field: Battlefield, body: str, source: Square, amount: int, *, ignoring: Collection[str] = ()) -> Square:
    """Where `body` ends, driven straight away from `source` until a wall or a body stops it. Negative pulls."""
    return _push(field, body, source, amount, ignoring)[0]


def push_stopped_by(
    field: Battlefield, body: str, source: Square, amount: int, *, ignoring: Collection[str] = ()
) -> Square | None:
    """The wall or body that cuts the push short. The edge of the map is neither, and a thin wall is the last square."""
    stop = _push(field, body, source, amount, ignoring)[1]
    return stop if stop and field.holds(stop) else None


def _push(
    field: Battlefield, body: str, source: Square, amount: int, ignoring: Collection[str]
) -> tuple[Square, Square | None]:
    here, taken = field.positions[body], _taken(field, body, ignoring)
    away = (2 * here[0] - source[0], 2 * here[1] - source[1])
    for square in ray(here, away if amount > 0 else source, abs(amount)):
        if field.barriers.between(here, square):
            return here, here
        if square in taken or square == source or not field.can_step(here, square):
            return here, square
        here = square
    return here, None


def _taken(field: Battlefield, mover: str, leaving_out: Collection[str]) -> set[Square]:
    return {square for body, square in field.positions.items() if body != mover and body not in leaving_out}


def _explore(
    field: Battlefield, mover: str, steps: int, passable: Collection[str], goals: Collection[Square] = ()
) -> dict[Square, tuple[int, Square]]:
    """Breadth first: each square's cost and the square before it, nearest first. It stops at any of `goals`."""
    start, barred = field.positions[mover], _taken(field, mover, passable)
    zoned = {square for zone in field.zones for square in zone.squares}
    zoned |= {trap.at for trap in field.traps if trap.state == "found"}
    exits = field.barriers.exits
    found = {start: (0, start)}
    hazards = {start: 0}
    edge = [start]
    for cost in range(1, steps + 1):
        if not edge or any(goal in found for goal in goals):
            break
        previous, edge = sorted(edge, key=hazards.__getitem__) if zoned else edge, []
        for here in previous:
            for there in exits(here):
                if there not in found and there not in barred:
                    found[there] = (cost, here)
                    hazards[there] = hazards[here] + (there in zoned)
                    edge.append(there)
    return found


def _way_back(found: dict[Square, tuple[int, Square]], end: Square) -> list[Square]:
    way = []
    while found[end][0]:
        way.append(end)
        end = found[end][1]
    return way[::-1]

"""Line of sight and cover between two squares (p. 115)."""

from collections.abc import Iterable
from itertools import pairwise

from vulcania.battlefield.field import Battlefield, Ground
from vulcania.battlefield.grid import Square, distance, lines

COVER: dict[Ground, int] = {"cover-1": 1, "cover-2": 2, "cover-3": 3}
CORNER_COVER = 1
"""Half hidden by a wall, as behind the door of Table 4.2."""


def open_lines(field: Battlefield, a: Square, b: Square) -> list[list[Square]]:
    """The straight lines from `a` to `b` that no wall cuts."""
    return [line for line in lines(a, b) if all(field.can_step(*step) for step in pairwise([a, *line]))]


def in_sight(field: Battlefield, a: Square, b: Square, *, bodies: Iterable[str] = ()) -> bool:
    """Whether one square can be seen from another.

    Walls block sight, and so does whoever of `bodies` stands between. Smoke cuts it to 1 cubitus (p. 166).
    """
    blocked = field.squares_of(bodies) - {a, b}
    if distance(a, b) > 1:
        blocked |= {square for zone in field.zones if zone.kind == "smoke" for square in zone.squares}
    return a not in blocked and any(map(blocked.isdisjoint, open_lines(field, a, b)))


def cover(field: Battlefield, shooter: Square, target: Square) -> int:
    """The target's bonus to Evade: the best cover it stands in or behind, along the shooter's best line.

    Cover right beside the shooter is the shooter's own, and is fired over.
    """

    def counts(square: Square) -> bool:
        return square == target or distance(square, shooter) > 1 or distance(square, target) == 1

    def bonus(square: Square) -> int:
        return max([COVER.get(field.ground(square), 0), *(zone.cover for zone in field.zones_at(square))])

    usable = open_lines(field, shooter, target)
    best = min((max(map(bonus, filter(counts, line)), default=0) for line in usable), default=0)
    at_a_corner = any(field.is_wall(line[-2]) for line in lines(shooter, target) if len(line) > 1)
    return max(best, CORNER_COVER) if usable and at_a_corner else best

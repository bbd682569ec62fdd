"""Line of sight and cover between two squares (p. 115)."""

from collections.abc import Iterable
from itertools import pairwise

from vulcania.battlefield.field import Battlefield, Ground
from vulcania.battlefield.grid import Square, distance, lines, ray

COVER: dict[Ground, int] = {"cover-1": 1, "cover-2": 2, "cover-3": 3}
CORNER_COVER = 1
"""Half hidden by a wall, as behind the door of Table 4.2."""


def open_lines(field: Battlefield, a: Square, b: Square) -> list[list[Square]]:
    """The straight lines from `a` to `b` that no wall cuts."""
    found: list[list[Square]] = []
    for lean in (1, -1):
        line = ray(a, b, distance(a, b), lean=lean)
        if line not in found and _is_unfilled(field, [a, *line]) and field.barriers.clear(a, b, lean):
            found.append(line)
    return found


def _is_unfilled(field: Battlefield, line: list[Square]) -> bool:
    """Whether a line enters no filled square, and slips between no two that touch at a corner."""
    wall = field.is_wall
    return not any(wall(b) or (wall((a[0], b[1])) and wall((b[0], a[1]))) for a, b in pairwise(line))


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
    last = [line[-2] for line in lines(shooter, target) if len(line) > 1]
    clear = field.barriers.clear
    at_a_corner = any(field.is_wall(each) or not (clear(each, target, 1) and clear(each, target, -1)) for each in last)
    return max(best, CORNER_COVER) if usable and at_a_corner else best

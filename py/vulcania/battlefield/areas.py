"""The squares that a cone, line, square or radius covers (pp. 130, 152, 166)."""

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import Square, distance, ray
from vulcania.battlefield.sight import open_lines
from vulcania.catalogue.effects import Area


def template(field: Battlefield, area: Area, source: Square, aim: Square) -> tuple[Square, ...]:
    """The squares that an area covers.

    A cone or a line runs from `source` towards `aim`; a square or a radius lies around `aim`. Walls shelter.

    A square with an even side has no middle, so it spreads from `aim` away from `source`.
    """
    if area.shape == "line":
        origin, squares = source, ray(source, aim, area.size)
    elif area.shape == "cone":
        origin, squares = source, [each for each in _around(field, source, area.size) if _in_cone(source, aim, each)]
    elif area.shape == "radius":
        origin, squares = aim, _around(field, aim, area.size)
    else:
        left, top = (at - (area.size - (at >= start)) // 2 for start, at in zip(source, aim, strict=True))
        origin, squares = aim, [(left + x, top + y) for y in range(area.size) for x in range(area.size)]
    return tuple(square for square in squares if not field.is_wall(square) and open_lines(field, origin, square))


def barrier(field: Battlefield, length: int, source: Square, aim: Square) -> tuple[Square, ...]:
    """A line thrown to `aim`, such as a wall of foam: it lies across the thrower's view."""
    upright = abs(aim[0] - source[0]) >= abs(aim[1] - source[1])
    offsets = range(-((length - 1) // 2), length // 2 + 1)
    squares = ((aim[0], aim[1] + offset) if upright else (aim[0] + offset, aim[1]) for offset in offsets)
    return tuple(square for square in squares if not (field.is_wall(square) or field.barriers.between(aim, square)))


def _around(field: Battlefield, middle: Square, radius: int) -> list[Square]:
    return [(x, y) for y in range(field.height) for x in range(field.width) if distance((x, y), middle) <= radius]


def _in_cone(source: Square, aim: Square, square: Square) -> bool:
    """Whether a square lies in a cone. A cone is as wide as it is far from its source."""
    ax, ay, x, y = aim[0] - source[0], aim[1] - source[1], square[0] - source[0], square[1] - source[1]
    along, aside = ax * x + ay * y, abs(ax * y - ay * x)
    return along > 0 and 2 * aside <= along

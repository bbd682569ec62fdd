"""Where two sides stand before the Narrator has placed them."""

from collections.abc import Sequence

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import Square

OPENING_GAP = 6


def deployed(field: Battlefield, left: Sequence[str], right: Sequence[str], gap: int = OPENING_GAP) -> Battlefield:
    """The map with everyone placed, on their side's starting places, or else in two lines `gap` squares apart.

    Whoever is on the map already stays put.
    """
    for name, bodies in (("party", left), ("foes", right)):
        starts = [each.at for each in field.starts if each.side == name and not field.is_wall(each.at)]
        for body in (each for each in bodies if starts and each not in field.positions):
            field = field.placed(body, _free_near(field, starts))
    gap = min(gap, field.width - 1)
    first = (field.width - 1 - gap) // 2
    for side, column, rearwards in ((left, first, -1), (right, first + gap, 1)):
        for index, body in enumerate(side):
            if body not in field.positions:
                rank, place = divmod(index, field.height - 1)
                row = (field.height - 1) // 2 + (place + 1) // 2 * (1 if place % 2 else -1)
                field = field.placed(body, field.nearest_free((column + rank * rearwards, row)))
    return field


def _free_near(field: Battlefield, starts: list[Square]) -> Square:
    """The first free starting place, or else the fewest steps from one, so that nobody starts beyond a wall."""
    taken, queue, queued = set(field.positions.values()), [*starts], set(starts)
    for square in queue:
        if square not in taken:
            return square
        further = [each for each in field.barriers.exits(square) if each not in queued]
        queue += further
        queued.update(further)
    return field.nearest_free(starts[0])

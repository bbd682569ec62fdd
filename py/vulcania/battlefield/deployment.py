"""Where two sides stand before the Narrator has placed them."""

from collections.abc import Sequence

from vulcania.battlefield.field import Battlefield

OPENING_GAP = 6


def deployed(field: Battlefield, left: Sequence[str], right: Sequence[str], gap: int = OPENING_GAP) -> Battlefield:
    """The map with everyone placed, in two lines facing each other, `gap` squares apart.

    Whoever is on the map already stays put.
    """
    gap = min(gap, field.width - 1)
    first = (field.width - 1 - gap) // 2
    for side, column, rearwards in ((left, first, -1), (right, first + gap, 1)):
        for index, body in enumerate(side):
            if body not in field.positions:
                rank, place = divmod(index, field.height - 1)
                row = (field.height - 1) // 2 + (place + 1) // 2 * (1 if place % 2 else -1)
                field = field.placed(body, field.nearest_free((column + rank * rearwards, row)))
    return field

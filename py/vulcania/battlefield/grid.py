"""Squares and straight lines on an endless grid, where a diagonal step costs one (p. 111)."""

Square = tuple[int, int]
"""Column and row, from 0 at the top left."""

COMPASS: tuple[Square, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
"""One step in each direction, clockwise from north."""


def distance(a: Square, b: Square) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def crow_flight(a: Square, b: Square) -> int:
    """The true distance, squared: it settles ties between squares that are as many steps away."""
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def ray(start: Square, through: Square, length: int, *, lean: int = 1) -> list[Square]:
    """The next `length` squares from `start` towards and past `through`.

    Where the line runs exactly between two squares, a `lean` of 1 takes the higher-numbered and -1 the other.
    """
    steps = distance(start, through)
    if steps == 0:
        return []
    (x, y), across, down = start, through[0] - start[0], through[1] - start[1]
    half = steps if lean > 0 else steps - 1
    return [
        (x + (2 * across * step + half) // (2 * steps), y + (2 * down * step + half) // (2 * steps))
        for step in range(1, length + 1)
    ]


def lines(a: Square, b: Square) -> list[list[Square]]:
    """The one or two straight lines from `a` to `b`, each ending on `b` and leaving out `a`."""
    first, second = (ray(a, b, distance(a, b), lean=lean) for lean in (1, -1))
    return [first] if first == second else [first, second]


def label(square: Square) -> str:
    """A square as players call it: "C4", with columns lettered as in a spreadsheet."""
    tens, units = divmod(square[0], 26)
    return f"{chr(64 + tens) if tens else ''}{chr(65 + units)}{square[1] + 1}"

"""Every square in sight from one square, found in a single sweep. It agrees with `sight.in_sight` for each.

A straight line enters a filled square just when it cuts the cross between the middles of its sides, so filled squares
and smoke become thin walls too. The sweep goes outwards in each of four directions, from one rank of middles to the
next, and keeps the ranges of slopes that are still open. Its work follows what is seen, not the size of the map.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil, floor

from vulcania.battlefield.barriers import HALF, WALL, Barriers
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import COMPASS, Square
from vulcania.battlefield.lines import UNIT, Segment
from vulcania.battlefield.patches import STRIDE, Patch, patch_of, rectangle

Piece = tuple[float, float, float, float, float]
"""Part of a wall between two ranks: two points, then the number that both are to be divided by, for exactness."""
Ranks = dict[int, dict[int, list[Piece]]]
"""The pieces that lie beyond each rank and short of the next, by the files that they touch."""
Slopes = list[tuple[float, float]]

_HAIR = 1e-9


def visible(field: Battlefield, source: Square) -> Patch:
    """The open squares that can be seen from `source`. Bodies do not block, and smoke does (p. 166)."""
    smoke = frozenset(square for zone in field.zones if zone.kind == "smoke" for square in zone.squares)
    return _visible(field.barriers, smoke, source)


@lru_cache(maxsize=512)
def _visible(barriers: Barriers, smoke: frozenset[Square], source: Square) -> Patch:
    beside = patch_of((source, *barriers.exits(source)))
    if source in smoke:
        return beside
    (x, y), (columns, rows, unseeable) = source, _prepared(barriers, smoke)
    found = 0
    for step in (1, -1):
        for column, first, last in _sweep(columns, x, y, step, barriers.width, barriers.height):
            found |= rectangle(1, last - first + 1) << (first * STRIDE + column)
        for row, first, last in _sweep(rows, y, x, step, barriers.height, barriers.width):
            found |= ((2 << (last - first)) - 1) << (row * STRIDE + first)
    return found & ~unseeable | beside


def _sweep(ranks: Ranks, rank: int, file: int, step: int, depth: int, breadth: int) -> Iterator[tuple[int, int, int]]:
    """Go one way from a square, and give each rank with the first and last file of each stretch seen on it."""
    still_open: Slopes = [(-1.001, 1.001)]
    along, aside = rank * UNIT, file * UNIT
    for far, reached in enumerate(range(rank + step, depth if step > 0 else -1, step), 1):
        pieces, before, still_open = ranks.get(min(reached, reached - step)), still_open, []
        for low, high in before:
            shadows = []
            if pieces:
                lowest = file + floor(low * (far if low < 0 else far - 1) - _HAIR)
                for each in range(lowest, file + floor(high * (far if high > 0 else far - 1) + _HAIR) + 1):
                    for x1, y1, x2, y2, scale in pieces.get(each, ()):
                        x, y = along * scale, aside * scale
                        one = (y1 - y) / (abs(x1 - x) or _HAIR)
                        other = (y2 - y) / (abs(x2 - x) or _HAIR)
                        if one != other:
                            shadows.append((one, other) if one < other else (other, one))
            for start, end in _left_by(shadows, low, high) if shadows else ((low, high),):
                first, last = file + ceil(start * far - _HAIR), file + floor(end * far + _HAIR)
                if last >= 0 and first < breadth:
                    still_open.append((start, end))
                    if first <= last:
                        yield reached, max(first, 0), min(last, breadth - 1)
        if not still_open:
            return


def _left_by(shadows: Slopes, low: float, high: float) -> Iterator[tuple[float, float]]:
    for start, end in sorted(shadows):
        if start >= high:
            break
        if start > low:
            yield low, start
        low = max(low, end)
    if low < high:
        yield low, high


@lru_cache(maxsize=4)
def _prepared(barriers: Barriers, smoke: frozenset[Square]) -> tuple[Ranks, Ranks, Patch]:
    """All that blocks, cut up for sweeps along the rows and down the columns, and the squares never seen into."""
    filled = _filled(barriers)
    links = (
        (x * UNIT + HALF, y * UNIT + HALF, (x + across) * UNIT + HALF, (y + 1) * UNIT + HALF)
        for x, y in filled
        for across in (1, -1)
        if (x + across, y + 1) in filled and (x + across, y) not in filled and (x, y + 1) not in filled
    )
    segments = [*barriers.segments, *_crosses(filled), *links, *_crosses(smoke)]
    return _ranks(segments), _ranks((y1, x1, y2, x2) for x1, y1, x2, y2 in segments), patch_of(filled | smoke)


def _filled(barriers: Barriers) -> frozenset[Square]:
    rows = barriers.rows[: barriers.height]
    return frozenset((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row[:-1]) if mark == WALL)


def _crosses(squares: frozenset[Square]) -> Iterator[Segment]:
    """Those deep inside a mass of others are left out."""
    for x, y in squares:
        if not all((x + across, y + down) in squares for across, down in COMPASS):
            yield x * UNIT, y * UNIT + HALF, (x + 1) * UNIT, y * UNIT + HALF
            yield x * UNIT + HALF, y * UNIT, x * UNIT + HALF, (y + 1) * UNIT


def _ranks(segments: Iterable[Segment]) -> Ranks:
    ranks: Ranks = defaultdict(lambda: defaultdict(list))
    for segment in segments:
        for rank, file, piece in _pieces(segment):
            ranks[rank][file].append(piece)
    return ranks


@lru_cache(maxsize=16384)
def _pieces(segment: Segment) -> list[tuple[int, int, Piece]]:
    """Cut a segment at each rank that it crosses. Points are now measured from the middle of the first square."""
    (x1, y1), (x2, y2) = sorted(((segment[0] - HALF, segment[1] - HALF), (segment[2] - HALF, segment[3] - HALF)))
    run, found = x2 - x1, []
    if run:
        ranks = range(x1 // UNIT, (x2 - 1) // UNIT + 1)
        ends = [(rank, max(x1, rank * UNIT), min(x2, (rank + 1) * UNIT)) for rank in ranks]
        rise, level = y2 - y1, y1 * run - (y2 - y1) * x1
        cut = [(rank, a * run, level + rise * a, b * run, level + rise * b) for rank, a, b in ends]
    else:
        run, cut = 1, [(rank, x1, y1, x2, y2) for rank in {x1 // UNIT, (x1 - 1) // UNIT}]
    for rank, ax, ay, bx, by in cut:
        piece = (float(ax), float(ay), float(bx), float(by), float(run))
        files = range(min(ay, by) // (run * UNIT), max(ay, by) // (run * UNIT) + 1)
        found += [(rank, file, piece) for file in files]
    return found

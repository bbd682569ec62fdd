"""What thin walls and shut doors block: a straight line between the middles of two squares, or a step.

A line that only grazes the end of a wall gets by. So each test takes a `lean`, the side to which the line gives way.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from math import gcd

from vulcania.battlefield.grid import COMPASS, Square
from vulcania.battlefield.lines import UNIT, Point, Segment, box_of, segments_of, squares_touched

WALL = "#"
HALF = UNIT // 2
STRAIGHT_FIRST = COMPASS[::2] + COMPASS[1::2]


class Barriers:
    """All that blocks on one map. A filled square that a thin wall touches blocks to its edges, so no chink is left."""

    def __init__(self, rows: tuple[str, ...], lines: Iterable[str]) -> None:
        # A rim of wall at the right and the bottom; index -1 finds the same rim from the left and the top.
        self.rows = [*(row + WALL for row in rows), WALL * (len(rows[0]) + 1)]
        self.width, self.height = len(rows[0]), len(rows)
        self.segments: list[Segment] = []
        self._near: dict[Square, list[Segment]] = defaultdict(list)
        self._exits: dict[Square, tuple[Square, ...]] = {}
        self._add(piece for line in lines for each in segments_of(line) for piece in _off_the_middles(each))
        jambs = [(x, y) for x, y in self._near if 0 <= x < self.width and 0 <= y < self.height and rows[y][x] == WALL]
        for left, top, right, bottom in map(box_of, jambs):
            corners = ((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
            self._add((*a, *b) for a, b in pairwise(corners))

    def _add(self, segments: Iterable[Segment]) -> None:
        for segment in segments:
            self.segments.append(segment)
            for square in squares_touched(segment):
                self._near[square].append(segment)

    def clear(self, a: Square, b: Square, lean: int) -> bool:
        """Whether no thin wall cuts the line between two squares."""
        if not self.segments:
            return True
        ax, ay, across, down = a[0] * UNIT + HALF, a[1] * UNIT + HALF, b[0] - a[0], b[1] - a[1]
        bx, by = ax + across * UNIT, ay + down * UNIT
        beside = -1 <= across <= 1 and -1 <= down <= 1
        # Giving way towards the higher-numbered row or column leaves a point on the line to this side of it.
        tie = (across if abs(across) >= abs(down) else -down) * lean < 0
        crossed = (a, b) if beside else squares_touched((ax, ay, bx, by))
        for x1, y1, x2, y2 in [each for square in crossed for each in self._near.get(square, ())]:
            one, other = across * (y1 - ay) - down * (x1 - ax), across * (y2 - ay) - down * (x2 - ax)
            if (one > 0 if one else tie) != (other > 0 if other else tie):
                run, rise = x2 - x1, y2 - y1
                if (run * (ay - y1) - rise * (ax - x1)) * (run * (by - y1) - rise * (bx - x1)) < 0:
                    return False
        return True

    def between(self, a: Square, b: Square) -> bool:
        """Whether thin walls part two squares, whichever way the line leans."""
        return not (self.clear(a, b, 1) or self.clear(a, b, -1))

    def exits(self, square: Square) -> tuple[Square, ...]:
        """The neighbours that one can step to. Two walls that touch at a corner leave no gap."""
        if (known := self._exits.get(square)) is None:
            (x, y), rows, near = square, self.rows, self._near
            around = [
                (x + across, y + down)
                for across, down in STRAIGHT_FIRST
                if rows[y + down][x + across] != WALL and (rows[y][x + across] != WALL or rows[y + down][x] != WALL)
            ]
            known = self._exits[square] = tuple(
                there
                for there in around
                if (square not in near and there not in near) or not self.between(square, there)
            )
        return known


@lru_cache(maxsize=8)
def barriers_of(rows: tuple[str, ...], lines: tuple[str, ...]) -> Barriers:
    return Barriers(rows, lines)


def _is_middle(point: Point) -> bool:
    return point[0] % UNIT == point[1] % UNIT == HALF


@lru_cache(maxsize=8192)
def _off_the_middles(segment: Segment) -> tuple[Segment, ...]:
    """Bend a wall by a hair around the middle of any square that it meets, so that the square is on one side."""
    start, end = ((x + 1, y + 1) if _is_middle((x, y)) else (x, y) for x, y in (segment[:2], segment[2:]))
    points = [start, *_bends(start, end), end] if start != end else []
    return tuple((*a, *b) for a, b in pairwise(points) if a != b)


def _bends(start: Point, end: Point) -> Iterator[Point]:
    (x1, y1), run, rise = start, end[0] - start[0], end[1] - start[1]
    dx, dy = run // gcd(run, rise), rise // gcd(run, rise)
    middles = ((x * UNIT + HALF, y * UNIT + HALF) for x, y in squares_touched((*start, *end)))
    on_line = sorted(((x - x1) * run + (y - y1) * rise, x, y) for x, y in middles if run * (y - y1) == rise * (x - x1))
    for along, x, y in on_line:
        if 0 < along < run * run + rise * rise:
            yield from ((x - dx, y - dy), (x + 1, y) if dy else (x, y + 1), (x + dx, y + dy))

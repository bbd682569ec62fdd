"""Walls and doors as they are written: points in squares from the top left, such as "0,0 4,0 4,2.5"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

UNIT = 100
"""Points are worked with in hundredths of a square, so that all geometry is exact."""

Point = tuple[int, int]
Segment = tuple[int, int, int, int]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

_NUMBER = r"\s*(\d{1,3}(?:\.\d{1,20})?)\s*"
_POINT = re.compile(rf"{_NUMBER},{_NUMBER}(?![\d.])")


@lru_cache(maxsize=8192)
def segments_of(line: str) -> tuple[Segment, ...]:
    """Read the straight pieces of a line."""
    line = " ".join(line.split())
    points = [(round(float(x) * UNIT), round(float(y) * UNIT)) for x, y in _POINT.findall(line)]
    if len(points) < 2 or _POINT.sub("", line):
        raise ValueError("should give each wall and door as two or more points, such as “0,0 4,0 4,2.5”")
    return tuple((*a, *b) for a, b in pairwise(points) if a != b)


def written(points: Iterable[Point]) -> str:
    return " ".join(f"{x / UNIT:g},{y / UNIT:g}" for x, y in points)


def joined(segments: Iterable[Segment]) -> tuple[str, ...]:
    """Write segments as lines. One that starts where the last ended carries it on."""
    lines: list[list[Point]] = []
    for x1, y1, x2, y2 in segments:
        if not lines or lines[-1][-1] != (x1, y1):
            lines.append([(x1, y1)])
        lines[-1].append((x2, y2))
    return tuple(map(written, lines))


def span_in(segment: Segment, box: Box) -> tuple[float, float] | None:
    """Where a segment enters and leaves a box, from 0 to 1 along it. Touching counts."""
    x1, y1, x2, y2 = segment
    enters, leaves = 0.0, 1.0
    for start, run, low, high in ((x1, x2 - x1, box[0], box[2]), (y1, y2 - y1, box[1], box[3])):
        if run:
            one, other = (low - start) / run, (high - start) / run
            enters, leaves = max(enters, min(one, other)), min(leaves, max(one, other))
        elif not low <= start <= high:
            return None
    return (enters, leaves) if enters <= leaves else None


def part_of(segment: Segment, start: float, end: float) -> Segment | None:
    """The stretch between two fractions of a segment's length, if it is more than a point."""
    x1, y1, x2, y2 = segment
    a, b = ((round(x1 + (x2 - x1) * at), round(y1 + (y2 - y1) * at)) for at in (start, end))
    return None if a == b else (*a, *b)


def clipped(segments: Iterable[Segment], box: Box) -> list[Segment]:
    parts = (part_of(each, *span) for each in segments if (span := span_in(each, box)))
    return [each for each in parts if each]


def box_of(square: tuple[int, int]) -> Box:
    x, y = square
    return x * UNIT, y * UNIT, (x + 1) * UNIT, (y + 1) * UNIT


@lru_cache(maxsize=8192)
def squares_touched(segment: Segment) -> tuple[tuple[int, int], ...]:
    """The squares that a segment crosses, runs along or meets at a corner."""
    x1, y1, x2, y2 = segment if segment[0] <= segment[2] else (*segment[2:], *segment[:2])
    found: list[tuple[int, int]] = []
    for column in range((x1 - 1) // UNIT, x2 // UNIT + 1):
        ends = (max(x1, column * UNIT), min(x2, (column + 1) * UNIT))
        run = (x2 - x1) or 1
        low, high = sorted((y1 * run + (y2 - y1) * (x - x1) for x in ends) if x1 < x2 else (y1, y2))
        found += [(column, row) for row in range((low - 1) // (run * UNIT), high // (run * UNIT) + 1)]
    return tuple(found)

"""Drawing on a map: rooms, thin walls and doors, and rubbing them out. Points are in hundredths of a square."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import dist, hypot

from vulcania.battlefield.decorating import without_pieces
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fixtures import Door, DoorState
from vulcania.battlefield.grid import Square
from vulcania.battlefield.lines import (
    UNIT,
    Point,
    Segment,
    box_of,
    clipped,
    joined,
    part_of,
    segments_of,
    squares_touched,
    written,
)

NEAR = UNIT // 4
"""How close a finger has to come to a wall or to its end."""
_ALONG = 5
"""How far from a line something may be, and still lie on it."""
_NEXT: dict[DoorState, DoorState] = {"closed": "open", "open": "locked", "locked": "closed"}


def _segments(field: Battlefield) -> list[Segment]:
    return [each for wall in field.walls for each in segments_of(wall)]


def snapped(field: Battlefield, point: Point, *, to_grid: bool) -> Point:
    """A point on the map: the nearest corner of a square or, off the grid, the end of any wall close by."""
    x, y = (max(0, min(at, side * UNIT)) for at, side in zip(point, (field.width, field.height), strict=True))
    if to_grid:
        return (x + UNIT // 2) // UNIT * UNIT, (y + UNIT // 2) // UNIT * UNIT
    ends = (end for s in (*_segments(field), *(door.segment for door in field.doors)) for end in (s[:2], s[2:]))
    return min((end for end in ends if dist(end, (x, y)) <= NEAR), key=lambda end: dist(end, (x, y)), default=(x, y))


def square_at(field: Battlefield, point: Point) -> Square:
    return max(0, min(point[0] // UNIT, field.width - 1)), max(0, min(point[1] // UNIT, field.height - 1))


def _sides(left: int, top: int, right: int, bottom: int) -> list[Segment]:
    return [(*a, *b) for a, b in pairwise(((left, top), (right, top), (right, bottom), (left, bottom), (left, top)))]


def nearest_edge(field: Battlefield, point: Point) -> Segment:
    return min(_sides(*box_of(square_at(field, point))), key=lambda edge: abs(_bearing(edge, point)[1]))


def _bearing(segment: Segment, point: Point) -> tuple[float, float]:
    """How far along a segment a point is, from 0 to 1, and how far to its side."""
    run, rise, x, y = segment[2] - segment[0], segment[3] - segment[1], point[0] - segment[0], point[1] - segment[1]
    return (x * run + y * rise) / (run * run + rise * rise), (run * y - rise * x) / hypot(run, rise)


def _is_under(segment: Segment, point: Point) -> bool:
    along, aside = _bearing(segment, point)
    return 0 <= along <= 1 and abs(aside) <= NEAR


def _without(segments: Iterable[Segment], gap: Segment) -> list[Segment]:
    """The segments, less whatever of them runs along `gap`."""
    left: list[Segment | None] = []
    for each in segments:
        (start, one), (end, other) = sorted(_bearing(each, point) for point in (gap[:2], gap[2:]))
        beyond = all(abs(_bearing(gap, point)[1]) <= _ALONG for point in (each[:2], each[2:]))
        if start >= 1 or end <= 0 or not (beyond or max(abs(one), abs(other)) <= _ALONG):
            left.append(each)
            continue
        first, last = sorted((gap[:2], gap[2:]), key=lambda point: _bearing(each, point)[0])
        left += [(*each[:2], *first) if start > 0 else None, (*last, *each[2:]) if end < 1 else None]
    return [each for each in left if each and each[:2] != each[2:]]


def with_walls(field: Battlefield, added: Iterable[Segment]) -> Battlefield:
    """The map with more thin walls. They leave room for its doors, and none is drawn twice."""
    old, new = _segments(field), list(added)
    for gap in (*old, *(door.segment for door in field.doors)):
        new = _without(new, gap)
    return replace(field, walls=(*field.walls, *joined(new)))


def with_room(field: Battlefield, a: Point, b: Point) -> Battlefield:
    """The map with four walls between two opposite corners."""
    return with_walls(field, (side for side in _sides(*a, *b) if side[:2] != side[2:]))


def with_new_door(field: Battlefield, segment: Segment) -> Battlefield:
    """The map with a door, in place of any wall or door that was there."""
    others = (door for door in field.doors if _without([door.segment], segment) == [door.segment])
    door = Door(line=written((segment[:2], segment[2:])))
    return replace(field, walls=joined(_without(_segments(field), segment)), doors=(*others, door))


def with_door_at(field: Battlefield, point: Point) -> Battlefield:
    """Tap with the door tool: turn a door to its next state, or cut one in the wall or edge under the point."""
    if tapped := next((door for door in field.doors if _is_under(door.segment, point)), None):
        return with_door(field, tapped, _NEXT[tapped.state])
    x, y = square = square_at(field, point)
    if field.is_wall(square):
        top, _, _, left = _sides(*box_of(square))
        lying = field.is_wall((x - 1, y)) and field.is_wall((x + 1, y))
        return with_new_door(field.painted([square], "open"), top if lying else left)
    pieces = (piece for each in _segments(field) if _is_under(each, point) for piece in _in_lengths(each))
    return with_new_door(field, next((each for each in pieces if _is_under(each, point)), nearest_edge(field, point)))


def with_door(field: Battlefield, door: Door, state: DoorState) -> Battlefield:
    return replace(field, doors=tuple(replace(door, state=state) if each == door else each for each in field.doors))


def _in_lengths(segment: Segment) -> list[Segment]:
    """A segment in equal pieces, each about a square long."""
    count = max(1, round(max(abs(segment[2] - segment[0]), abs(segment[3] - segment[1])) / UNIT))
    return [piece for n in range(count) if (piece := part_of(segment, n / count, (n + 1) / count))]


def erased(field: Battlefield, squares: Collection[Square], trail: Sequence[Point]) -> Battlefield:
    """Rub out all on these squares, and the walls and doors under the `trail` or, with none, around the squares.

    A tap on a wall or a door takes only that.
    """

    def rubbed(piece: Segment) -> bool:
        if trail:
            return any(_is_under(piece, point) for point in trail)
        return any(clipped([piece], box_of(square)) for square in squares_touched(piece) if square in squares)

    kept: list[Segment] = []
    for segment in _segments(field):
        left = [segment]
        for piece in filter(rubbed, _in_lengths(segment) if rubbed(segment) else ()):
            left = _without(left, piece)
        kept += left
    doors = tuple(door for door in field.doors if not rubbed(door.segment))
    if kept != _segments(field) or doors != field.doors:
        field = replace(field, walls=joined(kept), doors=doors)
        if len(trail) == 1:
            return field
    return replace(
        without_pieces(field, squares).painted(squares, "open"),
        zones=tuple(zone for zone in field.zones if set(zone.squares).isdisjoint(squares)),
        traps=tuple(each for each in field.traps if each.at not in squares),
        labels=tuple(each for each in field.labels if each.at not in squares),
        starts=tuple(each for each in field.starts if each.at not in squares),
    )

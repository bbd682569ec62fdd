"""Fog: what the party can see of a map and has seen, and the map with all the rest cut away."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from zlib import crc32

from vulcania.battlefield.barriers import WALL
from vulcania.battlefield.decor import PLAIN, read_piece
from vulcania.battlefield.field import MARKS, MOST_SEGMENTS, Battlefield
from vulcania.battlefield.fixtures import Fog
from vulcania.battlefield.grid import Square
from vulcania.battlefield.lines import Segment, box_of, joined, part_of, segments_of, span_in, squares_touched
from vulcania.battlefield.patches import STRIDE, Patch, grown, holds, patch_of, read_patch, rectangle, write_patch
from vulcania.battlefield.view import visible


def looked(field: Battlefield, eyes: Collection[str], way: Iterable[Square] = ()) -> Battlefield:
    """The map once these bodies have looked around, and one of them from each square of the `way` that it came."""
    if (fog := field.fog) is None:
        return field
    now = _seen_from(field, field.squares_of(eyes))
    seen = read_patch(fog.seen) | now | _seen_from(field, way)
    after = replace(fog, seen=write_patch(seen), in_sight=write_patch(now), eyes=tuple(eyes))
    return field if after == fog else replace(field, fog=after)


def _seen_from(field: Battlefield, squares: Iterable[Square]) -> Patch:
    """The open squares in sight, and the filled ones that bound them."""
    found = 0
    for square in squares:
        found |= visible(field, square)
    return found | (grown(found) & _filled(field.rows))


@lru_cache(maxsize=4)
def _filled(rows: tuple[str, ...]) -> Patch:
    return patch_of((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == WALL)


def in_view(field: Battlefield) -> Patch:
    """Where the players see who stands now."""
    whole, fog = rectangle(field.width, field.height), field.fog
    if fog is None:
        return whole
    return (read_patch(fog.in_sight) | read_patch(fog.revealed)) & ~read_patch(fog.covered) & whole


def known(field: Battlefield) -> Patch:
    """Where the players see the ground."""
    remembered = read_patch(field.fog.seen) & ~read_patch(field.fog.covered) if field.fog else 0
    return in_view(field) | (remembered & rectangle(field.width, field.height))


def by_hand(field: Battlefield, squares: Iterable[Square], *, reveal: bool) -> Battlefield:
    """Reveal squares or cover them, until the Narrator says otherwise."""
    fog, patch = field.fog or Fog(), patch_of(filter(field.holds, squares))
    revealed, covered = read_patch(fog.revealed) & ~patch, read_patch(fog.covered) & ~patch
    revealed, covered = (revealed | patch, covered) if reveal else (revealed, covered | patch)
    return replace(field, fog=replace(fog, revealed=write_patch(revealed), covered=write_patch(covered)))


def as_known(field: Battlefield, concealed: Collection[str]) -> Battlefield:
    """The players' map. What they have not seen is bare floor, and a locked door is only closed.

    Under fog its `picture` has an id of its own, "ID~N", for the picture with the unseen parts cut away.
    """
    patch, view = known(field), in_view(field)
    near = patch | grown(view)  # smoke is seen, though not into
    zones = (
        replace(zone, squares=squares, source="" if zone.source in concealed else zone.source)
        for zone in field.zones
        if (squares := tuple(each for each in zone.squares if holds(near if zone.kind == "smoke" else patch, each)))
    )
    rows, walls = _ground_in(field.rows, field.walls, patch) if field.fog else (field.rows, field.walls)
    cut = f"~{crc32(f'{patch:x} {field.picture_at}'.encode()):x}" if field.fog and field.picture else ""
    return Battlefield(
        rows=rows,
        walls=walls,
        positions={body: square for body, square in field.positions.items() if body not in concealed},
        zones=tuple(zones),
        picture=field.picture + cut,
        picture_at=field.picture_at,
        ruled=field.ruled,
        floors=_rows_in(field.floors, patch, PLAIN),
        masonry=field.masonry,
        furniture=tuple(each for each in field.furniture if _under(each) & patch),
        doors=tuple(
            replace(door, state="closed") if door.state == "locked" else door
            for door in field.doors
            if _parts_in(door.segment, patch)
        ),
        traps=tuple(each for each in field.traps if each.state != "hidden" and holds(patch, each.at)),
        labels=tuple(each for each in field.labels if not each.secret and holds(patch, each.at)),
        fog=field.fog and Fog(seen=write_patch(patch), in_sight=write_patch(view)),
    )


@lru_cache(maxsize=2)
def _ground_in(rows: tuple[str, ...], walls: tuple[str, ...], patch: Patch) -> tuple[tuple[str, ...], tuple[str, ...]]:
    parts = [part for wall in walls for each in segments_of(wall) for part in _parts_in(each, patch)]
    return _rows_in(rows, patch, MARKS["open"]), joined(parts[:MOST_SEGMENTS])


@lru_cache(maxsize=4)
def _rows_in(rows: tuple[str, ...], patch: Patch, elsewhere: str) -> tuple[str, ...]:
    bits = (f"{patch >> y * STRIDE & rectangle(len(row), 1):0{len(row)}b}"[::-1] for y, row in enumerate(rows))
    return tuple(
        "".join(mark if bit == "1" else elsewhere for mark, bit in zip(row, shown, strict=True))
        for row, shown in zip(rows, bits, strict=True)
    )


@lru_cache(maxsize=1024)
def _under(furniture: str) -> Patch:
    piece = read_piece(furniture)
    return rectangle(piece.width, piece.height) << (piece.y * STRIDE + piece.x)


def _parts_in(segment: Segment, patch: Patch) -> list[Segment]:
    """The stretches of a segment that lie in a patch or along its edge."""
    touched = _touched(segment)
    if not touched & patch or touched & patch == touched:
        return [segment] if touched & patch else []
    spans = (span_in(segment, box_of(square)) for square in squares_touched(segment) if holds(patch, square))
    merged: list[list[float]] = []
    for start, end in sorted(filter(None, spans)):
        if merged and start <= merged[-1][1]:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return [part for start, end in merged if (part := part_of(segment, start, end))]


@lru_cache(maxsize=8192)
def _touched(segment: Segment) -> Patch:
    return patch_of(square for square in squares_touched(segment) if min(square) >= 0)

"""Laying a picture under a map, in its own shape, and lining its grid up with the map's."""

from dataclasses import replace
from math import floor

from vulcania.battlefield.field import LONGEST_SIDE, SHORTEST_SIDE, Battlefield, blank
from vulcania.battlefield.lines import UNIT, Box, Point
from vulcania.core.refusal import Refusal

_SLACK = 0.15
"""A square of the picture still counts with this much of it cut off."""


def picture_box(field: Battlefield) -> Box:
    return field.picture_at or (0, 0, field.width * UNIT, field.height * UNIT)


def with_picture(field: Battlefield, picture: str, width: int, height: int) -> Battlefield:
    """Fit a picture of so many pixels inside the map. A map with nothing on it takes the picture's shape."""
    drawn = field.walls or field.doors or field.positions or field.floors or field.furniture
    if field.rows == blank(field.width, field.height).rows and not drawn:
        scale = max(max(field.width, field.height) / max(width, height), 12 / min(width, height))
        scale = min(scale, LONGEST_SIDE / max(width, height))
        field = field.resized(*(max(SHORTEST_SIDE, round(side * scale)) for side in (width, height)))
    scale = UNIT * min(field.width / width, field.height / height)
    box = (0, 0, max(1, round(width * scale)), max(1, round(height * scale)))
    return replace(field, picture=picture, picture_at=box)


def lined_up(field: Battlefield, a: Point, b: Point, across: int) -> Battlefield:
    """Scale and shift the picture, given two corners of its grid that are `across` columns apart.

    The map becomes as large as the picture's whole squares.
    """
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    if right - left < UNIT // 4:
        raise Refusal("Put the two corners further apart, one to the left of the other.")
    down = round((bottom - top) * across / (right - left))
    side = (right - left + (bottom - top) * bool(down)) / (across + down)
    x1, y1, x2, y2 = ((at - start) / side for at, start in zip(picture_box(field), (left, top) * 2, strict=True))
    before, above = floor(_SLACK - x1), floor(_SLACK - y1)
    width, height = before + floor(x2 + _SLACK), above + floor(y2 + _SLACK)
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(f"That makes the picture {width} by {height} squares. A map has at most {LONGEST_SIDE} a side.")
    x1, y1, x2, y2 = (round(at * UNIT) for at in (x1 + before, y1 + above, x2 + before, y2 + above))
    return replace(field.resized(max(SHORTEST_SIDE, width), max(SHORTEST_SIDE, height)), picture_at=(x1, y1, x2, y2))

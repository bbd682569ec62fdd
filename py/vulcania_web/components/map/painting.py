"""A map's floors, walls and furniture as SVG, with only the textures and shapes that it uses."""

import re
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup

from vulcania.battlefield.barriers import WALL
from vulcania.battlefield.decor import FLOORS, FURNITURE, PLAIN, Masonry, read_piece
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.grid import Square
from vulcania.battlefield.patches import Patch, grown, patch_of, rectangle, squares_in
from vulcania_web.components.map.outline import outline, wall_path
from vulcania_web.framework.templates import render

NATURAL = ("grass", "water", "rock")
"""Their edges wander, and show earth beneath."""
GLOWS = {"lamp": ("warm", 2.6), "hearth": ("warm", 3), "campfire": ("warm", 3.4), "crystals": ("cold", 2)}
"""The light that a piece seems to give, and how many squares it reaches."""


def is_painted(field: Battlefield) -> bool:
    return bool(field.floors or field.masonry or field.furniture)


def painting(field: Battlefield, unknown: Patch = 0) -> Markup:
    """Paint a map. `unknown` is where fog has cut the players' copy away."""
    if not is_painted(field):
        return Markup()
    return _painting(field.rows, field.walls, field.floors, field.masonry, field.furniture, unknown)


def as_image(field: Battlefield) -> str:
    """The painting as an image's address, so that several can share a page."""
    return _address(painting(field))


@lru_cache(maxsize=96)
def _address(svg: Markup) -> str:
    return "data:image/svg+xml," + quote(str(svg).replace('"', "'"), safe=" '=:/,;()")


@lru_cache(maxsize=64)
def _painting(
    rows: tuple[str, ...],
    walls: tuple[str, ...],
    floors: tuple[str, ...],
    masonry: Masonry,
    furniture: tuple[str, ...],
    unknown: Patch,
) -> Markup:
    size, pieces = (len(rows[0]), len(rows)), [*map(read_piece, furniture)]
    marks = set("".join(floors)) - {PLAIN}
    areas = {name: _marked(floors, mark) for name, mark in FLOORS.items() if mark in marks}
    solid = {square for each in pieces if FURNITURE[each.kind] == WALL for square in each.squares}
    filled = _marked(rows, WALL) - solid if masonry else frozenset()
    shapes = [(e.kind, *((e.height, e.width) if e.turn % 180 else (e.width, e.height))) for e in pieces]
    textures = {*areas, masonry, *["earth"] * any(name in NATURAL for name in areas)}
    textures |= {"planks" for each in pieces if each.kind == "hull"}
    return render(
        "components/map/painting.html",
        width=size[0],
        height=size[1],
        textures=Markup().join(_texture(name) for name in sorted(textures) if name),
        shapes=Markup().join(_shape(*each) for each in dict.fromkeys(shapes)),
        floors=[(name, outline(area), name in NATURAL and _wandering(area, size)) for name, area in areas.items()],
        pieces=zip(pieces, shapes, strict=True),
        masonry=masonry,
        filled=_wandering(filled | _behind(filled, unknown, size), size) if masonry in NATURAL else outline(filled),
        walls=wall_path(walls) if masonry else "",
        glows=[(each, *GLOWS[each.kind]) for each in pieces if each.kind in GLOWS],
    )


def _behind(rock: frozenset[Square], unknown: Patch, size: tuple[int, int]) -> frozenset[Square]:
    """The unknown squares away from all open ground. Drawn as rock, they keep the known rock from ending in a gap."""
    ground = rectangle(*size) & ~unknown & ~patch_of(rock)
    return frozenset(squares_in(unknown & ~grown(ground)))


def _marked(rows: tuple[str, ...], wanted: str) -> frozenset[Square]:
    return frozenset((x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == wanted)


@lru_cache(maxsize=32)
def _texture(name: str) -> Markup:
    return Markup(render("components/map/textures.html", name=name).strip())


@lru_cache(maxsize=256)
def _shape(kind: str, length: int, breadth: int) -> Markup:
    return Markup(render("components/map/furniture.html", kind=kind, length=length, breadth=breadth).strip())


@lru_cache(maxsize=16)
def _wandering(squares: frozenset[Square], size: tuple[int, int]) -> str:
    """An outline with its corners rounded and nudged, always the same way for the same place."""
    curves = []
    for loop in outline(squares).split("Z")[:-1]:
        x, y, *moves = re.findall(r"[HV]?\d+", loop)
        here, points = [int(x), int(y)], []
        for move in moves:
            axis, goal = "HV".index(move[0]), int(move[1:])
            while here[axis] != goal:
                here[axis] += 1 if goal > here[axis] else -1
                points.append(_nudged(here[0], here[1], size))
        bends = [
            (*a, (a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in zip(points, points[1:] + points[:1], strict=True)
        ]
        curves += ["M{:.3g} {:.3g}".format(*bends[-1][2:]), *("Q{:.3g} {:.3g} {:.3g} {:.3g}".format(*e) for e in bends)]
    return "".join(curves)


def _nudged(x: int, y: int, size: tuple[int, int]) -> tuple[float, float]:
    """A corner on the map's edge goes well past it."""
    nudges = ((x * 7 + y * y * 3) % 5 - 2) / 10, ((x * x * 3 + y * 11) % 5 - 2) / 10
    across, down = (
        at + (-1 if at == 0 else 1 if at == side else nudge)
        for at, side, nudge in zip((x, y), size, nudges, strict=True)
    )
    return across, down

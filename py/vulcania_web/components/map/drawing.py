"""What a map shows and what touching it calls. It knows neither engine: tokens and actions are handed in."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import atan2, degrees, hypot
from typing import Any, Literal, NamedTuple

from markupsafe import Markup

from vulcania.battlefield import fog
from vulcania.battlefield.field import Battlefield, Ground
from vulcania.battlefield.fixtures import Door, Label, SetTrap, Start
from vulcania.battlefield.grid import Square, label
from vulcania.battlefield.lines import UNIT, Point
from vulcania.battlefield.patches import rectangle
from vulcania.battlefield.picturing import picture_box
from vulcania_web.components.map.lettering import letters
from vulcania_web.components.map.likeness import Likeness
from vulcania_web.components.map.outline import outline, patch_path, ruler, terrain, wall_path
from vulcania_web.components.map.painting import painting
from vulcania_web.framework.templates import render

GROUND_NAMES: dict[Ground, str] = {
    "wall": "Wall",
    "cover-1": "Cover +1",
    "cover-2": "Cover +2",
    "cover-3": "Cover +3",
    "high": "Higher ground",
    "open": "Open ground",
}
Stroke = Literal["squares", "line", "box", "area", "corner"]
"""What dragging a brush shows: a trail, a line, a rectangle by its corners or by its squares, or a crosshair."""


class Token(NamedTuple):
    """Someone on the map. The players' side is round and the other is spiked. A token with a `facing` is a ship."""

    id: str
    name: str
    square: Square
    hostile: bool
    gauge: str = ""
    """The number on its badge, if the viewer may know it."""
    conditions: tuple[str, ...] = ()
    about: str = ""
    """Read out after the name: "3 of 5 Wounds"."""
    active: bool = False
    targeted: bool = False
    down: bool = False
    facing: int | None = None
    altitude: int = 0
    unseen: bool = False
    """The players cannot see them."""
    likeness: Likeness | None = None
    """Without one, the token shows only its letters."""


@dataclass(frozen=True, kw_only=True)
class Drawing:
    """All that a map shows.

    The actions are dotted names, and each is also passed `arguments`. Without any, the map only shows.
    """

    field: Battlefield
    tokens: Sequence[Token]
    sky: bool = False
    for_players: bool = False
    """The fog is solid. The Narrator sees through it."""
    preparing: bool = False
    """Nobody is there to see, so the fog is left off."""
    reach: frozenset[Square] = frozenset()
    """Where the one whose turn it is can go."""
    further: frozenset[Square] = frozenset()
    """Where they can go at a price."""
    marked: frozenset[Square] = frozenset()
    """A template or a weapon's arc."""
    swarms: frozenset[Square] = frozenset()
    on_tap: str = ""
    """Gets `square`, and the id of the `token` there or ""."""
    on_drag: str = ""
    """Gets `token` and `square`."""
    on_door: str = ""
    """Gets the `door`'s line."""
    on_paint: str = ""
    """Gets `squares`, and `points` in hundredths of a square. While it is set, dragging paints."""
    stroke: Stroke = "squares"
    snapping: bool = True
    corners: Sequence[Point] = ()
    arguments: Mapping[str, Any] | None = None


def draw(drawing: Drawing, bar: str = "") -> Markup:
    """Draw a map. `bar` is markup to go under the map, beside the zoom buttons."""
    ground = drawing.field
    stacked: dict[Square, int] = {}
    tokens = []
    lettered = letters(tuple((token.id, token.name) for token in drawing.tokens))
    for token in sorted(drawing.tokens, key=lambda token: (not token.down, token.altitude)):
        below = stacked[token.square] = stacked.get(token.square, -1) + 1
        tokens.append(_token(token, lettered[token.id], min(below, 3)))
    whole = rectangle(ground.width, ground.height) if ground.fog and not drawing.preparing else 0
    starts = () if ground.positions else ground.starts
    return render(
        "components/map/drawing.html",
        drawing=drawing,
        bar=bar,
        width=ground.width,
        height=ground.height,
        patterns=_patterns(),
        painting=painting(ground, whole & ~fog.known(ground) if drawing.for_players else 0),
        terrain=[(kind, GROUND_NAMES[kind], path) for kind, path in terrain(ground.rows).items()],
        zones=[(zone, outline(frozenset(zone.squares)), min(zone.squares)) for zone in ground.zones if zone.squares],
        picture=[at / UNIT for at in picture_box(ground)],
        cut=json.dumps(picture_cut(ground)) if drawing.for_players and ground.picture else "null",
        unknown=patch_path(whole & ~fog.known(ground)),
        out_of_view=patch_path(whole & ~fog.in_view(ground)),
        fittings=_fittings(ground.walls, ground.doors, ground.traps, ground.labels, starts),
        corners=[(x / UNIT, y / UNIT) for x, y in drawing.corners],
        reach=outline(drawing.reach),
        further=outline(drawing.further),
        swarms=outline(drawing.swarms),
        marked=outline(drawing.marked),
        ruler=ruler(ground.width, ground.height),
        tokens=Markup().join(tokens),
        arguments=json.dumps(drawing.arguments or {}),
    )


def picture_cut(field: Battlefield) -> dict[str, Any] | None:
    """Where the picture lies and the part that the players know, for the browser to paint out the rest."""
    box = [at / UNIT for at in picture_box(field)]
    return {"box": box, "path": patch_path(fog.known(field))} if field.fog else None


@lru_cache(maxsize=4)
def _fittings(
    walls: tuple[str, ...],
    doors: tuple[Door, ...],
    traps: tuple[SetTrap, ...],
    labels: tuple[Label, ...],
    starts: tuple[Start, ...],
) -> Markup:
    hung = []
    for door in doors:
        x1, y1, x2, y2 = (at / UNIT for at in door.segment)
        lie = ((x1 + x2) / 2, (y1 + y2) / 2, degrees(atan2(y2 - y1, x2 - x1)), hypot(x2 - x1, y2 - y1) / 2)
        hung.append((door, *(round(each, 2) for each in lie)))
    values = {"walls": wall_path(walls), "doors": hung, "traps": traps, "labels": labels, "starts": starts}
    return render("components/map/fittings.html", **values)


@lru_cache(maxsize=512)
def _token(token: Token, letters: str, below: int) -> Markup:
    facts = [token.name, "enemy" if token.hostile else "", token.about, *token.conditions]
    facts += ["acting now"] * token.active + ["targeted"] * token.targeted + ["unseen"] * token.unseen
    says = f"{', '.join(filter(None, facts))}, at {label(token.square)}"
    return render("components/map/token.html", token=token, letters=letters, says=says, shift=below * 0.14)


@lru_cache(maxsize=1)
def _patterns() -> Markup:
    return render("components/map/patterns.html")

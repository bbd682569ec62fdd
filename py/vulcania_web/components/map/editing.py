"""The map editor: its tools, and what a stroke of each does."""

from dataclasses import dataclass, replace
from itertools import product
from math import dist
from typing import Any, Literal, NamedTuple, get_args

from markupsafe import Markup

from vulcania.battlefield import decorating, drafting, fog
from vulcania.battlefield.decor import FLOORS, FURNITURE
from vulcania.battlefield.field import Battlefield, Ground
from vulcania.battlefield.fixtures import Fog, Start
from vulcania.battlefield.grid import Square
from vulcania.battlefield.lines import UNIT, Point
from vulcania.battlefield.picturing import picture_box
from vulcania.core.refusal import Refusal
from vulcania_web.components.map import markers
from vulcania_web.components.map.drawing import GROUND_NAMES, Drawing, Stroke
from vulcania_web.components.map.records import changing, map_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

Brush = Literal[
    Ground, "room", "line", "door", "label", "trap", "party", "foes", "lurkers", "reveal", "conceal", "corners",
    "floor", "furniture",
]  # fmt: skip


class Tool(NamedTuple):
    name: str
    stroke: Stroke = "squares"
    hint: str = "Drag to paint."


TOOLS: dict[Brush, Tool] = {
    **{ground: Tool(name) for ground, name in GROUND_NAMES.items()},
    "open": Tool("Erase", hint="Drag over anything to rub it out."),
    "room": Tool("Room", "box", "Drag from one corner of the room to the other."),
    "line": Tool("Thin wall", "line", "Drag from end to end, at any angle, or tap an edge."),
    "door": Tool("Door", "line", "Tap a wall to cut a door. Tap the door to open it, and again to lock it."),
    "label": Tool("Label", hint="Tap the square to write on."),
    "trap": Tool("Trap", hint="Tap the square of the trigger."),
    "floor": Tool("Floor", "area", "Drag over the squares to lay it on."),
    "furniture": Tool("Furniture", "area", "Tap a square, or drag over several the way that it should point."),
    "party": Tool("Party", hint="Tap where each character starts."),
    "foes": Tool("Enemies", hint="Tap where each adversary starts."),
    "lurkers": Tool("Hidden", hint="Tap where an adversary starts hidden."),
    "reveal": Tool("Reveal", "area", "Drag over what the players should see."),
    "conceal": Tool("Conceal", "area", "Drag over what stays dark, even in plain sight."),
    "corners": Tool("Line up", "corner", "Drag the two rings onto corners of the picture’s squares, far apart."),
}


@dataclass(frozen=True)
class Editing:
    """The state of the map editor. While a record's map is `open`, tokens move freely, or a `brush` draws."""

    open: str = ""
    brush: Brush | None = None
    snapping: bool = True
    decor: str = ""
    """The floor or the furniture that the brush puts down."""
    corners: tuple[Point, Point] | None = None
    """Where the two rings are, while a picture's grid is being lined up."""


def with_brush(app: App, drawing: Drawing, kind: str, id: str) -> Drawing:
    """A drawing that the chosen brush draws on. Nothing on it can be tapped or moved meanwhile."""
    editing = app.view(Editing)
    stroke = TOOLS[editing.brush or "open"].stroke
    return replace(
        drawing,
        on_tap="",
        on_drag="",
        on_door="",
        on_paint="components.map.editing.paint",
        stroke=stroke,
        snapping=editing.snapping,
        corners=corners_of(app, drawing.field) if stroke == "corner" else (),
        arguments={"kind": kind, "id": id},
    )


def corners_of(app: App, field: Battlefield) -> tuple[Point, Point]:
    left, top, right, bottom = picture_box(field)
    ends = (max(0, left), max(0, top)), (min(right, field.width * UNIT), min(bottom, field.height * UNIT))
    return app.view(Editing).corners or ends


def hint(app: App) -> str:
    return f"{TOOLS[app.view(Editing).brush or 'open'].hint} Two fingers move the map."


def toolbox(app: App, kind: str, id: str, *, brushes: bool) -> Markup:
    field, editing = map_of(app, kind, id), app.view(Editing)
    return render(
        "components/map/toolbox.html",
        app=app,
        editing=editing,
        brush=editing.brush if editing.open == id else None,
        tools=TOOLS if brushes else {},
        field=field,
        kind=kind,
        id=id,
    )


@action
def begin(app: App, id: str) -> None:
    app.set_view(Editing(open=id))


@action
def finish(app: App) -> None:
    app.set_view(Editing())


@action
def choose(app: App, id: str, brush: Brush | None, decor: str = "") -> None:
    if brush in ("floor", "furniture") and decor not in (FLOORS if brush == "floor" else FURNITURE):
        raise Refusal(f"Choose the {brush} first.")
    app.set_view(Editing(open=id, brush=brush, snapping=app.view(Editing).snapping, decor=decor))
    app.dialogs = []


@action
def set_snapping(app: App, on: bool) -> None:
    app.set_view(replace(app.view(Editing), snapping=on))


@action
def set_fog(app: App, kind: str, id: str, on: bool) -> None:
    """Switch the fog off, or on afresh, with nothing yet seen."""
    with changing(app, kind, id) as draft:
        draft.field = replace(draft.field, fog=Fog() if on else None)
    if not on and app.view(Editing).brush in ("reveal", "conceal"):
        app.set_view(replace(app.view(Editing), brush=None))
    app.say("The players see only what their characters do." if on else "The players see the whole map.", undo=True)


@action
def paint(app: App, kind: str, id: str, squares: tuple[Square, ...], points: tuple[Point, ...] = ()) -> None:
    """Carry out a stroke that crossed these squares. `points` trace it more finely, and a tap has just one."""
    editing, field = app.view(Editing), map_of(app, kind, id)
    brush, on_the_map = editing.brush or "open", [*filter(field.holds, dict.fromkeys(squares))]
    if brush == "corners" and points:
        _, staying = sorted(corners_of(app, field), key=lambda corner: dist(corner, points[0]))
        moved = drafting.snapped(replace(field, walls=(), doors=()), points[-1], to_grid=False)
        app.set_view(replace(editing, corners=(staying, moved)))
    elif brush in ("label", "trap") and on_the_map:
        app.open(markers.label if brush == "label" else markers.trap, kind=kind, id=id, at=on_the_map[-1])
    elif points or on_the_map:
        with changing(app, kind, id) as draft:
            draft.field = _drawn(field, editing, on_the_map, points)
        app.announce(f"{TOOLS[brush].name}: done.")


def _drawn(field: Battlefield, editing: Editing, squares: list[Square], points: tuple[Point, ...]) -> Battlefield:
    brush: Any = editing.brush or "open"
    if brush == "open":
        return drafting.erased(field, set(squares), points)
    if brush in get_args(Ground):
        return field.painted(squares, brush)
    if brush in ("party", "foes", "lurkers"):
        return _with_starts(field, squares, brush)
    if not points:
        return field
    if brush in ("floor", "furniture"):
        lay = decorating.with_floor if brush == "floor" else decorating.with_piece
        return lay(field, editing.decor, drafting.square_at(field, points[0]), drafting.square_at(field, points[-1]))
    if brush in ("reveal", "conceal"):
        ends = zip(*(drafting.square_at(field, each) for each in (points[0], points[-1])), strict=True)
        columns, rows = (range(min(each), max(each) + 1) for each in ends)
        return fog.by_hand(field, product(columns, rows), reveal=brush == "reveal")
    a, b = (drafting.snapped(field, each, to_grid=editing.snapping) for each in (points[0], points[-1]))
    if brush == "room":
        if a[0] == b[0] or a[1] == b[1]:
            raise Refusal("Drag from one corner of the room to the opposite one.")
        return drafting.with_room(field, a, b)
    if brush == "door":
        return drafting.with_door_at(field, points[0]) if a == b else drafting.with_new_door(field, (*a, *b))
    return drafting.with_walls(field, [drafting.nearest_edge(field, points[0]) if a == b else (*a, *b)])


def _with_starts(field: Battlefield, squares: list[Square], brush: Brush) -> Battlefield:
    """Add starting places. A second tap on one takes it away."""
    side: Literal["party", "foes"] = "party" if brush == "party" else "foes"
    new = [Start(side=side, at=at, hidden=brush == "lurkers") for at in squares if not field.is_wall(at)]
    others = [each for each in field.starts if each.at not in squares]
    return replace(field, starts=(*others, *([] if len(new) == 1 and new[0] in field.starts else new)))

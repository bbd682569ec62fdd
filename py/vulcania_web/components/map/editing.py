"""Changing a map: painting, resizing and its picture. It works on any record with a `battlefield` and `remapped`."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from vulcania.battlefield.field import LONGEST_SIDE, SHORTEST_SIDE, Battlefield, Ground
from vulcania.battlefield.grid import Square
from vulcania.core.refusal import Refusal
from vulcania_web.components.map.drawing import GROUND_NAMES
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.records import shape_of


@dataclass(frozen=True)
class Editing:
    """The state of the map editor. While a record's map is `open`, tokens move freely, or a `brush` paints."""

    open: str = ""
    brush: Ground | None = None


def toolbox(app: App, kind: str, id: str, *, brushes: bool) -> Markup:
    names = GROUND_NAMES if brushes else {}
    return render("components/map/toolbox.html", brush=app.view(Editing).brush, brushes=names, kind=kind, id=id)


def _opened(app: App, kind: str, id: str) -> tuple[Any, Battlefield]:
    record = app.store.need(shape_of(kind), id)
    if record.battlefield is None:
        raise Refusal("This map has been removed.")
    return record, record.battlefield


@action
def begin(app: App, id: str) -> None:
    app.set_view(Editing(open=id))


@action
def finish(app: App) -> None:
    app.set_view(Editing())


@action
def choose(app: App, brush: Ground | None) -> None:
    app.set_view(replace(app.view(Editing), brush=brush))


@action
def paint(app: App, kind: str, id: str, squares: tuple[Square, ...]) -> None:
    record, field = _opened(app, kind, id)
    brush = app.view(Editing).brush or "open"
    if brush == "open":
        field = replace(field, zones=tuple(zone for zone in field.zones if set(zone.squares).isdisjoint(squares)))
    app.store.put(record.remapped(field.painted(squares, brush)))
    app.announce(f"{GROUND_NAMES[brush]} painted.")


@dialog
def settings(app: App, kind: str, id: str) -> Markup:
    return render("components/map/editing.html", app=app, field=_opened(app, kind, id)[1], kind=kind, id=id)


@action
def resize(app: App, kind: str, id: str, width: int, height: int) -> None:
    for name, side in (("width", width), ("height", height)):
        if not SHORTEST_SIDE <= side <= LONGEST_SIDE:
            raise FieldRefusal(name, f"From {SHORTEST_SIDE} to {LONGEST_SIDE} squares.")
    record, field = _opened(app, kind, id)
    app.store.put(record.remapped(field.resized(width, height)))
    app.close()


@action
def set_picture(app: App, kind: str, id: str, picture: str) -> None:
    record, field = _opened(app, kind, id)
    app.store.put(record.remapped(replace(field, picture=picture)))
    app.say("Picture set." if picture else "Picture removed.", undo=True)

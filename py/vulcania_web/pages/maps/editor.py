"""#/narrator/maps/ID: one prepared map, to draw on."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.battlefield.grid import Square
from vulcania.battlefield.prepared import Map
from vulcania.core.names import new_id
from vulcania_web.components.map import editing, markers
from vulcania_web.components.map.choosing import map_facts, need_map
from vulcania_web.components.map.drawing import Drawing, draw
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App, id: str) -> Markup:
    prepared, state = need_map(app, id), app.view(editing.Editing)
    if not app.store.get(Map, id):
        drawn = draw(Drawing(field=prepared.battlefield, tokens=(), preparing=True))
        return render("pages/maps/starter.html", prepared=prepared, drawn=drawn, facts=map_facts(prepared.battlefield))
    brush = state.brush if state.open == id else None
    drawing = Drawing(
        field=prepared.battlefield,
        tokens=(),
        preparing=brush not in ("reveal", "conceal"),
        on_tap="pages.maps.editor.tap",
        on_door="components.map.markers.set_door",
        arguments={"kind": "map", "id": id},
    )
    hint = editing.hint(app) if brush else "Choose a tool, or tap a door, a trap or a label."
    bar = Markup('<p class="muted small">{}</p>').format(hint)
    return render(
        "pages/maps/editor.html",
        app=app,
        prepared=prepared,
        drawn=draw(editing.with_brush(app, drawing, "map", id) if brush else drawing, bar),
        tools=editing.toolbox(app, "map", id, brushes=True),
    )


@action
def tap(app: App, kind: str, id: str, square: Square, token: str) -> None:
    field = app.store.need(Map, id).battlefield
    if any(each.at == square for each in field.traps):
        app.open(markers.trap, kind=kind, id=id, at=square)
    elif any(each.at == square for each in field.labels):
        app.open(markers.label, kind=kind, id=id, at=square)


@action
def rename(app: App, id: str, name: str) -> None:
    if not name.strip():
        raise FieldRefusal("name", "Give the map a name.")
    app.store.put(replace(app.store.need(Map, id), name=name.strip()))


@action
def duplicate(app: App, id: str) -> None:
    prepared = need_map(app, id)
    copy = replace(prepared, id=new_id(), name=f"{prepared.name} (copy)")
    app.store.put(copy)
    app.go(address("narrator", "maps", copy.id))


@action
def delete(app: App, id: str) -> None:
    prepared = app.store.need(Map, id)
    app.store.delete(prepared)
    app.go(address("narrator", "maps"))
    app.say(f"Deleted {prepared.name}.", undo=True)

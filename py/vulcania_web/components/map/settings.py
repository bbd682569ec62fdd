"""A map's size, its picture and the lines of its grid."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.battlefield import picturing
from vulcania.battlefield.field import LONGEST_SIDE, SHORTEST_SIDE
from vulcania.battlefield.prepared import Map, cleared
from vulcania.engine.state.fight import Fight
from vulcania_web.components.map.editing import Editing, corners_of
from vulcania_web.components.map.records import changing, map_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def menu(app: App, kind: str, id: str) -> Markup:
    return render("components/map/settings.html", app=app, field=map_of(app, kind, id), kind=kind, id=id)


@action
def resize(app: App, kind: str, id: str, width: int, height: int) -> None:
    for name, side in (("width", width), ("height", height)):
        if not SHORTEST_SIDE <= side <= LONGEST_SIDE:
            raise FieldRefusal(name, f"From {SHORTEST_SIDE} to {LONGEST_SIDE} squares.")
    with changing(app, kind, id) as draft:
        draft.field = draft.field.resized(width, height)
    app.close()


@action
def set_picture(app: App, kind: str, id: str, picture: str, width: int, height: int) -> None:
    """Lay a stored picture of so many pixels under the map."""
    with changing(app, kind, id) as draft:
        draft.field = picturing.with_picture(draft.field, picture, width, height)
    app.say("Picture set.", undo=True)


@action
def remove_picture(app: App, kind: str, id: str) -> None:
    with changing(app, kind, id) as draft:
        draft.field = replace(draft.field, picture="", picture_at=None, ruled=True)
    app.say("Picture removed.", undo=True)


@action
def set_ruled(app: App, kind: str, id: str, on: bool) -> None:
    with changing(app, kind, id) as draft:
        draft.field = replace(draft.field, ruled=on)


@action
def line_up(app: App, kind: str, id: str, across: int) -> None:
    """Fit the grid to the picture's, which has `across` columns between the two rings."""
    if not 1 <= across <= LONGEST_SIDE:
        raise FieldRefusal("across", f"From 1 to {LONGEST_SIDE} squares.")
    with changing(app, kind, id) as draft:
        draft.field = picturing.lined_up(draft.field, *corners_of(app, draft.field), across)
    app.set_view(Editing(open=id))
    app.say(f"The map is now {draft.field.width} by {draft.field.height} squares.", undo=True)


@action
def keep(app: App, id: str) -> None:
    """Put a copy of a fight's map in the library."""
    name = app.store.need(Fight, id).name
    app.store.put(Map(name=name, battlefield=cleared(map_of(app, "fight", id))))
    app.close()
    app.say(f"Kept under Maps as {name}.", undo=True)

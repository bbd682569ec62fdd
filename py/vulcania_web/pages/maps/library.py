"""#/narrator/maps: the maps that the Narrator has prepared."""

from itertools import count

from markupsafe import Markup

from vulcania.battlefield.field import blank
from vulcania.battlefield.prepared import Map
from vulcania_web.components.map.choosing import shelves
from vulcania_web.components.map.editing import Editing
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App) -> Markup:
    return render("pages/maps/library.html", **shelves(app))


@action
def new(app: App) -> None:
    taken = app.store.names(Map).values()
    prepared = Map(name=next(name for n in count(1) if (name := f"Map {n}") not in taken), battlefield=blank(20, 14))
    app.store.put(prepared)
    app.go(address("narrator", "maps", prepared.id))
    app.set_view(Editing(open=prepared.id, brush="room"))

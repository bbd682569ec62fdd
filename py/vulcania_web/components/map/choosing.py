"""The library's maps as cards, and choosing one of them for an encounter, a scene or a fight."""

from markupsafe import Markup

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.prepared import Map
from vulcania.battlefield.starters import starter_maps
from vulcania.core.names import by_name
from vulcania_web.components.map.outline import terrain, wall_path
from vulcania_web.components.map.painting import as_image, is_painted
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.first_frame import for_later
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.templates import render

MAPS_AT_A_TIME = 12


def map_by_id(app: App, id: str) -> Map | None:
    """One of the Narrator's own maps, or a starter."""
    return app.store.get(Map, id) or next((each for each in starter_maps() if each.id == id), None)


def need_map(app: App, id: str) -> Map:
    return map_by_id(app, id) or app.store.need(Map, id)


def map_facts(field: Battlefield) -> list[str]:
    counts = {"door": len(field.doors), "trap": len(field.traps)}
    counted = (f"{n} {name}{'s' * (n > 1)}" for name, n in counts.items() if n)
    return [f"{field.width} by {field.height} squares", *counted, *["fog"] * bool(field.fog)]


def card(prepared: Map) -> Markup:
    """A map in miniature with its name, to go inside a link or a button."""
    field = prepared.battlefield
    return render(
        "components/map/card.html",
        id=prepared.id,
        name=prepared.name,
        field=field,
        facts=map_facts(field),
        painting=as_image(field) if is_painted(field) and not for_later() else "",
        terrain=terrain,
        wall_path=wall_path,
    )


def shelves(app: App) -> dict[str, object]:
    """The start of the Narrator's `own` maps, the `starters`, and what draws each one's `card`."""
    own = start_of(app, "maps", by_name(app.store.all(Map)), MAPS_AT_A_TIME)
    return {"own": own, "starters": starter_maps(), "card": card}


@dialog
def menu(app: App, then: str, id: str, without: str = "No map") -> Markup:
    """`then` is the dotted name of an action. It gets this `id`, and the `map`'s id, or "" for `without`."""
    return render("components/map/choosing.html", then=then, id=id, without=without, **shelves(app))


def preload() -> None:
    for each in starter_maps():
        card(each)

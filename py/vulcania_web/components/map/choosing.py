"""The library's maps as cards, and choosing one of them for an encounter, a scene or a fight."""

from markupsafe import Markup

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.prepared import Map
from vulcania.core.names import fold
from vulcania_web.components.map.outline import terrain, wall_path
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def library(app: App) -> list[Map]:
    return sorted(app.store.all(Map), key=lambda each: fold(each.name))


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
        ground=terrain(field.rows).items(),
        walls=wall_path(field.walls),
    )


@dialog
def menu(app: App, then: str, id: str, without: str = "No map") -> Markup:
    """`then` is the dotted name of an action. It gets this `id`, and the `map`'s id, or "" for `without`."""
    cards = [(each.id, card(each)) for each in library(app)]
    return render("components/map/choosing.html", cards=cards, then=then, id=id, without=without)

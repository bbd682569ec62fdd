"""#/fight/ID/table: the map and the order for a second window or a TV, without the adversaries' numbers."""

from markupsafe import Markup

from vulcania.combat.fight import Fight
from vulcania_web.app import App
from vulcania_web.fight.order import in_order, notes_on
from vulcania_web.fight.playing import looked_at
from vulcania_web.map.ground import public_notes, swarms, tokens
from vulcania_web.map.scene import Scene, draw, initials
from vulcania_web.templates import render


def page(app: App, id: str) -> Markup:
    """Once its own fight has ended, it follows the next."""
    fight = app.store.get(Fight, id)
    if fight is None or fight.progress.phase == "over":
        fight = next((each for each in app.store.all(Fight) if each.progress.phase != "over"), None)
    if fight is None:
        return render("map/table_view.html", bout=None)
    bout = looked_at(app, fight)
    return render(
        "map/table_view.html",
        bout=bout,
        drawn=draw(Scene(field=bout.field, tokens=tokens(bout, secret=True), swarms=swarms(bout)))
        if bout.field
        else "",
        slots=[
            (who, initials(who.name), public_notes(who) if who.side == "foes" else notes_on(who))
            for who in in_order(bout)
        ],
    )

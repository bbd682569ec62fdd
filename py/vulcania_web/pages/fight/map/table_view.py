"""#/fight/ID/table: the map and the order for a second window or a TV, without the adversaries' numbers."""

from markupsafe import Markup

from vulcania.engine.state.fight import Fight
from vulcania.table.concealing import as_players_see
from vulcania_web.components.map.drawing import Drawing, draw, initials
from vulcania_web.components.playing import looked_at
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight.map.ground import public_notes, swarms, tokens
from vulcania_web.pages.fight.order import in_order, notes_on


def page(app: App, id: str) -> Markup:
    """Draw the fight as players may see it. Once its own fight has ended, it follows the next."""
    fight = app.store.get(Fight, id)
    if fight is None or fight.progress.phase == "over":
        fight = next((each for each in app.store.all(Fight) if each.progress.phase != "over"), None)
    if fight is None:
        return render("pages/fight/map/table_view.html", scene=None)
    scene = looked_at(app, as_players_see(fight))
    return render(
        "pages/fight/map/table_view.html",
        scene=scene,
        drawn=draw(
            Drawing(field=scene.field, tokens=tokens(scene, secret=True), swarms=swarms(scene), for_players=True)
        )
        if scene.field
        else "",
        slots=[
            (who, initials(who.name), public_notes(who) if who.side == "foes" else notes_on(who))
            for who in in_order(scene)
        ],
    )

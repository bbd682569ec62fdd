"""#/fight/ID/table: the map and the order for a second window or a TV, without the adversaries' numbers."""

from collections.abc import Sequence

from markupsafe import Markup

from vulcania.activities.skies.battle import SkyBattle
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.engine.state.fight import Fight
from vulcania.table.concealing import as_players_see
from vulcania.table.fight_view import ANYONE
from vulcania.table.views import log_for
from vulcania_web.components.handout import shown
from vulcania_web.components.handouts import on_screen
from vulcania_web.components.map.drawing import Drawing, draw
from vulcania_web.components.map.lettering import letters
from vulcania_web.components.map.ships import ship_tokens
from vulcania_web.components.playing import looked_at
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.live.shown import OpenRolls
from vulcania_web.pages.fight.map.ground import public_notes, swarms, tokens
from vulcania_web.pages.fight.order import in_order, notes_on


def page(app: App, id: str) -> Markup:
    """Draw the fight as players may see it. Once its own fight has ended, it follows the next."""
    if handout := on_screen(app):
        return render("pages/fight/map/on_screen.html", handout=handout, shown=shown(handout))
    fight = app.store.get(Fight, id)
    if fight is None or fight.progress.phase == "over":
        fight = next((each for each in _fights(app) if each.progress.phase != "over"), None)
    if fight is None:
        return render("pages/fight/map/table_view.html", scene=None, live=app.live.is_guest, **_beside_fights(app))
    scene = looked_at(app, fight if app.store.is_lent(fight) else as_players_see(fight))
    square = app.live.pointing.square
    lettered = letters(tuple((who.id, who.name) for who in scene.fighters.values()))
    return render(
        "pages/fight/map/table_view.html",
        scene=scene,
        roll=_latest_roll(fight.log),
        drawn=draw(
            Drawing(
                field=scene.field,
                tokens=tokens(scene, secret=True),
                swarms=swarms(scene),
                for_players=True,
                marked=frozenset([square] if square else ()),
            )
        )
        if scene.field
        else "",
        slots=[
            (who, lettered[who.id], public_notes(who) if who.side == "foes" else notes_on(who))
            for who in in_order(scene)
        ],
    )


def _fights(app: App) -> list[Fight]:
    return app.store.borrowed(Fight) if app.live.is_guest else app.store.all(Fight)


def _latest_roll(lines: Sequence[Line]) -> Roll | None:
    return next((line.roll for line in reversed(log_for(ANYONE, lines)) if line.roll), None)


def _beside_fights(app: App) -> dict[str, object]:
    """What a live table's screen shows with no fight: a sky battle, or else only the latest open roll."""
    for battle in app.store.borrowed(SkyBattle):
        drawing = Drawing(field=battle.battlefield, tokens=ship_tokens(battle, secret=True), sky=True)
        return {"battle": battle, "drawn": draw(drawing), "roll": _latest_roll(battle.lines)}
    return {"battle": None, "roll": _latest_roll(app.store.shown(OpenRolls).lines)}

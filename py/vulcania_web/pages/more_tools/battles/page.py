"""A battle's page: its setup, then its turns."""

from markupsafe import Markup

from vulcania_magazine.battles import turns
from vulcania_magazine.battles.battle import LARGEST_FORCE, Battle
from vulcania_web.components.charts import line_chart
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.battles.heroes import ROLES
from vulcania_web.pages.more_tools.fields import at_field, read_count
from vulcania_web.pages.more_tools.index import advance


def page(app: App, id: str) -> Markup:
    battle = app.store.need(Battle, id)
    if not battle.turn:
        return render("pages/more_tools/battles/setup.html", app=app, battle=battle)
    lines = [(force.name, (*force.by_turn[:-1], force.strength)) for force in battle.forces]
    chart = line_chart("Force Strength by turn", "Turn", range(battle.turn), lines)
    return render("pages/more_tools/battles/page.html", app=app, battle=battle, chart=chart, roles=ROLES)


@action
def fight(app: App, id: str) -> None:
    advance(app, turns.fight_turn(app.store.need(Battle, id), app.dice))


@dialog
def force(app: App, id: str, side: int) -> Markup:
    return render("pages/more_tools/battles/force.html", app=app, battle=app.store.need(Battle, id), side=side)


@action
def set_strength(app: App, id: str, side: int, strength: int) -> None:
    battle = app.store.need(Battle, id).with_force(side, strength=strength)
    advance(app, battle.noting(f"{battle.forces[side].name}: Strength set to {strength}.", override=True))


@action
def retreat(app: App, id: str, side: int) -> None:
    advance(app, turns.retreat(app.store.need(Battle, id), side))
    app.close()


@action
def board(app: App, id: str, side: int) -> None:
    battle, arrived = turns.reach_for_boarding(app.store.need(Battle, id), side, app.dice)
    advance(app, battle)
    if arrived:
        app.open(boarding, id=id, side=side)
    else:
        app.say(battle.log[-1].text)


def boarding(app: App, id: str, side: int) -> Markup:
    return render("pages/more_tools/battles/boarding.html", app=app, id=id, side=side)


@action
def capture(app: App, id: str, side: int, structure: str) -> None:
    taken = read_count("structure", structure, 1, LARGEST_FORCE)
    with at_field("structure"):
        advance(app, turns.capture(app.store.need(Battle, id), side, taken))
    app.close()

"""#/narrator/skies/ID: a sky battle."""

from typing import Any, NamedTuple

from markupsafe import Markup

from vulcania.activities.skies import flight, orders
from vulcania.activities.skies.arcs import gap, in_arc
from vulcania.activities.skies.battle import ShipOrder, SkyBattle
from vulcania.activities.skies.commands import CrewAction, scene_for
from vulcania.activities.skies.maneuvers import CALLED_SHOTS, FEATS, is_possible
from vulcania.activities.skies.rolls import Sheets, test_for
from vulcania.catalogue.bars import bar_for
from vulcania.core.stored import write
from vulcania.dice.log import Line
from vulcania_web.components import playing
from vulcania_web.components.map.drawing import draw
from vulcania_web.components.map.editing import Editing, toolbox
from vulcania_web.components.map.ships import statuses
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.skies.bridge import bridge, is_done, posts, sheets_for
from vulcania_web.pages.skies.chart import chart

LINES_SHOWN = 30


class OrderButton(NamedTuple):
    """An order as a button: its odds, or why it is against the rules."""

    order: dict[str, Any]
    odds: str
    objection: str


def page(app: App, id: str) -> Markup:
    battle = app.store.need(SkyBattle, id)
    at = bridge(app, battle)
    ship, hand, shot = at
    sheets, placing = sheets_for(app, battle), app.view(Editing).open == id
    feats = [
        (feat, _choice(app, battle, ShipOrder(ship=ship.id, hand=hand.id, maneuver=key), sheets))
        for key, feat in FEATS.items()
        if (feat.role == hand.role or ship.model.ship_class == "fighter") and is_possible(ship, key, battle.round)
    ]
    guest = app.store.is_lent(battle)
    target = battle.ship(shot.target) if shot else None
    scene = playing.stored(app, scene_for(id))
    return render(
        "pages/skies/battle.html",
        app=app,
        battle=battle,
        guest=guest,
        posts=posts(app, battle, ship),
        ship=ship,
        hand=hand,
        shot=shot,
        target=target,
        placing=placing,
        toolbox=toolbox(app, "sky-battle", id, brushes=False) if placing else "",
        drawing=chart(battle, at, placing=placing, secret=guest),
        draw=draw,
        done={each.id: is_done(ship, each) for each in ship.hands},
        feats=feats,
        fire=shot and _choice(app, battle, shot, sheets),
        guns=[
            (mount, orders.shots_left(ship, index), target and in_arc(battle, ship, mount, target))
            for index, mount in enumerate(ship.model.mounts)
        ],
        gun_bar=shot and bar_for(app.catalogue, ship.model.mounts[shot.mount].weapon),
        gap=target and gap(battle, ship, target),
        called_shots=CALLED_SHOTS,
        barred={helm: flight.objection(ship, battle.round, helm) for helm in ("ahead", *flight.TURNS, *flight.LEVELS)},
        squares_left=flight.squares_left(ship, battle.round),
        statuses=statuses(ship, battle.round),
        scene=scene,
        latest=_latest(battle) if scene.script or battle.opening else battle.lines[-1:] if scene.fresh else (),
        opportunity=orders.opportunity(battle) if _may_seize(app, battle) else "",
        lines=battle.lines[: -LINES_SHOWN - 1 : -1],
    )


def _may_seize(app: App, battle: SkyBattle) -> bool:
    if battle.opening is None or not app.store.is_lent(battle):
        return True
    order = battle.opening.order
    return any(hand.id == order.hand for hand in posts(app, battle, battle.ship(order.ship)))


def _latest(battle: SkyBattle) -> tuple[Line, ...]:
    """Give the line of the latest roll, and those since."""
    rolled = [number for number, line in enumerate(battle.lines) if line.roll]
    return battle.lines[rolled[-1] :] if rolled else ()


def _choice(app: App, battle: SkyBattle, order: ShipOrder, sheets: Sheets) -> OrderButton:
    test = test_for(battle, order, sheets)
    odds = ""
    if test and order.target and app.store.is_lent(battle):  # only the host knows what it is against
        command = CrewAction(who=battle.ship(order.ship).hand(order.hand).character, order=order)
        chance = app.live.odds(battle.id, command)
        odds = f"{test.bonus.value:+}" + ("" if chance is None else f": {float(chance):.0%}")
    elif test:
        verb = "Evade " if order.target and battle.ship(order.ship).side == "enemy" else ""
        untrained = ", without Aeronautics" * test.unproficient
        odds = f"{verb}{test.bonus.value:+} against {test.difficulty}{untrained}: {float(test.chance or 0):.0%}"
    return OrderButton(write(order), odds.replace("-", "−"), orders.objection(battle, order))

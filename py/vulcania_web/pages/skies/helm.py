"""Moving ships: by the helm's buttons, and by touching the map."""

from dataclasses import replace

from vulcania.activities.skies.battle import SkyBattle
from vulcania.activities.skies.commands import FlyTo, NextSkyRound, Steer
from vulcania.activities.skies.flight import HEADINGS, Helm
from vulcania.battlefield.grid import Square, label
from vulcania_web.components.map.editing import Editing
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.pages.skies.bridge import BridgeView, at_post, bridge, give, overrule


def _moved(app: App, battle: SkyBattle, id: str) -> None:
    ship = battle.ship(id)
    app.announce(
        f"{ship.name} at {label(battle.square(ship))}, heading {HEADINGS[ship.facing]}, altitude {ship.altitude}."
    )


@action
def steer(app: App, id: str, ship: str, helm: Helm) -> None:
    pilot = at_post(app, app.store.need(SkyBattle, id).ship(ship).pilot)
    _moved(app, give(app, id, Steer(who=pilot, ship=ship, helm=helm)), ship)


@action
def drag(app: App, id: str, token: str, square: Square) -> None:
    battle = app.store.need(SkyBattle, id)
    if app.view(Editing).open == id:
        overrule(app, battle.remapped(battle.battlefield.placed(battle.ship(token).id, square)))
    else:
        give(app, id, FlyTo(who=at_post(app, battle.ship(token).pilot), ship=token, square=square))
    _moved(app, app.store.need(SkyBattle, id), token)
    if token != bridge(app, battle).ship.id:
        app.set_view(BridgeView(ship=token))


@action
def touch(app: App, id: str, square: Square, token: str) -> None:
    """Answer a tap on the map.

    A foe becomes the target of a shot being lined up; any other ship is taken in hand; open sky is flown to.
    """
    battle = app.store.need(SkyBattle, id)
    ship, hand, shot = bridge(app, battle)
    if not token:
        drag(app, id, ship.id, square)
    elif shot and battle.ship(token) in battle.foes(ship) and app.view(Editing).open != id:
        app.set_view(replace(app.view(BridgeView), ship=ship.id, hand=hand.id, target=token))
    else:
        app.set_view(BridgeView(ship=token))


@action
def next_round(app: App, id: str) -> None:
    battle = give(app, id, NextSkyRound())
    app.set_view(BridgeView())
    app.announce(f"Round {battle.round}.")

"""The crew's Actions, and what an Opportunity makes of the latest shot."""

from vulcania.activities.skies.battle import ShipOrder, SkyBattle
from vulcania.activities.skies.commands import CrewAction, SeizeOpening
from vulcania.catalogue.airships import Component
from vulcania.core.refusal import Refusal
from vulcania.engine.state.orders import Order
from vulcania_web.components import playing
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.pages.skies.bridge import BridgeView, at_post, give


@action
def pick(
    app: App, ship: str, hand: str = "", mount: int | None = None, target: str = "", component: Component | None = None
) -> None:
    app.set_view(BridgeView(ship, hand, mount, target, component))


def _announce(app: App, battle: SkyBattle) -> None:
    line = battle.lines[-1]
    app.announce(f"{line.roll.total}, {line.roll.verdict}. {line.text}" if line.roll else line.text)


def _giver(app: App, battle: SkyBattle, order: ShipOrder) -> str:
    return at_post(app, battle.ship(order.ship).hand(order.hand))


@action
def order(app: App, id: str, order: ShipOrder) -> None:
    _announce(app, give(app, id, CrewAction(who=_giver(app, app.store.need(SkyBattle, id), order), order=order)))
    app.set_view(BridgeView(ship=order.ship, target=order.target))


@action
def seize(app: App, id: str) -> None:
    battle = app.store.need(SkyBattle, id)
    if battle.opening is None:
        raise Refusal("There is no Opportunity to spend.")
    _announce(app, give(app, id, SeizeOpening(who=_giver(app, battle, battle.opening.order))))


@action
def reward(app: App, character: str) -> None:
    rewarded = playing.give_for(app, Order(do="reward", who=character))
    app.announce(" ".join(line.text for line in rewarded.events))

"""The crew's Actions, and what a Gear of Fate or an Opportunity makes of the latest roll."""

from dataclasses import replace
from functools import partial

from vulcania.activities.campaign.awards import given_a_gear
from vulcania.activities.campaign.party import narrator_gears
from vulcania.activities.skies import orders
from vulcania.activities.skies.battle import LatestRoll, ShipOrder, SkyBattle
from vulcania.activities.skies.rolls import roller
from vulcania.catalogue.airships import Armament, Component
from vulcania.catalogue.bars import DamageBar, bar_for
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.character.state import after_test, may_reroll, may_upgrade, spend_gear
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania_web.components.bars.bars import settled
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.pages.skies.bridge import BridgeView, players, sheets_for


@action
def pick(
    app: App, ship: str, hand: str = "", mount: int | None = None, target: str = "", component: Component | None = None
) -> None:
    app.set_view(BridgeView(ship, hand, mount, target, component))


def gun_bar(app: App, gun: Armament) -> DamageBar:
    return settled(app, bar_for(app.catalogue, gun.id))


def _sheet(app: App, battle: SkyBattle, order: ShipOrder) -> Sheet | None:
    hand = roller(battle, order)
    return sheets_for(app, battle).get(hand.character) if hand else None


def _show(app: App, battle: SkyBattle) -> None:
    line = battle.lines[-1]
    app.store.put(battle)
    app.announce(f"{line.roll.total}, {line.roll.verdict}. {line.text}" if line.roll else line.text)


@action
def order(app: App, id: str, order: ShipOrder) -> None:
    battle = app.store.need(SkyBattle, id)
    _show(
        app,
        orders.carry_out(battle, order, sheets_for(app, battle), app.dice, partial(gun_bar, app), waived=app.waived),
    )
    if sheet := _sheet(app, battle, order):
        app.store.put(after_test(sheet))
    app.set_view(BridgeView(ship=order.ship, target=order.target))


def offers(app: App, battle: SkyBattle) -> dict[str, str]:
    """The label of each action that is open after the latest roll."""
    if battle.latest is None:
        return {}
    latest, sheet = battle.latest, _sheet(app, battle, battle.latest.order)
    found = {"seize": f"Opportunity: {orders.opportunity(battle)}"} if orders.opportunity(battle) else {}
    if sheet is None or latest.roll.fate:
        return found
    if not latest.seized and (app.table.starting_gears is None or sheet.gears(app.table.starting_gears)):
        if may_reroll(latest.roll, wounds_left=sheet.wounds_left, causes_damage=False) and not latest.roll.success:
            found["try_again"] = "Gear: try again"
        if may_upgrade(latest.roll) and latest.order.target and battle.ship(latest.order.ship).side == "players":
            found["upgrade"] = "Gear: Opportunity"
    if narrator_gears(players(app, battle)) and (fate := orders.narrators_gear(battle)):
        found["twist"] = {"negated": "Narrator: Negate", "worsened": "Narrator: Catastrophe"}[fate]
    return found


def _latest(app: App, id: str, offer: str) -> tuple[SkyBattle, LatestRoll]:
    battle = app.store.need(SkyBattle, id)
    if battle.latest is None or offer not in offers(app, battle):
        raise Refusal("That roll can no longer be changed.")
    sheet = _sheet(app, battle, battle.latest.order)
    if sheet is None or offer == "seize":
        return battle, battle.latest
    if offer == "twist":
        app.store.put(given_a_gear(sheet.character, players(app, battle)))
        return battle.told(f"The Narrator hands {sheet.character.name} a Gear of Fate."), battle.latest
    app.store.put(spend_gear(sheet, starting_gears(app)))
    return battle.told(f"{sheet.character.name} spends a Gear of Fate."), battle.latest


def _revise(app: App, battle: SkyBattle, roll: Roll, *, seize: bool = False) -> None:
    _show(app, orders.revise(battle, roll, partial(gun_bar, app), seize=seize))


@action
def seize(app: App, id: str) -> None:
    battle, latest = _latest(app, id, "seize")
    _revise(app, battle, latest.roll, seize=True)


@action
def try_again(app: App, id: str) -> None:
    battle, latest = _latest(app, id, "try_again")
    _revise(app, battle, latest.roll.test.roll(app.dice))


@action
def upgrade(app: App, id: str) -> None:
    battle, latest = _latest(app, id, "upgrade")
    _revise(app, battle, replace(latest.roll, fate="upgraded"))


@action
def twist(app: App, id: str) -> None:
    battle, latest = _latest(app, id, "twist")
    _revise(app, battle, replace(latest.roll, fate=orders.narrators_gear(battle)))


@action
def reward(app: App, id: str, character: str) -> None:
    battle, who = app.store.need(SkyBattle, id), app.store.need(Character, character)
    app.store.put(given_a_gear(who, players(app, battle), waived=app.waived))
    _show(app, battle.told(f"The Narrator rewards {who.name} with a Gear of Fate.", override=app.waived))

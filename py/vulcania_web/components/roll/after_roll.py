"""What a player can do about a roll: spend a Gear of Fate, or carry a bonus or penalty to the next Test (pp. 63-65)."""

from dataclasses import replace
from typing import Any, NamedTuple

from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.character.sheet import Sheet
from vulcania.character.state import may_reroll, may_upgrade, spend_gear
from vulcania.core.refusal import Refusal
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.dice.total import Term, signed
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.components.roll.setup import Setup, is_current, sheet_for, show
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


class Offer(NamedTuple):
    label: str
    action: str
    arguments: dict[str, Any]
    gear: bool = True


def offers(app: App, sheet: Sheet | None, setup: Setup) -> list[Offer]:
    roll = setup.roll
    if roll is None or sheet is None or setup.acted_on or not is_current(app, setup):
        return []
    found = []
    if (roll.opportunity or roll.catastrophic) and not setup.task:
        value = 1 if roll.opportunity else -1
        found.append(Offer(f"{signed(value)} to the next Test", "carry", {"value": value}, gear=False))
    if setup.task and not setup.task.allows_gears(sheet):
        return found
    if app.table.starting_gears is None or sheet.gears(app.table.starting_gears):
        had = Sheet(setup.before, app.catalogue, sheet.build).wounds_left if setup.before else sheet.wounds_left
        hurts = sheet.wounds_left < had or setup.subject in ("dodge", "evade")
        if may_reroll(roll, wounds_left=had, causes_damage=hurts):
            found.append(Offer("Gear: try again", "try_again", {}))
        if may_upgrade(roll) and setup.success is not False:
            found.append(Offer("Gear: Opportunity", "upgrade", {}))
        if not roll.catastrophic and not setup.success and not setup.boosts:
            found += [Offer(f"Gear: {held.feature.name}", "boost", {"key": held.key}) for held in boosts(sheet)]
    return found


def boosts(sheet: Sheet) -> list[Held[Action]]:
    """Features that add to a Test after it is rolled."""
    return [held for held in sheet.in_force.all(Action) if any(step.do == "last-test" for step in held.effect.steps)]


def _rolled(app: App) -> tuple[Sheet, Roll]:
    setup = app.view(Setup)
    sheet = sheet_for(app, setup)
    if sheet is None or setup.roll is None:
        raise Refusal("Roll first.")
    return sheet, setup.roll


def _pay(app: App) -> tuple[Sheet, Roll]:
    sheet, roll = _rolled(app)
    setup = app.view(Setup)
    if not is_current(app, setup):
        raise Refusal("The sheet has changed since that roll.")
    paid = spend_gear(Sheet(setup.before, app.catalogue) if setup.before else sheet, starting_gears(app))
    app.store.put(paid)
    app.set_view(
        replace(setup, before=setup.before and paid, result=setup.result and setup.result._replace(character=paid))
    )
    return sheet, roll


@action
def try_again(app: App) -> None:
    show(app, _pay(app)[1].test.roll(app.dice), "Rolled again for a Gear of Fate.", thrown=True)


@action
def upgrade(app: App) -> None:
    show(app, replace(_pay(app)[1], fate="upgraded"), "An Opportunity for a Gear of Fate.")


@action
def boost(app: App, key: str) -> None:
    sheet, roll = _pay(app)
    held = next(held for held in boosts(sheet) if held.key == key)
    bonus = sum(step.amount for step in held.effect.steps)
    app.set_view(replace(app.view(Setup), boosts=(Term(name=held.feature.name, value=bonus),)))
    show(app, replace(roll, test=roll.test.plus(held.feature.name, bonus)), "Raised for a Gear of Fate.")


@action
def carry(app: App, value: int) -> None:
    character = _rolled(app)[0].character
    app.store.put(replace(character, next_test=character.next_test + value))
    app.set_view(replace(app.view(Setup), settled=True))
    app.log(Line(text=f"{character.name} carries {signed(value)} to the next Test."))

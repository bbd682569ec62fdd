"""Giving a fight its orders, and saving what comes of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.fights.fight_setup import with_number
from vulcania.activities.fights.homecoming import brought_home, with_companions
from vulcania.activities.vehicles.fighting import after_fight, block_id
from vulcania.activities.vehicles.garage import Vehicle
from vulcania.battlefield.grid import Square
from vulcania.character.character import Character
from vulcania.dice.dice import RealDice
from vulcania.dice.log import Line
from vulcania.engine import play as engine
from vulcania.engine.rules.overrides import number_names
from vulcania.engine.state.fight import Combatant, Fight, LogPage
from vulcania.engine.state.fighter import NumberNeeded
from vulcania.engine.state.orders import Order, Verb, Way
from vulcania.engine.state.scene import Scene
from vulcania_web.components.bars.bars import settled
from vulcania_web.components.fight.sheets import up_to_date
from vulcania_web.framework.actions import FieldRefusal, Question, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

PAGE_LINES = 30
TAIL_LINES = 10


def looked_at(app: App, fight: Fight) -> Scene:
    """A working copy to read from."""
    return Scene(up_to_date(app, fight), app.catalogue, RealDice())


def play(app: App, id: str, order: Order) -> None:
    """Carry out an order and save the fight. Whoever leaves it takes what happened to them back to their sheet."""
    settle = partial(settled, app)
    before = up_to_date(app, app.store.need(Fight, id))
    after = _advance(
        app, id, lambda: engine.play(before, order, app.catalogue, app.dice, waived=app.waived, settle=settle)
    )
    staying = {each.id for each in after.combatants if after.progress.phase != "over"}
    for combatant in before.combatants:
        if combatant.id not in staying:
            _send_home(app, before, combatant, alone=combatant.master in staying)


def _send_home(app: App, fight: Fight, combatant: Combatant, *, alone: bool) -> None:
    """A companion goes with its master, unless it leaves `alone`."""
    owner = next(each for each in fight.combatants if each.id == combatant.master) if alone else combatant
    if owner.joined and is_here(app, owner):
        sheet = app.sheet(owner.joined.id)
        if alone:
            app.store.put(with_companions(sheet.character, sheet.catalogue, owner.joined, [combatant]))
        else:
            app.store.put(brought_home(combatant, fight.combatants, sheet))
    for vehicle in app.store.all(Vehicle) if combatant.block else ():
        if combatant.block == block_id(vehicle):
            app.store.put(after_fight(vehicle, combatant))


def is_here(app: App, combatant: Combatant) -> bool:
    """Whether it is a character whose sheet is on this device."""
    return combatant.joined is not None and app.store.get(Character, combatant.joined.id) is not None


def _advance(app: App, id: str, step: Callable[[], Fight]) -> Fight:
    try:
        fight = step()
    except NumberNeeded as needed:
        raise Question(_ask_number, id=id, who=needed.who, number=needed.number) from needed
    save(app, fight)
    spoken = [_spoken(line) for line in latest(fight)]
    if fight.ask:
        spoken.append(fight.ask.prompt)
    elif fight.progress.turns:
        actor = fight.progress.turns[-1].who
        spoken += [f"{each.name} is acting." for each in fight.combatants if each.id == actor]
    app.announce(" ".join(spoken))
    if fight.script or not fight.battlefield:
        app.command("reveal", id="result" if fight.script else "order")
    return fight


def save(app: App, fight: Fight) -> None:
    while len(fight.log) - max(fight.fresh, TAIL_LINES) >= PAGE_LINES:
        page = LogPage(lines=fight.log[:PAGE_LINES])
        app.store.put(page)
        fight = replace(fight, log=fight.log[PAGE_LINES:], pages=(*fight.pages, page.id))
    app.store.put(fight)


def latest(fight: Fight) -> tuple[Line, ...]:
    """The lines of the latest order."""
    return fight.log[-fight.fresh :] if fight.fresh > 0 else ()


def _spoken(line: Line) -> str:
    roll = line.roll
    return f"{roll.test.who}, {roll.test.name}: {roll.total}. {roll.verdict}." if roll else line.text


@action
def give(
    app: App,
    id: str,
    do: Verb,
    who: str = "",
    targets: tuple[str, ...] = (),
    using: str = "",
    amount: int | None = None,
    at: Square | None = None,
    ways: tuple[Way, ...] = (),
    modifier: int = 0,
    close: bool = False,
) -> None:
    """An order that needs no planning. With `close`, the dialog that it was tapped in closes."""
    if amount is not None and abs(amount) > 999:
        raise FieldRefusal("amount", "That is too large a number.")
    play(
        app, id, Order(do=do, who=who, targets=targets, using=using, amount=amount, at=at, ways=ways, modifier=modifier)
    )
    if close or app.store.need(Fight, id).script:
        app.dialogs = []


@action
def choose(app: App, id: str, key: str) -> None:
    fight = app.store.need(Fight, id)
    _advance(app, id, lambda: engine.answer(fight, key, app.catalogue, app.dice, settle=partial(settled, app)))


@action
def choose_many(app: App, id: str, **ticked: bool) -> None:
    choose(app, id, " ".join(name.removeprefix("tick-") for name, on in ticked.items() if on))


@action
def spend_gear(app: App, id: str, thrown: str, fate: str) -> None:
    fight = up_to_date(app, app.store.need(Fight, id))
    _advance(app, id, lambda: engine.amend(fight, thrown, fate, app.catalogue, app.dice, settle=partial(settled, app)))


def _ask_number(app: App, id: str, who: str, number: str) -> Markup:
    fighter = looked_at(app, app.store.need(Fight, id))[who]
    name = number_names(fighter).get(number, number)
    return render("components/fight/number.html", app=app, id=id, fighter=fighter, number=number, name=name)


@action
def give_number(app: App, id: str, who: str, number: str, value: int) -> None:
    if not 1 <= value <= 99:
        raise FieldRefusal("value", "A number from 1 to 99.")
    app.store.put(with_number(up_to_date(app, app.store.need(Fight, id)), who, number, value))
    app.close()
    app.resume()

"""Giving a fight its orders, and saving what comes of them."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.fights.fight_setup import with_number
from vulcania.battlefield.grid import Square
from vulcania.dice.log import Line
from vulcania.engine.rules.overrides import number_names
from vulcania.engine.state.command import Command, Withdraw
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.fighter import NumberNeeded
from vulcania.engine.state.orders import Verb, Way, order_to
from vulcania_web.components import playing
from vulcania_web.framework.actions import FieldRefusal, Question, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def play(app: App, id: str, command: Command) -> None:
    """Give a fight a command, and tell what came of it."""
    try:
        applied = playing.give(app, app.store.need(Fight, id), command)
    except NumberNeeded as needed:
        raise Question(_ask_number, id=id, who=needed.who, number=needed.number) from needed
    fight = applied.state.saved
    told = [spoken(line) for line in applied.events]
    if fight.ask:
        told.append(fight.ask.prompt)
    elif fight.progress.turns:
        actor = fight.progress.turns[-1].who
        told += [f"{each.name} is acting." for each in fight.combatants if each.id == actor]
    app.announce(" ".join(told))
    if has_result(fight) or not fight.battlefield:
        app.command("reveal", id="result" if has_result(fight) else "order")


def has_result(fight: SavedScene) -> bool:
    """Whether the latest command rolled or asked something."""
    script = fight.script
    return script is not None and bool(script.ask or (script.thrown and script.lines == fight.fresh))


def latest(fight: SavedScene) -> tuple[Line, ...]:
    """The lines of the latest order."""
    return fight.log[-fight.fresh :] if fight.fresh > 0 else ()


def spoken(line: Line) -> str:
    """Word a line of the log for a screen reader."""
    roll = line.roll
    return f"{roll.test.who}, {roll.test.name}: {roll.total}. {roll.verdict}.".lstrip(", ") if roll else line.text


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
        app,
        id,
        replace(order_to(do, using), who=who, targets=targets, amount=amount, at=at, ways=ways, modifier=modifier),
    )
    if close or has_result(app.store.need(Fight, id)):
        app.dialogs = []


@action
def withdraw(app: App, id: str) -> None:
    play(app, id, Withdraw())


def _ask_number(app: App, id: str, who: str, number: str) -> Markup:
    fighter = playing.looked_at(app, app.store.need(Fight, id))[who]
    name = number_names(fighter).get(number, number)
    return render("components/fight/number.html", app=app, id=id, fighter=fighter, number=number, name=name)


@action
def give_number(app: App, id: str, who: str, number: str, value: int) -> None:
    if not 1 <= value <= 99:
        raise FieldRefusal("value", "A number from 1 to 99.")
    app.store.put(with_number(playing.state_of(app, app.store.need(Fight, id)), who, number, value).saved)
    app.close()
    app.resume()

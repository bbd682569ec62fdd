"""Giving a fight its orders, and saving what comes of them."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.battlefield.grid import Square
from vulcania.dice.log import Line
from vulcania.engine.state.command import Command, Withdraw
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.orders import Verb, Way, order_to
from vulcania_web.components import playing
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def play(app: App, id: str, command: Command) -> None:
    """Give a fight a command, and tell what came of it."""
    applied = playing.give(app, app.store.need(Fight, id), command, real_dice=app.preferences.real_dice)
    fight = applied.state.saved
    told = [spoken(line) for line in applied.events]
    if fight.ask:
        told += (fight.ask.prompt, fight.ask.detail)
    elif fight.progress.turns:
        actor = fight.progress.turns[-1].who
        told += [f"{each.name} is acting." for each in fight.combatants if each.id == actor]
    app.announce(" ".join(told))
    _raise_question(app, fight)
    if has_result(fight) or not fight.battlefield:
        app.command("reveal", id="result" if has_result(fight) else "order")


def _raise_question(app: App, fight: SavedScene) -> None:
    """Ask for a die or a number over the page. If that is closed, or after a reload, the page itself asks."""
    app.dialogs = [each for each in app.dialogs if getattr(each, "func", None) is not _question]
    ask = fight.ask
    if ask and ask.between and ask.about != "roll" and fight.character_of(ask.who) not in app.live.own_dice:
        app.open(_question, id=fight.id)


def _question(app: App, id: str) -> Markup:
    return render("components/fight/question.html", app=app, fight=app.store.need(Fight, id))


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
    fight = app.store.need(Fight, id)
    if close or has_result(fight):
        app.dialogs = []
        _raise_question(app, fight)


@action
def withdraw(app: App, id: str) -> None:
    play(app, id, Withdraw())

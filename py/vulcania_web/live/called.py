"""The dialog on a player's phone for a Test that the Narrator has called for."""

from markupsafe import Markup

from vulcania.activities.calls.calling import FlipCalled, JoinCall, RollCalled
from vulcania.core.refusal import Refusal
from vulcania.engine.state.command import Command, SpendGear
from vulcania.table.call_view import CalledTest
from vulcania_web.components.fight.playing import spoken
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def show(app: App) -> Markup:
    return render("live/called.html", app=app, tests=app.store.borrowed(CalledTest))


def _give(app: App, who: str, command: Command) -> None:
    called = next((each for each in app.store.borrowed(CalledTest) if each.who == who), None)
    if called is None:
        raise Refusal("That Test is no longer asked for.")
    app.announce(" ".join(map(spoken, app.live.carry(command, called.id).events)))


@action
def roll(app: App, who: str) -> None:
    _give(app, who, RollCalled(who=who))


@action
def flip(app: App, who: str, toggle: str) -> None:
    _give(app, who, FlipCalled(who=who, toggle=toggle))


@action
def lend_a_hand(app: App, who: str, helps: bool) -> None:
    _give(app, who, JoinCall(who=who, helps=helps))


@action
def spend_gear(app: App, who: str, thrown: str, use: str) -> None:
    _give(app, who, SpendGear(roll=thrown, use=use))

"""Letting time pass on the sheet."""

from vulcania.activities.recovery.passing import elapse, next_round
from vulcania.character.tasks import Result
from vulcania.dice.log import Line
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App

LONGEST_WAIT = 60 * 24 * 366


def conclude(app: App, result: Result, otherwise: str = "") -> None:
    """Save what came of something, and tell it."""
    app.store.put(result.character)
    if result.friend:
        app.store.put(result.friend)
    if result.lines:
        app.log(Line(text=" ".join(result.lines)))
    app.say(" ".join(result.lines) or otherwise, undo=True)


@action
def wait(app: App, id: str, minutes: int) -> None:
    if not 1 <= minutes <= LONGEST_WAIT:
        raise FieldRefusal("minutes", "Wait from 1 minute to a year.")
    conclude(app, elapse(app.sheet(id), minutes, app.dice), "Time passes.")


@action
def end_round(app: App, id: str) -> None:
    conclude(app, next_round(app.sheet(id), app.dice), "A round passes.")

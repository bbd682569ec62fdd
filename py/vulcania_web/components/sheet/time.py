"""Saving and telling what came of a change that no command made."""

from vulcania.character.tasks import Result
from vulcania.dice.log import Line
from vulcania_web.framework.app import App


def conclude(app: App, result: Result, otherwise: str = "") -> None:
    """Save what came of something, and tell it."""
    app.store.put(result.character)
    if result.friend:
        app.store.put(result.friend)
    if result.lines:
        app.log(Line(text=" ".join(result.lines)))
    app.say(" ".join(result.lines) or otherwise, undo=True)

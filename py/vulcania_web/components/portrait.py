"""A character's picture. The browser scales and stores it; the character holds only its id."""

from dataclasses import replace

from vulcania.character.character import Character
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


@action
def choose(app: App, id: str, portrait: str) -> None:
    app.store.put(replace(app.store.need(Character, id), portrait=portrait))
    app.say("Portrait set." if portrait else "Portrait removed.", undo=True)

"""A second character just like the first, to try another path or to hand to a friend."""

from dataclasses import replace

from vulcania.character.character import Character
from vulcania.character.inventory.outfit import fresh_copy
from vulcania.core.names import unused
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address


@action
def duplicate(app: App, id: str) -> None:
    original = app.store.need(Character, id)
    name = unused(original.name, app.store.names(Character).values())
    copy = replace(fresh_copy(original), name=name)
    app.store.put(copy)
    app.go(address("characters", copy.id))
    app.say(f"This is {name}, a copy. {original.name} is unchanged.")

"""Answering the question that a scene's latest command asks, and spending a Gear of Fate on its rolls."""

from vulcania.engine.state.command import Answer, Command, SpendGear
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania_web.components import playing
from vulcania_web.components.fight.playing import play, spoken
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


def saved_scene(app: App, id: str) -> SavedScene | None:
    return app.store.get(Fight, id) or app.store.get(SavedScene, id)


def follow_up(app: App, id: str, command: Command) -> None:
    """Give a command about the latest one of this fight or other scene, and tell what came of it."""
    if app.store.get(Fight, id):
        play(app, id, command)
    else:
        app.announce(" ".join(map(spoken, playing.give(app, app.store.need(SavedScene, id), command).events)))


@action
def choose(app: App, id: str, key: str) -> None:
    follow_up(app, id, Answer(key=key))


@action
def choose_many(app: App, id: str, **ticked: bool) -> None:
    choose(app, id, " ".join(name.removeprefix("tick-") for name, on in ticked.items() if on))


@action
def spend_gear(app: App, id: str, thrown: str, fate: str) -> None:
    starting_gears(app)
    follow_up(app, id, SpendGear(roll=thrown, use=fate))

"""Answering the question that a scene's latest command asks, and spending a Gear of Fate on its rolls."""

from vulcania.engine.state.command import Answer, Command, LetStand, SpendGear
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.roll_setup import RollSetup
from vulcania_web.components import playing
from vulcania_web.components.fight.playing import play, spoken
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.framework.actions import FieldRefusal, action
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
def choose(app: App, id: str, key: str, **applies: bool) -> None:
    """Answer the question on show. With a roll that was asked for come its toggles, as "applies-0" and so on."""
    saved = saved_scene(app, id)
    script = saved.script if saved else None
    toggles = script.ask.test.bonus.toggles if script and script.ask and script.ask.test else ()
    flipped = tuple(term.toggle for n, term in enumerate(toggles) if applies.get(f"applies-{n}", term.on) != term.on)
    follow_up(app, id, Answer(key=key, question=script.ask_key if script else "", setup=RollSetup(flipped=flipped)))


@action
def choose_many(app: App, id: str, **ticked: bool) -> None:
    choose(app, id, " ".join(name.removeprefix("tick-") for name, on in ticked.items() if on))


@action
def spend_gear(app: App, id: str, thrown: str, fate: str) -> None:
    starting_gears(app)
    follow_up(app, id, SpendGear(roll=thrown, use=fate))


@action
def give_number(app: App, id: str, value: int) -> None:
    """Answer with a number that was typed."""
    saved = saved_scene(app, id)
    if saved and saved.ask and saved.ask.between and not saved.ask.accepts(str(value)):
        raise FieldRefusal("value", "A number from {} to {}.".format(*saved.ask.between))
    choose(app, id, str(value))


@action
def let_stand(app: App, id: str) -> None:
    """Pass on every Gear of Fate that is on offer."""
    saved = saved_scene(app, id)
    thrown = saved.script.thrown if saved and saved.script else ()
    for owner in {each.owner_of(offer) for each in thrown for offer in each.offers}:
        playing.give(app, saved_scene(app, id) or SavedScene(), LetStand(who=owner))

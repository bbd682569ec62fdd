"""The Narrator's side of what players roll outside a fight: hearing of it, and spending a Gear on it (p. 65)."""

import json
from collections.abc import Collection, Iterable
from dataclasses import replace

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.dice.log import Line, Log
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.command import Amend
from vulcania.engine.state.fight import SavedScene
from vulcania.table.commands import read_command
from vulcania_web.components.fight.playing import spoken
from vulcania_web.components.roll.script import follow_up
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.live.messages import Rolled

ROLLS_KEPT_OPEN = 4


def tell(app: App, lines: Iterable[Line], scene: SavedScene | None = None) -> None:
    """Show the Narrator the last roll among these lines, unless that would take away a toast's button."""
    rolled = [line for line in lines if line.roll]
    if rolled and not (app.toast and app.toast.offer):
        app.say(spoken(rolled[-1]) + " Your Gear can change it, under Dice." * bool(scene and _awaits_narrator(scene)))


def note(app: App, character: str, rolled: Rolled) -> None:
    """Log a bare die under the name of the character whose player threw it."""
    if who := app.store.get(Character, character):
        test = Test(name="Test", who=who.name).plus("Score", rolled.score)
        line = Line(roll=Roll(test=test, die=rolled.die), event="roll", who=who.id)
        app.for_good()
        app.log(line)
        tell(app, [line])


def _awaits_narrator(scene: SavedScene) -> bool:
    offered = any(offer.narrators for each in (scene.script.thrown if scene.script else ()) for offer in each.offers)
    return offered or (scene.ask is not None and scene.ask.about == "catastrophe")


def _is_unjudged(scene: SavedScene) -> bool:
    return scene.script is not None and any(each.roll.success is None for each in scene.script.thrown[:1])


def for_narrator(app: App, characters: Collection[str]) -> Markup:
    """Draw those of these characters' latest rolls that are still the Narrator's to judge or change, newest first."""
    rollers = [line.who for line in reversed(app.store.one(Log).lines) if line.roll and line.who in characters]
    scenes = filter(None, (app.store.get(SavedScene, id) for id in dict.fromkeys(rollers[:ROLLS_KEPT_OPEN])))
    waiting = [(each, _is_unjudged(each)) for each in scenes if _awaits_narrator(each) or _is_unjudged(each)]
    return render("live/open_rolls.html", app=app, lines=(), scenes=waiting)


@action
def judge(app: App, id: str, success: bool) -> None:
    """Say how a roll with no Difficulty went. Only a Failure can be made a Catastrophe."""
    scene = app.store.need(SavedScene, id)
    if not (scene.script and _is_unjudged(scene)):
        raise Refusal("It is too late to change that roll.")
    command = read_command(json.loads(scene.script.commands[0].command))
    follow_up(app, id, Amend.to(replace(command, setup=replace(command.setup, ruled=success))))

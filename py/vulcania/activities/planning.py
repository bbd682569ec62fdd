"""A character's Test as the engine would roll it, for whoever has only their sheet at hand."""

from vulcania.catalogue.conditions import Weather
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import RealDice
from vulcania.dice.tests import Test
from vulcania.engine.queries import facts
from vulcania.engine.rules import rolling
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State


def planned_for(sheet: Sheet, subject: str, about: Topic | None = None, weather: Weather = "") -> Test:
    """Give a Test of a Skill or of Evade, with no Difficulty. The toggles that list what it is `about` are on."""
    scene = Scene(State(catalogue=sheet.catalogue, characters={sheet.character.id: sheet.character}), RealDice())
    scene.weather = weather
    who = scene[sheet.character.id]
    return rolling.planned(who, subject, facts.truths(scene, who), None, about=about)

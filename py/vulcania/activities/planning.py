"""A character's Test as the engine would roll it, for whoever has only their sheet at hand."""

from dataclasses import replace

from vulcania.catalogue.conditions import Weather
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import RealDice
from vulcania.dice.tests import Test
from vulcania.engine.queries import facts
from vulcania.engine.rules import rolling
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State


def planned_for(
    sheet: Sheet, subject: str, about: Topic | None = None, weather: Weather = "", table: State | None = None
) -> Test:
    """Give a Test of a Skill or of Evade, with no Difficulty. The toggles that list what it is `about` are on.

    Someone who is in one of the `table`'s fights rolls as they stand in it.
    """
    id, table = sheet.character.id, table or State(catalogue=sheet.catalogue)
    saved = next((each for each in table.fights if id in each.character_ids), SavedScene())
    saved = replace(saved, progress=replace(saved.progress, weather=weather))
    scene = Scene(replace(table, saved=saved, characters={**table.characters, id: sheet.character}), RealDice())
    who = scene[id]
    return rolling.planned(who, subject, facts.truths(scene, who), None, about=about)

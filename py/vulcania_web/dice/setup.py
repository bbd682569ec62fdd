"""The Test that the roll panel is set up for, and its latest roll."""

from dataclasses import dataclass, replace
from typing import Literal

from vulcania.character.character import Character
from vulcania.character.rolls import attack_test, indicator_test, skill_test
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll, Test
from vulcania.dice.variants import extended, helped, item_test
from vulcania.refusal import Refusal
from vulcania.skills import SKILLS
from vulcania_web.app import App

Kind = Literal["simple", "opposed", "extended", "item"]


@dataclass(frozen=True)
class Setup:
    character: str = ""
    subject: str = "athletics"
    """A Skill, "dodge", "evade", "initiative", "unarmed", or the id of a weapon that the character owns."""
    kind: Kind = "simple"
    difficulty: int | None = None
    modifier: int = 0
    flipped: frozenset[str] = frozenset()
    friends: int = 0
    use: str = ""
    """The Proficiency that the Test calls for. With no character, any text stands for one that is missing."""
    item_difficulty: int = 10
    earlier_tests: int = 0
    roll: Roll | None = None
    throws: int = 0
    settled: bool = False
    """The roll's Opportunity or Catastrophic Failure has been used."""


def sheet_for(app: App, setup: Setup) -> Sheet | None:
    return app.sheet(setup.character) if app.store.get(Character, setup.character) else None


def subject_test(sheet: Sheet, subject: str) -> Test:
    if subject in SKILLS:
        return skill_test(sheet, subject)
    if subject in ROLLED_WITH:
        return indicator_test(sheet, subject)
    weapon = next((each for each in sheet.weapons if each.possession.id == subject), None)
    if weapon is None and subject != "unarmed":
        raise Refusal(f"{sheet.character.name} no longer has that weapon.")
    return attack_test(sheet, weapon)


def planned(sheet: Sheet | None, setup: Setup) -> Test:
    if setup.kind == "item":
        test = item_test(setup.item_difficulty)
    elif sheet:
        test = subject_test(sheet, setup.subject)
        untrained = bool(setup.use) and not sheet.build.has("proficiencies", setup.use)
        test = replace(test, bonus=test.bonus.flip(setup.flipped), unproficient=test.unproficient or untrained)
    else:
        test = Test(name="Test", unproficient=bool(setup.use))
    test = helped(test.plus("Modifier" if sheet else "Score", setup.modifier), setup.friends)
    return extended(test, setup.earlier_tests if setup.kind == "extended" else 0).against(setup.difficulty)


def show(app: App, result: Roll, note: str = "", *, thrown: bool = False) -> None:
    setup = app.view(Setup)
    app.set_view(replace(setup, roll=result, throws=setup.throws + thrown, settled=False))
    app.log(Line(roll=result, text=note))
    app.announce(f"{result.test.name}: {result.total}. {result.verdict}")

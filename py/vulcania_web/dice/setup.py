"""The Test that the roll panel is set up for, and its latest roll."""

from dataclasses import dataclass, replace
from typing import Literal

from vulcania.belongings.companions import companion, companion_test
from vulcania.belongings.strikes import Strike
from vulcania.catalogue.vocabulary import Fact
from vulcania.character.character import Character
from vulcania.character.rolls import indicator_test, skill_test
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.character.tasks import Result, Task
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll, Test
from vulcania.dice.variants import extended, helped, item_test
from vulcania.skills import SKILLS
from vulcania_web.app import App
from vulcania_web.fight.bars import settled

Kind = Literal["simple", "opposed", "extended", "item"]


@dataclass(frozen=True)
class Setup:
    character: str = ""
    subject: str = "athletics"
    """A Skill, "dodge", "evade", "initiative", "unarmed", "improvised", or the id of a weapon or an attack."""
    companion: str = ""
    """The drone, swarm or animal that the roll is made for."""
    task: Task | None = None
    """Takes the place of `subject`: one Test, with what comes of it."""
    facts: frozenset[Fact] = frozenset()
    """What the player says of an attack, such as that it was aimed."""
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
    blind: bool = False
    """It was rolled before the Difficulty was known."""
    throws: int = 0
    settled: bool = False
    """The roll's Opportunity or Catastrophic Failure has been used."""
    before: Character | None = None
    result: Result | None = None
    """What came of the roll. If a Gear of Fate changes the roll, this is worked out again from `before`."""
    ruled: bool | None = None
    """The Narrator's word on a roll whose Difficulty was never named."""
    advantage: bool = False
    extra_damage: int = 0
    show_all: bool = False
    told: tuple[str, ...] = ()
    """What came of the Opportunity, the Catastrophic Failure or the damage that followed the roll."""
    hurt: bool = False

    @property
    def strike(self) -> Strike | None:
        if self.task or self.kind == "item" or self.subject in (*SKILLS, *ROLLED_WITH) or not self.character:
            return None
        return Strike(self.subject, self.companion, self.facts)

    @property
    def success(self) -> bool | None:
        return None if self.roll is None else self.ruled if self.roll.success is None else self.roll.success


def sheet_for(app: App, setup: Setup) -> Sheet | None:
    return app.sheet(setup.character) if app.store.get(Character, setup.character) else None


def subject_test(sheet: Sheet, subject: str) -> Test:
    if subject in SKILLS:
        return skill_test(sheet, subject)
    if subject in ROLLED_WITH:
        return indicator_test(sheet, subject)
    return Strike(subject).test(sheet)


def _own_test(sheet: Sheet, setup: Setup) -> Test:
    if task := setup.task or setup.strike:
        return task.test(sheet)
    if setup.companion and setup.subject in SKILLS:
        return companion_test(sheet, companion(sheet, setup.companion), setup.subject)
    return subject_test(sheet, setup.subject)


def planned(sheet: Sheet | None, setup: Setup) -> Test:
    if setup.kind == "item":
        test = item_test(setup.item_difficulty)
    elif sheet:
        test = _own_test(sheet, setup)
        untrained = bool(setup.use) and not sheet.build.has("proficiencies", setup.use)
        test = replace(test, bonus=test.bonus.flip(setup.flipped), unproficient=test.unproficient or untrained)
    else:
        test = Test(name="Test", unproficient=bool(setup.use))
    test = helped(test.plus("Modifier" if sheet else "Score", setup.modifier), setup.friends)
    return extended(test, setup.earlier_tests if setup.kind == "extended" else 0).against(setup.difficulty)


def is_current(sheet: Sheet, setup: Setup) -> bool:
    """Nothing has changed the character since what came of the roll, so that it can still be worked out again."""
    return setup.result is None or replace(setup.result.character, homebrew=sheet.character.homebrew) == sheet.character


def show(app: App, roll: Roll, note: str = "", *, thrown: bool = False) -> None:
    setup = app.view(Setup)
    setup = replace(setup, roll=roll, throws=setup.throws + thrown, ruled=None if thrown else setup.ruled)
    app.set_view(replace(setup, settled=False, extra_damage=0, told=(), hurt=False))
    app.log(Line(roll=roll, text=note))
    app.announce(" ".join([f"{roll.test.name}: {roll.total}. {roll.verdict}", *work_out(app)]))


def work_out(app: App) -> tuple[str, ...]:
    """Apply what comes of the roll as it now stands, and give the lines that tell it."""
    setup = app.view(Setup)
    task, roll = setup.task or setup.strike, setup.roll
    if task is None or roll is None or setup.before is None:
        return ()
    sheet = Sheet(setup.before, app.catalogue)
    if setup.strike and setup.success is not False and (bar := setup.strike.of(sheet).bar):
        settled(app, bar)
    if task.judged and setup.success is None:
        result = Result(task.undecided(sheet))
    else:
        if task.judged and roll.success is None:
            roll = replace(roll, test=roll.test.against(roll.total + (not setup.ruled)))
        result = task.resolve(sheet, roll, app.dice)
    app.store.put(result.character)
    app.set_view(replace(setup, result=result))
    if result.lines:
        app.log(Line(text=" ".join(result.lines)))
    return result.lines

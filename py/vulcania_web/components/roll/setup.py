"""The Test that the roll panel is set up for, and its latest roll."""

from dataclasses import dataclass, replace
from typing import Literal

from vulcania.activities.sheet.strikes import Strike
from vulcania.catalogue.vocabulary import Fact
from vulcania.character.character import Character
from vulcania.character.inventory.companions import companion, companion_test
from vulcania.character.rolls import indicator_test, skill_test
from vulcania.character.sheet import ROLLED_WITH, Sheet
from vulcania.character.tasks import Result, Task
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.log import Line, Log
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Term, Total
from vulcania.dice.variants import extended, helped, item_test
from vulcania_web.components.bars.bars import settled
from vulcania_web.framework.app import App

RollKind = Literal["simple", "opposed", "extended", "item"]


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
    kind: RollKind = "simple"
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
    killed: bool = False
    roller: Character | None = None
    """The character as they picked up the die."""
    boosts: tuple[Term, ...] = ()
    """What a Gear of Fate has added since."""
    logged: tuple[Line, ...] = ()
    """The roll's lines in the log."""
    last: "Setup | None" = None
    """The roll that a change of settings took off the panel. The change may have been meant for it."""

    @property
    def strike(self) -> Strike | None:
        if self.task or self.kind == "item" or self.subject in (*SKILLS, *ROLLED_WITH) or not self.character:
            return None
        return Strike(self.subject, self.companion, self.facts)

    @property
    def acted_on(self) -> bool:
        """Something has been made of the roll, so it can no longer change."""
        return self.settled or self.hurt or self.killed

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


def is_current(app: App, setup: Setup) -> bool:
    """Whether the roll on show is still the latest word.

    Nothing has changed anyone since what came of the roll, so that it can still be worked out again.
    """
    left = [setup.result.character, *filter(None, [setup.result.friend])] if setup.result else []
    return all(_is_stored(app, each) for each in left)


def _is_stored(app: App, character: Character) -> bool:
    now = app.store.get(Character, character.id)
    return now is not None and replace(character, homebrew=now.homebrew) == now


def recounted(app: App, setup: Setup) -> Roll:
    """The same die, with the Test as it is now set up."""
    assert setup.roll
    then = replace(setup, earlier_tests=setup.earlier_tests - (setup.kind == "extended"))
    test = planned(Sheet(setup.roller, app.catalogue) if setup.roller else None, then)
    return replace(setup.roll, test=replace(test, bonus=Total(terms=(*test.bonus.applied, *setup.boosts))))


def show(app: App, roll: Roll, note: str = "", *, thrown: bool = False) -> None:
    setup = app.view(Setup)
    setup = replace(setup, throws=setup.throws + thrown, ruled=None if thrown else setup.ruled, last=None)
    app.set_view(
        replace(setup, settled=False, extra_damage=0, told=(), hurt=False, killed=False, logged=(Line(text=note),))
    )
    judge(app, roll)


def judge(app: App, roll: Roll) -> None:
    """Make this the roll on show, work out what comes of it, and put that in its place in the log."""
    setup = replace(app.view(Setup), roll=roll)
    app.set_view(setup)
    if is_current(app, setup):
        _work_out(app, setup)
    result = app.view(Setup).result
    text = " ".join(result.lines) if result else ""
    lines = (replace(setup.logged[0], roll=roll), *[Line(text=text)] * bool(text))
    log = app.store.one(Log)
    app.store.put(log.revised(setup.logged, lines) if setup.logged[0].roll else log.add(*lines))
    app.set_view(replace(app.view(Setup), logged=lines))
    app.announce(f"{roll.test.name}: {roll.total}. {roll.verdict} {text}".strip())


def tell(app: App, *lines: str) -> None:
    """Something that followed the roll: it shows under it and goes in the log."""
    setup, text = app.view(Setup), " ".join(lines)
    app.set_view(replace(setup, told=(*setup.told, text)))
    app.log(Line(text=text))
    app.announce(text)


def _work_out(app: App, setup: Setup) -> None:
    task, roll = setup.task or setup.strike, setup.roll
    if task is None or roll is None or setup.before is None:
        return
    sheet = Sheet(setup.before, app.catalogue)
    if setup.strike and setup.success is not False and (bar := setup.strike.of(sheet).bar):
        settled(app, bar)
    if task.judged and setup.success is None:
        result = Result(task.undecided(sheet))
    else:
        if task.judged and roll.success is None:
            roll = replace(roll, test=roll.test.against(roll.total + (not setup.ruled)))
        result = task.resolve(sheet, roll, app.dice)
    if task.friend:
        if setup.result is None and not _is_stored(app, task.friend.character):
            raise Refusal(f"{task.friend.character.name}'s sheet has changed meanwhile. Close this and start again.")
        friend = result.friend or task.friend.character
        result = result._replace(friend=friend)
        app.store.put(friend)
    app.store.put(result.character)
    app.set_view(replace(setup, result=result))

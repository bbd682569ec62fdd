"""A Test that the Narrator calls for, of one character or of several (pp. 60-64)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from vulcania.activities.planning import planned_for
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import Weather
from vulcania.catalogue.effects import Step
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.sheet import Sheet
from vulcania.core.skills import Skill
from vulcania.core.stored import Stored, write
from vulcania.dice.tests import Roll, Test
from vulcania.dice.variants import helped
from vulcania.engine.queries.wording import describe
from vulcania.engine.state.state import State

Subject = Literal[Skill, "evade"]


@dataclass(frozen=True, kw_only=True)
class Call(Stored):
    """A Test that the Narrator calls for.

    With no `skills` the Narrator picks one, and with no `difficulty` judges the total.
    """

    name: str = ""
    cause: str = ""
    """What its consequences are put down to, where that is not its name."""
    page: int | None = None
    note: str = ""
    skills: tuple[Subject, ...] = ()
    difficulty: int | None = None
    modifier: int = 0
    proficiency: str = ""
    knowledge: str = ""
    """Only those who have it are asked."""
    about: Topic | None = None
    """Switches on the toggles that list this topic."""
    weather: Weather = ""
    hidden: bool = False
    one_rolls: bool = False
    """The best placed character rolls for the party."""
    singled_out: bool = False
    """Nobody is asked until the Narrator says who."""
    inevitable: bool = False
    """Nobody rolls, and `failure` happens."""
    passed: str = ""
    failed: str = ""
    catastrophic: str = ""
    """What the Narrator tells after each of the three."""
    success: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()
    catastrophe: tuple[Step, ...] = ()
    """Replaces `failure`."""
    ruins: bool = False
    """A Catastrophic Failure also destroys one thing that the character has (p. 210)."""
    tiring: bool = False
    """A Failure leaves the character Fatigued, or Exhausted if they already were (p. 60)."""

    @property
    def written(self) -> Any:
        return write(self)


def test_for(
    call: Call, sheet: Sheet, skill: Subject | None = None, flipped: Collection[str] = (), table: State | None = None
) -> Test:
    """The character's Test for a call, with `skill`, or else the character's best of those allowed.

    A hidden Test leaves out what was carried over.
    """
    if call.hidden and sheet.character.next_test:
        sheet = Sheet(replace(sheet.character, next_test=0), sheet.catalogue, sheet.build)
    subjects: Sequence[Subject] = (skill,) if skill else call.skills or ("senses",)
    tests = (planned_for(sheet, each, call.about, call.weather, table) for each in subjects)
    test = max(tests, key=lambda each: each.bonus.value).against(call.difficulty)
    untrained = bool(call.proficiency) and not sheet.build.has("proficiencies", call.proficiency)
    return replace(test, bonus=test.bonus.flip(flipped), unproficient=untrained).plus("Modifier", call.modifier)


def best_placed(tests: Mapping[str, Test]) -> str:
    """Whose Test is the likeliest to succeed."""
    return max(tests, key=lambda id: (tests[id].chance or 0, not tests[id].unproficient, tests[id].bonus.value))


def together(tests: Mapping[str, Test]) -> dict[str, Test]:
    """One Test for a group: the best placed rolls and the rest help, if they have any Proficiency needed (p. 64)."""
    leader = best_placed(tests)
    return {leader: helped(tests[leader], sum(id != leader and not test.unproficient for id, test in tests.items()))}


def first_asked(call: Call, sheets: Sequence[Sheet], table: State | None = None) -> tuple[str, ...]:
    """The ids of those who would roll unless the Narrator says otherwise."""
    if call.singled_out and len(sheets) > 1:
        return ()
    awake = [each for each in sheets if each.awake]
    able = [each for each in awake if not call.knowledge or each.build.has("knowledges", call.knowledge)]
    if call.one_rolls and able:
        return (best_placed({each.character.id: test_for(call, each, table=table) for each in able}),)
    return tuple(each.character.id for each in able)


def consequences(call: Call, sheet: Sheet, roll: Roll | None) -> tuple[Step, ...]:
    """What befalls a character after their roll, or with none from something inevitable."""
    if roll and roll.success is not False:
        return call.success if roll.success else ()
    if call.tiring:
        tired = any(condition.id in ("fatigued", "exhausted") for condition in sheet.conditions)
        worse = (Step(do="cure", condition="fatigued"), Step(do="inflict", condition="exhausted"))
        return worse if tired else (Step(do="inflict", condition="fatigued"),)
    return call.catastrophe if roll and roll.catastrophic and call.catastrophe else call.failure


def first_ruined(sheet: Sheet) -> str:
    """The item that corrosion ruins.

    The id of their worn armor, which usually goes first (p. 210), or "" where the Narrator has to choose.
    """
    return next((owned.id for owned, entry in sheet.owned if entry is sheet.armor and owned.place == "worn"), "")


def in_words(steps: Sequence[Step], catalogue: Catalogue) -> str:
    """The steps as sentences, such as "1 damage. Prone."."""
    told = [step for step in steps if step.do != "cure"] or steps
    phrases = (describe(catalogue, step).removeprefix("The target: ") for step in told)
    return " ".join(phrase[0].upper() + phrase[1:] for phrase in phrases)


def telling(call: Call, roll: Roll) -> str:
    if roll.success is None:
        return ""
    return call.passed if roll.success else (roll.catastrophic and call.catastrophic) or call.failed

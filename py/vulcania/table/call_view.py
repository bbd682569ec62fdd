"""The Narrator's call as one character's player may know it: their own Test, and nothing of what is at stake."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from vulcania.activities.calls.calling import Calling, answering
from vulcania.core.stored import Stored
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.fight import SavedScene
from vulcania.engine.state.script import GearOffer
from vulcania.table.views import without_difficulty


@dataclass(frozen=True, kw_only=True)
class CalledTest(Stored):
    """`id` is that of the scene in which the character `who` answers. In a group, `test` is its leader's."""

    id: str
    who: str
    test: Test
    roll: Roll | None = None
    roll_key: str = ""
    offers: tuple[GearOffer, ...] = ()
    together: bool = False
    leads: bool = True
    """They are the one to roll."""
    helps: bool = False
    helpers: tuple[str, ...] = ()
    """The names of those who lend a hand."""


def called_test(
    calling: Calling, who: str, tests: Mapping[str, Test], scene: SavedScene, *, odds: bool
) -> CalledTest | None:
    """Give what is asked of a character, if anything. `tests` are those that each of the party would roll alone."""
    asked = calling.shown_to_players().asked if calling.announced else ()
    rolling = calling.rolling(tests) if asked else {}
    roller = next(iter(calling.rolls or rolling), "") if calling.together else who
    if who not in tests or roller not in rolling:
        return None
    test, roll = rolling[roller], calling.judged(roller)
    thrown = scene.script.thrown[0] if scene.script and scene.script.thrown and roller == who else None
    return CalledTest(
        id=answering(who).id,
        who=who,
        test=test if odds else replace(test, difficulty=None),
        roll=roll if odds or not roll else without_difficulty(roll),
        roll_key=thrown.key if thrown else "",
        offers=tuple(each for each in thrown.offers if not each.narrators) if thrown else (),
        together=calling.together,
        leads=roller == who,
        helps=who in asked,
        helpers=tuple(tests[id].who for id in asked if calling.together and id != roller and id in tests),
    )

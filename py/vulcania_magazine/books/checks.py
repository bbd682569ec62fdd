"""The Admin throws that stand in for the paperwork (pp. 43-45)."""

from typing import NamedTuple

from vulcania.core.names import plural
from vulcania.dice.dice import Dice
from vulcania_magazine.books.money import CREDITS, WHOLE, Currency
from vulcania_magazine.throws import throw

BONUS_FROM, MELTDOWN_AT = 3, -6
BONUS = 1_000 * WHOLE


class SkillCheck(NamedTuple):
    name: str
    time_per_pip: int
    time_unit: str
    verdicts: tuple[tuple[int, str], ...]
    """The least Effect that earns each, best first."""
    otherwise: str


CHECKS = {
    "books": SkillCheck(
        "Balance the books",
        1,
        "day",
        (
            (BONUS_FROM, "A good spell: double this quarter's dividend, or add {bonus} to this month's wages."),
            (0, "The ship keeps flying."),
            (MELTDOWN_AT + 1, "Cash runs short: salaries may be cut and dividends withheld."),
        ),
        "Meltdown: take a dangerous job or lose the ship.",
    ),
    "break-even": SkillCheck(
        "Break-even analysis",
        10,
        "minute",
        ((0, "The Narrator says how the ship stands and which work would pay."),),
        "The figures tell the Purser nothing.",
    ),
    "budgets": SkillCheck("Master budgets", 1, "hour", ((0, "All three are ready to file."),), "They do not add up."),
    "contract": SkillCheck("Draft the crew's contract", 1, "hour", ((0, "It is legally sound."),), "It is flawed."),
}


def attempt(check: SkillCheck, modifier: int, dice: Dice, currency: Currency = CREDITS) -> str:
    thrown = throw(dice, check.name, modifier)
    time = check.time_per_pip * dice.roll("The time it takes", 6)
    verdict = next((text for least, text in check.verdicts if thrown.effect >= least), check.otherwise)
    verdict = verdict.format(bonus=CREDITS.show(BONUS) if currency is CREDITS else "a bonus of your choice")
    return f"{verdict} ({check.name}: {thrown}; {plural(time, check.time_unit)}.)"

"""Tests: a d12 plus a total against a Difficulty, and the five ways that can go (pp. 59-63)."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal

from vulcania.core.bounds import Between
from vulcania.core.replacing import replace
from vulcania.core.skills import Skill
from vulcania.core.stored import Stored
from vulcania.dice.dice import Dice
from vulcania.dice.total import Total

Outcome = Literal["catastrophe", "failure", "failure-with-opportunity", "success", "success-with-opportunity"]
OUTCOME_NAMES: dict[Outcome, str] = {
    "catastrophe": "Catastrophic Failure",
    "failure": "Failure",
    "failure-with-opportunity": "Failure with Opportunity",
    "success": "Success",
    "success-with-opportunity": "Success with Opportunity",
}

# Table 6.1 (p. 196).
AVERAGE_DIE = 7
"""Between two players' combatants only one rolls: the other's Difficulty is their bonus plus this."""
LADDER = {
    "Trivial": 6, "Easy": 8, "Routine": 10, "Challenging": 12, "Hard": 14, "Extraordinary": 16, "Legendary": 18,
}  # fmt: skip
FACES = range(1, 13)
OPPORTUNITY_FROM = 11


@dataclass(frozen=True, kw_only=True)
class Test(Stored):
    """Everything about a roll but the die. Without a `difficulty`, the Narrator judges the total."""

    __test__ = False  # pytest would collect it by its name

    id: str = field(default="", compare=False)
    """What is rolled, where that is more than its `skill`: "dodge", "attack". `name` is only ever shown."""
    name: str
    who: str = ""
    skill: Skill | None = None
    bonus: Total = Total()
    difficulty: int | None = None
    unproficient: bool = False
    """Succeeds only on a natural 11 or 12 that also reaches the Difficulty (p. 75)."""
    needs_opportunity: bool = False
    """A plain Success achieves nothing, as with a second dose of a Mutagen (p. 171)."""
    catastrophe_up_to: int = 1
    foiled_by: str = ""
    """What makes it fail on any die, such as a hurricane (p. 218)."""
    ruled: bool | None = None
    """The Narrator's word on how it went, where no Difficulty is named."""

    def passes(self, die: int) -> bool | None:
        if self.foiled_by or die <= self.catastrophe_up_to or (self.unproficient and die < OPPORTUNITY_FROM):
            return False
        return self.ruled if self.difficulty is None else die + self.bonus.value >= self.difficulty

    @property
    def chance(self) -> Fraction | None:
        """The exact chance of success."""
        return None if self.difficulty is None else Fraction(sum(map(self._works, FACES)), 12)

    def _works(self, die: int) -> bool:
        return bool(self.passes(die)) and (die >= OPPORTUNITY_FROM or not self.needs_opportunity)

    def plus(self, name: str, value: int) -> "Test":
        return replace(self, bonus=self.bonus.plus(name, value)) if value else self

    def against(self, difficulty: int | None) -> "Test":
        return self if difficulty == self.difficulty else replace(self, difficulty=difficulty)

    @property
    def purpose(self) -> str:
        """What to tell whoever holds a real die."""
        return f"{self.who}: {self.name}" if self.who else self.name

    def roll(self, dice: Dice) -> "Roll":
        die = dice.roll(self.purpose)
        return Roll(test=replace(self, bonus=Total(terms=self.bonus.applied)), die=die)


@dataclass(frozen=True, kw_only=True)
class Roll(Stored):
    """A Test and its natural die. `fate` is what a Gear of Fate did to the result."""

    test: Test
    die: Annotated[int, Between(1, 12)]
    fate: Literal["upgraded", "negated", "worsened"] | None = None

    @property
    def total(self) -> int:
        return self.die + self.test.bonus.value

    @property
    def success(self) -> bool | None:
        """Whether the Test is passed. None while the Difficulty is unknown and could still decide."""
        return self.test.passes(self.die)

    @property
    def opportunity(self) -> bool:
        return self.fate == "upgraded" or (self.die >= OPPORTUNITY_FROM and self.fate is None)

    @property
    def catastrophic(self) -> bool:
        return self.die <= self.test.catastrophe_up_to or self.fate == "worsened"

    @property
    def outcome(self) -> Outcome | None:
        if self.catastrophic:
            return "catastrophe"
        if self.success is None:
            return None
        if self.success:
            return "success-with-opportunity" if self.opportunity else "success"
        return "failure-with-opportunity" if self.opportunity else "failure"

    @property
    def verdict(self) -> str:
        if self.outcome:
            return OUTCOME_NAMES[self.outcome]
        return "Opportunity" if self.opportunity else ""

    @property
    def arithmetic(self) -> str:
        """The sum in words, such as "Rolled 7 + 3 Stamina − 1 Handling = 9 against 10", or with nothing to add, "Rolled
        7".
        """
        counted = (term for term in self.test.bonus.applied if term.value)
        terms = "".join(f" {'+' if term.value > 0 else '−'} {abs(term.value)} {term.name}" for term in counted)
        against = "" if self.test.difficulty is None else f" against {self.test.difficulty}"
        foiled = f", foiled by the {self.test.foiled_by}" if self.test.foiled_by else ""
        return f"Rolled {self.die}{terms and f'{terms} = {self.total}'}{against}{foiled}"

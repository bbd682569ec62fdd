"""How the table sets a Test up, beyond what the rules and the sheet already say (pp. 59-62)."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.stored import Stored
from vulcania.dice.tests import Test
from vulcania.dice.variants import extended, helped


@dataclass(frozen=True, kw_only=True)
class RollSetup(Stored):
    """Every command carries one, for the first Test that it rolls."""

    difficulty: Annotated[int, Between(1, 99)] | None = None
    """In place of the one that the rules give. With neither, it is named after the roll."""
    modifier: Annotated[int, Between(-99, 99)] = 0
    flipped: tuple[str, ...] = ()
    """The toggles that are switched from how they start."""
    friends: Annotated[int, Between(0, 99)] = 0
    earlier_tests: Annotated[int, Between(0, 999)] = 0
    """Those already made in an Extended Test."""
    proficiency: str = ""
    """The one that the Test calls for."""
    ruled: bool | None = None
    """The Narrator's word on how it went, where the Difficulty is never named."""

    def applied_to(self, test: Test, *, trained: bool) -> Test:
        """Give the Test as it is set up. `trained` says that the roller has the `proficiency`."""
        test = replace(
            test,
            bonus=test.bonus.flip(self.flipped),
            difficulty=self.difficulty or test.difficulty,
            unproficient=test.unproficient or (bool(self.proficiency) and not trained),
            ruled=self.ruled,
        )
        return extended(helped(test.plus("Modifier", self.modifier), self.friends), self.earlier_tests)

    def flipping(self, toggle: str) -> "RollSetup":
        return replace(self, flipped=tuple(sorted({*self.flipped} ^ {toggle})))


AS_IT_IS = RollSetup()

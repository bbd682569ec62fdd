"""Where numbers come from: the app's die, or real ones read off the table."""

import secrets
from collections.abc import Iterable
from typing import Protocol


class Dice(Protocol):
    def roll(self, purpose: str, sides: int = 12) -> int:
        """One die. `purpose` tells whoever holds a real one what it is for: "Chana's Dodge"."""


class FairDice:
    """Rolls with the operating system's randomness: a memory snapshot would replay `random` at every launch."""

    def roll(self, purpose: str, sides: int = 12) -> int:
        return secrets.randbelow(sides) + 1


class DieNeeded(Exception):
    """Real dice ran out. Ask for this one, then run the same action again with one more number."""

    def __init__(self, purpose: str, sides: int) -> None:
        super().__init__(f"a d{sides} for {purpose}")
        self.purpose = purpose
        self.sides = sides


class RealDice:
    """Numbers already rolled, in order."""

    def __init__(self, numbers: Iterable[int] = ()) -> None:
        self._numbers = iter(numbers)

    def roll(self, purpose: str, sides: int = 12) -> int:
        number = next(self._numbers, None)
        if number is None:
            raise DieNeeded(purpose, sides)
        return number

"""Traveller's throw: two six-sided dice and a modifier (DM) against a target. The margin is the Effect."""

from typing import NamedTuple

from vulcania.dice.dice import Dice
from vulcania.dice.total import signed

AVERAGE = 8


class Throw(NamedTuple):
    dice: tuple[int, int]
    modifier: int
    target: int

    @property
    def total(self) -> int:
        return sum(self.dice) + self.modifier

    @property
    def effect(self) -> int:
        return self.total - self.target

    @property
    def succeeded(self) -> bool:
        return self.effect >= 0

    def __str__(self) -> str:
        modifier = f", DM {signed(self.modifier)}" if self.modifier else ""
        return f"{self.dice[0]} + {self.dice[1]}{modifier} against {self.target}, Effect {signed(self.effect)}"


def throw(dice: Dice, purpose: str, modifier: int = 0, target: int = AVERAGE) -> Throw:
    return Throw((dice.roll(f"{purpose}, first die", 6), dice.roll(f"{purpose}, second die", 6)), modifier, target)

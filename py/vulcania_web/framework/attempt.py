"""One go at an action."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from vulcania.dice.dice import Dice


@dataclass
class Attempt:
    """An action and the dice it has rolled. Stopped by a question, it runs again from the start on the same dice."""

    name: str
    arguments: Mapping[str, Any]
    source: Dice
    rolled: list[int] = field(default_factory=list)
    waived: bool = False
    used: int = 0
    undoable: bool = True

    def roll(self, purpose: str, sides: int = 12) -> int:
        if self.used == len(self.rolled):
            self.rolled.append(self.source.roll(purpose, sides))
        self.used += 1
        return self.rolled[self.used - 1]

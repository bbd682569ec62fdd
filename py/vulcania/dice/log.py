"""What happened, in lines for the table to read back."""

from dataclasses import dataclass
from typing import Literal

from vulcania.core.stored import Stored
from vulcania.dice.tests import Roll

Event = Literal[
    "roll", "gear", "outcome", "attack", "damage", "healing", "status", "condition", "effect", "power", "equipment",
    "move", "maneuver", "turn", "time", "roster", "setting", "activity", "override",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Line(Stored):
    """One thing that happened, in the Narrator's wording. Without an `event`, players are never shown it."""

    often_rewritten = True

    text: str = ""
    roll: Roll | None = None
    override: bool = False
    """The Narrator's word took the place of a rule."""
    event: Event | None = None
    who: str = ""
    """The id of the combatant that it concerns."""
    headline: str = ""
    """The start of `text`, where that should stand out."""
    told: str | None = None
    """The players' wording, where `text` gives away a number of the Narrator's. With "", they are told nothing."""


@dataclass(frozen=True, kw_only=True)
class Log(Stored):
    """This device's latest lines outside a fight, oldest first."""

    KEPT = 60

    id: str = "log"
    lines: tuple[Line, ...] = ()

    def add(self, *lines: Line) -> "Log":
        return Log(lines=(*self.lines, *lines)[-self.KEPT :], unknown=self.unknown)

    def revised(self, earlier: tuple[Line, ...], later: tuple[Line, ...]) -> "Log":
        """The log with the latest run of these lines rewritten, or the new ones added if it is gone."""
        for at in range(len(self.lines) - len(earlier), -1, -1):
            if self.lines[at : at + len(earlier)] == earlier:
                return Log(lines=self.lines[:at], unknown=self.unknown).add(*later, *self.lines[at + len(earlier) :])
        return self.add(*later)

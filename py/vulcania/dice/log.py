"""What happened, in lines for the table to read back."""

from dataclasses import dataclass

from vulcania.core.stored import Stored
from vulcania.dice.tests import Roll


@dataclass(frozen=True, kw_only=True)
class Line(Stored):
    """A line of a log. `override` marks the Narrator's word taking the place of a rule."""

    text: str = ""
    roll: Roll | None = None
    override: bool = False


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

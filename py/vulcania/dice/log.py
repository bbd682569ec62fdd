"""What happened, in lines for the table to read back."""

from dataclasses import dataclass

from vulcania.dice.tests import Roll
from vulcania.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Line(Stored):
    """`override` marks the Narrator's word taking the place of a rule."""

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

"""What a Narrator sets on a map besides its ground and walls: doors, traps, labels, starting places and fog."""

from dataclasses import dataclass
from typing import Literal

from vulcania.battlefield.grid import Square
from vulcania.battlefield.lines import Segment, segments_of, squares_touched
from vulcania.battlefield.patches import read_patch
from vulcania.core.bounds import require_range
from vulcania.core.stored import Stored

LONGEST_LABEL = 60

DoorState = Literal["closed", "open", "locked"]
TrapState = Literal["hidden", "found", "sprung", "spent"]


@dataclass(frozen=True, kw_only=True)
class Door(Stored):
    """A stretch of wall that opens (p. 208). Its `line` is two points, and also names it."""

    often_rewritten = True

    line: str
    state: DoorState = "closed"

    def __post_init__(self) -> None:
        if len(segments_of(self.line)) != 1:
            raise ValueError("should give a door as two different points")

    @property
    def segment(self) -> Segment:
        return segments_of(self.line)[0]

    @property
    def squares(self) -> tuple[Square, ...]:
        """Those from which it is within reach."""
        return squares_touched(self.segment)


@dataclass(frozen=True, kw_only=True)
class SetTrap(Stored):
    """One of the book's traps, with its trigger on a square (p. 209).

    It is `sprung` until the Narrator has called for its Test, and `spent` after that or once disarmed.
    """

    trap: str
    at: Square
    state: TrapState = "hidden"
    by: str = ""
    """Whoever set it off."""

    @property
    def armed(self) -> bool:
        return self.state in ("hidden", "found")


@dataclass(frozen=True, kw_only=True)
class Label(Stored):
    """Words on a square. A `secret` one is for the Narrator alone."""

    text: str
    at: Square
    secret: bool = False

    def __post_init__(self) -> None:
        require_range("text", len(self.text), 1, LONGEST_LABEL)


@dataclass(frozen=True, kw_only=True)
class Start(Stored):
    """Where someone of a side stands as a fight begins. An adversary who starts on a `hidden` one is hidden."""

    side: Literal["party", "foes"]
    at: Square
    hidden: bool = False


@dataclass(frozen=True, kw_only=True)
class Fog(Stored):
    """What the party knows of a map. Each set of squares is a patch, in hexadecimal."""

    seen: str = ""
    in_sight: str = ""
    """From where the party stands now."""
    revealed: str = ""
    """By the Narrator's hand, like `covered`. Both outweigh sight."""
    covered: str = ""
    eyes: tuple[str, ...] = ()
    """Those of the party who can see."""

    def __post_init__(self) -> None:
        for text in (self.seen, self.in_sight, self.revealed, self.covered):
            read_patch(text)

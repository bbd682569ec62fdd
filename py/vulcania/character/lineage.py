"""Who changed what in a character, so that copies on several devices can be merged. `merging` reads and writes it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vulcania.core.stored import Large, Stored


@dataclass(frozen=True, kw_only=True)
class Writer(Stored):
    """What one device has done to a character."""

    count: Large = 0
    """The number of its latest change. Each is numbered above all that the character had seen."""
    added: Mapping[str, Large] = field(default_factory=dict)
    """What it has added in all to each amount, less what it has taken."""


@dataclass(frozen=True, kw_only=True)
class Lineage(Stored):
    """A version vector, with a counter for each amount. A mark, such as "12abcde", is a change's number and writer."""

    root: str = ""
    """A fingerprint of the character before its first change. Copies with the same one can be merged."""
    start: Mapping[str, Large] = field(default_factory=dict)
    """The amounts at that time."""
    writers: Mapping[str, Writer] = field(default_factory=dict)
    doubled: Mapping[str, Large] = field(default_factory=dict)
    """How much of each amount was added on two devices, and counts once."""
    excused: Mapping[str, Large] = field(default_factory=dict)
    """How much of each amount was taken on two devices, and counts once."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """The change that set each other value. One that is not listed is as it was at the root."""
    aside: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """What was set, as JSON text by mark, where a merge shows something else. An empty text is withheld."""
    lines: str = ""
    """The mark of each line of the history, with spaces between, and each number as its step from the last."""

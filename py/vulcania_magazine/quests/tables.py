"""The article's tables and sample spirits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeVar

from vulcania.catalogue.book import book
from vulcania.core.stored import Stored

Region = Literal["border", "outer", "inner"]
Stance = Literal["friendly", "neutral", "hostile"]

INTENSITY_DICE: Mapping[Region, tuple[int, int]] = {"border": (3, 0), "outer": (3, 1), "inner": (4, 1)}
"""The sides of the die, and what is added (p. 31)."""

DIFFICULTIES = (
    *("Routine", "Simple", "Very easy", "Easy", "Medium"),
    *("Medium", "Tough", "Hard", "Very hard", "Extremely hard"),
)
REQUESTS = (
    "A physical task, such as an errand",
    "A physical sacrifice, such as drink, coin or blood",
    "A physical compulsion, such as a fast or a vow of silence",
    "A mental task, such as a riddle",
    "A mental sacrifice, such as giving up a Lore for a while",
    "A mental compulsion, such as a new fear",
    "A magical task, such as casting a spell",
    "A magical sacrifice, such as Magic Points or a spell",
    "A magical compulsion, such as shunning one kind of magic",
)
"""Rows 1 to 9 of the d10. A 10 is two more rolls (p. 30)."""


@dataclass(frozen=True, kw_only=True)
class TableRow(Stored):
    """A stretch of a d100 table."""

    table: str
    low: int
    high: int
    name: str


@dataclass(frozen=True, kw_only=True)
class Attitude(TableRow):
    influence: int


@dataclass(frozen=True, kw_only=True)
class SpiritEncounter(TableRow):
    leads_to: Region | None = None
    spirit: bool = True
    least_intensity: int = 0


@dataclass(frozen=True, kw_only=True)
class Spirit(Stored):
    """A stat card. The numbers are as printed, even where they depart from the article's own formulas."""

    id: str
    name: str
    kind: str
    page: int
    intensity: int | None = None
    stats: Mapping[str, str]
    skills: Mapping[str, int] = field(default_factory=dict)
    magic: str = ""
    note: str = ""


R = TypeVar("R", bound=TableRow)


def preload() -> None:
    attitudes("neutral")
    encounters("border")
    spirits()


def attitudes(stance: Stance) -> list[Attitude]:
    return [row for row in book("magazine/spirit_attitudes", Attitude) if row.table == stance]


def encounters(region: Region) -> list[SpiritEncounter]:
    return [row for row in book("magazine/spirit_encounters", SpiritEncounter) if row.table == region]


def spirits() -> tuple[Spirit, ...]:
    return book("magazine/spirits", Spirit)


def look_up(rows: Sequence[R], roll: int) -> R:
    return next(row for row in rows if row.low <= roll <= row.high)

"""Where a character comes from and what they have learned (chapters 1 to 3)."""

from dataclasses import dataclass
from typing import Annotated, Literal

from vulcania.catalogue.entry import Entry
from vulcania.core.bounds import Between
from vulcania.core.skills import Attribute, Rank, Skill


@dataclass(frozen=True, kw_only=True)
class Origin(Entry):
    """An Islenation. Its Skill point and Geographic Knowledge are grants."""

    attribute: Attribute
    traits: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Mutation(Entry):
    """One of the list on p. 13, or with `die` a row of Table 7.3."""

    die: Annotated[int, Between(1, 99)] | None = None
    rerolls: Annotated[int, Between(0, 9)] = 0
    """The row only calls for this many more rolls."""
    weapon: str = ""


@dataclass(frozen=True, kw_only=True)
class Mutilation(Entry):
    """A row of Table 4.4."""

    die: Annotated[int, Between(1, 99)]
    rerolls: Annotated[int, Between(0, 9)] = 0
    """The row only calls for this many more rolls."""


@dataclass(frozen=True, kw_only=True)
class PastExperience(Entry):
    """What a character did before adventuring.

    Its Skill points, Arts and equipment are grants. A regional one names its `origin`.
    """

    money: Annotated[int, Between(0, 100_000_000)]
    origin: str = ""


@dataclass(frozen=True, kw_only=True)
class Vice(Entry):
    personalities: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Knowledge(Entry):
    field: Literal["geographic", "biome", "academic"]


@dataclass(frozen=True, kw_only=True)
class Proficiency(Entry):
    """An advanced use of `skill` (p. 71)."""

    skill: Skill


@dataclass(frozen=True, kw_only=True)
class Art(Entry):
    """A professional or combat Art.

    `requires` lists Arts; `knowledge` and `gender` are the regional schools' further demands.
    """

    type: Literal["professional", "combat"]
    school: str
    price: Annotated[int, Between(0, 100_000_000)]
    requires: tuple[str, ...] = ()
    rank: Rank = "newbie"
    knowledge: str = ""
    gender: str = ""
    weapon: str = ""
    """A profile that it lets the holder attack with, owning nothing."""

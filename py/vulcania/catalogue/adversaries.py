"""Stat blocks (chapter 8). A number that the book omits is None."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from vulcania.catalogue.effects import Area
from vulcania.catalogue.entry import Entry
from vulcania.core.bounds import Between
from vulcania.core.names import fold
from vulcania.core.skills import Rank, Skill
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Attack(Stored):
    """An adversary's attack.

    `difficulty` is what a character's Dodge or Evade must reach. `weapon` is the chapter 5 entry, if any.
    """

    id: str
    name: str
    difficulty: Annotated[int, Between(0, 9_999)] | None
    ranged: bool = False
    range: Annotated[int, Between(0, 9_999)] | None = None
    area: Area | None = None
    piercing: bool = False
    weapon: str = ""
    fixed_damage: Annotated[int, Between(0, 9_999)] | None = None
    delivers: tuple[str, ...] = ()
    """Items, one chosen for each attack: its area and steps apply in place of a damage bar (bombs, p. 165)."""


@dataclass(frozen=True, kw_only=True)
class Ability(Entry):
    """A Training (p. 297) or a creature's special ability (pp. 349-351), shared by the blocks that list it."""

    type: Literal["training", "creature"]


@dataclass(frozen=True, kw_only=True)
class Adversary(Entry):
    """One block. The same adversary at another Rank is another entry of the same `series`."""

    series: str = ""
    """Shared by one adversary's blocks at its several Ranks. Left out, it is made from the name."""
    type: Literal["enemy", "creature", "drone", "vehicle"] = "enemy"
    """A vehicle is only a target: it has no turns or conditions, and nobody is in melee with it (p. 181)."""
    rank: Rank | None = None
    role: Literal["add", "antagonist", "villain"] | None = None
    size: Literal["small", "medium", "large", "enormous", "colossal"] | None = None
    difficulty: Annotated[int, Between(-99, 999)] | None = None
    initiative: Annotated[int, Between(-99, 999)] | None = None
    dodge: Annotated[int, Between(-99, 999)] | None = None
    evade: Annotated[int, Between(-99, 999)] | None = None
    movement: Annotated[int, Between(-99, 999)] | None = None
    wounds: Annotated[int, Between(1, 999)] | None = None
    damage_reduction: Annotated[int, Between(-99, 999)] = 0
    skills: Mapping[Skill, Annotated[int, Between(-99, 999)]] = field(default_factory=dict)
    phi_bonus: Mapping[Skill, Annotated[int, Between(-99, 99)]] = field(default_factory=dict)
    """Added to a controlling Markonist's Discipline (p. 349)."""
    abilities: tuple[str, ...] = ()
    """Those it has unchanged. Its own version of one, such as Fear at a given Difficulty, is among its features."""
    equipment: tuple[str, ...] = ()
    """Ids; a repeated id is two. It can use their Actions, but their modifiers are already in its numbers (p. 297)."""
    money: Annotated[int, Between(0, 100_000_000)] | None = None
    attacks: tuple[Attack, ...] = ()
    companions: tuple[str, ...] = ()
    """The blocks that a step's "companion" stands for, when they are in the fight."""
    spoiler: bool = False
    """Belongs to the adventure, so only the Narrator's area shows it."""

    @property
    def family(self) -> str:
        """What it shares with its blocks at other Ranks."""
        return self.series or fold(self.name)

    def is_version_of(self, other: "Adversary") -> bool:
        """Whether both are the same adversary, each at some Rank."""
        ranked = self.rank is not None and other.rank is not None
        return ranked and self.family == other.family


@dataclass(frozen=True, kw_only=True)
class Group(Stored):
    adversary: str
    count: Annotated[int, Between(1, 200)] = 1


@dataclass(frozen=True, kw_only=True)
class Encounter(Entry):
    """Who stands against the party. The book's are on pp. 346-349; a Narrator's own are saved as records."""

    rank: Rank | None = None
    """Without one, each group is fought at the party's Rank, or the nearest that its adversary has."""
    groups: tuple[Group, ...] = ()
    names: Mapping[str, str] = field(default_factory=dict)
    """What its adversaries are called here, by their `series`."""
    characters: tuple[str, ...] = ()
    """The ids of those who fight it, where that is not the whole party."""
    copy_of: str = ""
    """The id of the ready-made encounter that a Narrator's own started from."""
    map: str = ""
    """The id of the prepared map that it is fought on."""

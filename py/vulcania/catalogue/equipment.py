"""Things to own (chapter 5). Weapons, armors and items share one space of ids."""

from dataclasses import dataclass
from typing import Annotated, Literal

from vulcania.catalogue.effects import Area, Response
from vulcania.catalogue.entry import Entry
from vulcania.core.bounds import Between
from vulcania.core.skills import Skill

Size = Literal["small", "medium", "large"]
Family = Literal[
    "unarmed", "axe", "knife", "sword", "club", "flexible", "thrown", "bow", "firearm", "tormentum", "alchem", "markon"
]
Category = Literal[
    "shield", "ammunition", "array", "gizmo", "remote", "graft", "bomb", "kit", "spare-bit", "mutagen", "toxin",
    "poison", "drug", "remedy", "vial", "mount", "vehicle", "goods", "service",
]  # fmt: skip


@dataclass(frozen=True, kw_only=True)
class Equipment(Entry):
    """Anything that can be owned. Without a `price` it is not for sale."""

    price: Annotated[int, Between(0, 100_000_000)] | None = None
    complexity: Annotated[int, Between(0, 999)] | None = None


@dataclass(frozen=True, kw_only=True)
class Weapon(Equipment):
    """A weapon of chapter 5.

    `range` is a melee weapon's reach where it passes 1. `form` is what the combat schools take it for.
    """

    family: Family
    skill: Skill
    ranged: bool = False
    size: Size | None = None
    form: Literal["sword", "pistol", "rifle", "thrown", "graft", "ammunition"] | None = None
    handling: Annotated[int, Between(-99, 99)] = 0
    defense: Annotated[int, Between(-99, 99)] = 0
    piercing: bool = False
    range: Annotated[int, Between(0, 9_999)] | None = None
    area: Area | None = None
    shots: Annotated[int, Between(0, 9_999)] | None = None
    reload: Literal["maneuver", "round", "two-rounds"] | None = None
    proficiency: str = ""
    two_handed: bool = False
    fixed_damage: Annotated[int, Between(0, 9_999)] | None = None
    """Dealt by every hit, whatever the die."""
    in_melee: str = ""
    """The profile that a ranged weapon uses in melee."""


@dataclass(frozen=True, kw_only=True)
class Armor(Equipment):
    damage_reduction: Annotated[int, Between(-99, 99)] = 0
    encumbrance: Annotated[int, Between(-99, 99)] = 0


@dataclass(frozen=True, kw_only=True)
class Item(Equipment):
    """Equipment that is neither weapon nor armor.

    A shield works in a hand, a `worn` item when worn, an Array or a graft when fitted, the rest when carried.
    """

    category: Category
    worn: bool = False
    consumed: bool = False
    """Using its action uses one up."""
    defense: Annotated[int, Between(-99, 999)] = 0
    toxicity: Annotated[int, Between(-99, 999)] | None = None
    airborne: bool = False
    """A poison that is breathed, which the rule "filters-air" keeps out."""
    recharge_seconds: Annotated[int, Between(0, 1_000_000)] | None = None
    grade: Literal["simple", "complex", "superior"] | None = None
    upgrades: tuple[str, ...] = ()
    """A graft is fitted over one of these, whose effects go on; only its weapon is replaced."""
    weapon: str = ""
    """The profile that a graft attacks with."""
    contains: tuple[str, ...] = ()
    area: Area | None = None
    """A gun that fires this round attacks this area, and reads the damage bar filed under the round's id."""
    link: Literal["mind", "analysis"] | None = None
    """The score that a remote's range is measured in: see the rule "linked"."""
    wounds: Annotated[int, Between(-99, 999)] | None = None
    movement: Annotated[int, Between(-99, 999)] | None = None
    """With `wounds`, a drone's own scores before its grafts."""
    mends: str = ""
    """The mutilation whose effects stop while this is worn."""
    same_dose_as: str = ""
    """The Mutagen that it counts as for the second-dose rule."""
    highest_price: Annotated[int, Between(0, 100_000_000)] | None = None
    difficulty: Annotated[int, Between(-99, 999)] | None = None
    speed: Annotated[int, Between(0, 9_999)] | None = None
    hull: Annotated[int, Between(0, 999)] | None = None
    damage_reduction: Annotated[int, Between(-99, 999)] = 0

    @property
    def repair_minutes(self) -> int:
        """The minutes that it takes to repair itself.

        Not 0 for a swarm: a remote that answers a blow by stopping for a time (p. 163).
        """
        effects = self.effects() if self.category == "remote" else ()
        struck = (effect for effect in effects if isinstance(effect, Response) and effect.on == "struck")
        return max((step.minutes for response in struck for step in response.steps), default=0)


@dataclass(frozen=True, kw_only=True)
class Bar(Entry):
    """A damage bar as a table's own book prints it: the damage for each natural die from 1 to 12 (p. 130).

    Its id is the weapon's, or "adversary/attack".
    """

    damage: tuple[int, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.damage) != 12 or not all(1 <= cell <= 4 for cell in self.damage):
            raise ValueError("should give twelve damages, each from 1 to 4")

"""Things to own (chapter 5). Weapons, armors and items share one space of ids."""

from dataclasses import dataclass
from typing import Literal

from vulcania.catalogue.effects import Area, Response
from vulcania.catalogue.entry import Entry
from vulcania.core.skills import Skill
from vulcania.core.stored import Large, require_range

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
    """Without a `price` it is not for sale."""

    price: Large | None = None
    complexity: int | None = None

    def __post_init__(self) -> None:
        require_range("price", self.price, 0, 100_000_000)
        require_range("complexity", self.complexity, 0, 999)


@dataclass(frozen=True, kw_only=True)
class Weapon(Equipment):
    """`range` is a melee weapon's reach where it passes 1. `form` is what the combat schools take it for."""

    family: Family
    skill: Skill
    ranged: bool = False
    size: Size | None = None
    form: Literal["sword", "pistol", "rifle", "thrown", "graft", "ammunition"] | None = None
    handling: int = 0
    defense: int = 0
    piercing: bool = False
    range: int | None = None
    area: Area | None = None
    shots: int | None = None
    reload: Literal["maneuver", "round", "two-rounds"] | None = None
    proficiency: str = ""
    two_handed: bool = False
    fixed_damage: int | None = None
    """Dealt by every hit, whatever the die."""
    in_melee: str = ""
    """The profile that a ranged weapon uses in melee."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("handling", self.handling, -99, 99)
        require_range("defense", self.defense, -99, 99)
        require_range("range", self.range, 0, 9_999)
        require_range("shots", self.shots, 0, 9_999)
        require_range("fixed_damage", self.fixed_damage, 0, 9_999)


@dataclass(frozen=True, kw_only=True)
class Armor(Equipment):
    damage_reduction: int = 0
    encumbrance: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("damage_reduction", self.damage_reduction, -99, 99)
        require_range("encumbrance", self.encumbrance, -99, 99)


@dataclass(frozen=True, kw_only=True)
class Item(Equipment):
    """A shield works in a hand, a `worn` item when worn, an Array or a graft when fitted, the rest when carried."""

    category: Category
    worn: bool = False
    consumed: bool = False
    """Using its action uses one up."""
    defense: int = 0
    toxicity: int | None = None
    recharge_seconds: int | None = None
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
    wounds: int | None = None
    movement: int | None = None
    """With `wounds`, a drone's own scores before its grafts."""
    mends: str = ""
    """The mutilation whose effects stop while this is worn."""
    same_dose_as: str = ""
    """The Mutagen that it counts as for the second-dose rule."""
    highest_price: Large | None = None
    difficulty: int | None = None
    speed: int | None = None
    hull: int | None = None
    damage_reduction: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("defense", self.defense, -99, 999)
        require_range("toxicity", self.toxicity, -99, 999)
        require_range("wounds", self.wounds, -99, 999)
        require_range("movement", self.movement, -99, 999)
        require_range("difficulty", self.difficulty, -99, 999)
        require_range("damage_reduction", self.damage_reduction, -99, 999)
        require_range("recharge_seconds", self.recharge_seconds, 0, 1_000_000)
        require_range("highest_price", self.highest_price, 0, 100_000_000)
        require_range("speed", self.speed, 0, 9_999)
        require_range("hull", self.hull, 0, 999)

    @property
    def repair_minutes(self) -> int:
        """Not 0 for a swarm: a remote that answers a blow by stopping for a time (p. 163)."""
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
        if len(self.damage) != 12 or not all(1 <= cell <= 4 for cell in self.damage):
            raise ValueError("should give twelve damages, each from 1 to 4")

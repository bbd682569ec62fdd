"""What is stored about a character: choices and current state, never a number that can be derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from vulcania.catalogue.pack import Entries
from vulcania.character.lineage import Lineage
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Attribute, Skill
from vulcania.core.stored import Large, Stored

Place = Literal["carried", "worn", "main-hand", "off-hand", "both-hands"]
HANDS: tuple[Place, ...] = ("main-hand", "off-hand", "both-hands")
Until = Literal["removed", "source-is-out", "source-is-far", "source-turns", "surfacing", "off-the-zone"]
Number = Literal[Attribute, Skill]

MOST_WOUNDS = 99
MOST_MONEY = 1_000_000_000


@dataclass(frozen=True, kw_only=True)
class Possession(Stored):
    """A thing owned, or a stack of like things. `item` is a weapon, armor or item of the catalogue."""

    often_rewritten = True

    id: str = field(default_factory=new_id)
    item: str
    quantity: Annotated[int, Between(1, 9_999)] = 1
    place: Place = "carried"
    fitted_to: str = ""
    """The possession that this Array or graft is fitted to."""
    shots_fired: Annotated[int, Between(0, 9_999)] = 0
    """Since the last reload. For thrown weapons, how many of the stack have not been picked up."""
    loaded: str = ""
    """The special round or Bomb that it fires next, as an item id."""
    doses: tuple[str, ...] = ()
    """Those of the character's stock that are loaded in its injectors, as item ids."""
    jammed: bool = False
    broken: bool = False
    recharging: Annotated[int, Between(0, 1_000_000)] = 0
    """Seconds until a gizmo is back to pressure."""
    kicked: bool = False
    """It was forced back to pressure, which cannot be done again before a full cycle (p. 87)."""
    name: str = ""
    """What its owner calls it."""
    weight: Annotated[int, Between(0, 1_000_000)] = 0
    """Of each one, as the player entered it: the book gives no weights."""
    wounds_lost: Annotated[int, Between(0, 999)] = 0
    """A drone's."""


@dataclass(frozen=True, kw_only=True)
class Animal(Stored):
    """A creature of chapter 8 that a Phi Markonist has trained (p. 90)."""

    id: str = field(default_factory=new_id)
    creature: str
    name: str = ""
    wounds: Annotated[int, Between(1, 999)] | None = None
    """The Narrator's figure, where the block has none."""
    wounds_lost: Annotated[int, Between(0, 999)] = 0


@dataclass(frozen=True, kw_only=True)
class ActiveCondition(Stored):
    """A condition that someone has. With no `rounds`, `minutes` or `until`, it stays until removed.

    Its `rounds` count the sufferer's turns or, with "source-turns", the source's.
    """

    condition: str
    rounds: Annotated[int, Between(0, 9_999)] | None = None
    minutes: Annotated[int, Between(0, 1_000_000)] | None = None
    source: str = ""
    """The combatant who inflicted it, in the fight under way."""
    until: Until | None = None
    within: int = 0
    difficulty: int | None = None
    level: int = 1

    @property
    def id(self) -> str:
        """Nobody has one condition twice."""
        return self.condition


@dataclass(frozen=True, kw_only=True)
class Event(Stored):
    """A line in the history of growth and spending. `money` is what it brought in, or less than 0 what it cost."""

    often_rewritten = True

    date: str = ""
    text: str
    money: Large = 0


@dataclass(frozen=True, kw_only=True)
class JournalEntry(Stored):
    """What the player wrote on a day, or a `handout` that they were given, under its id."""

    often_rewritten = True

    id: str = field(default_factory=new_id)
    date: str = ""
    name: str = ""
    text: str = ""
    picture: str = ""
    handout: bool = False


@dataclass(frozen=True, kw_only=True)
class Character(Stored):
    id: str = field(default_factory=new_id)
    name: str
    origin: str
    trait: str
    past_experience: str
    attribute_points: Mapping[Attribute, Annotated[int, Between(0, 6)]] = field(default_factory=dict)
    """The six points of p. 19."""
    skill_points: Mapping[Skill, Annotated[int, Between(0, 99)]] = field(default_factory=dict)
    """The six points of p. 42."""
    growth: Mapping[Skill, Annotated[int, Between(0, 99)]] = field(default_factory=dict)
    """Growth Points spent since."""
    growth_points: Annotated[int, Between(0, 999)] = 0
    """Growth Points not spent yet."""
    corrections: Mapping[Number, Annotated[int, Between(-9, 0)]] = field(default_factory=dict)
    """How far a paper sheet's Attributes and Skill Bonuses fall short of what the other fields give."""
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """What was picked for each grant that offers a choice, under "entry id/grant id"."""
    arts: tuple[str, ...] = ()
    """All of them, including those that the Past Experience gave."""
    learned: tuple[str, ...] = ()
    """Those of them that were learned since, which stay if the Past Experience is changed."""
    mutations: tuple[str, ...] = ()
    """Those gained in play. One from the trait is among the choices."""
    mutilations: tuple[str, ...] = ()
    equipment: tuple[Possession, ...] = ()
    animals: tuple[Animal, ...] = ()
    money: Annotated[int, Between(0, MOST_MONEY)] = 0
    history: tuple[Event, ...] = ()
    """Oldest first."""

    personality: str = ""
    vice: str = ""
    gender: str = ""
    appearance: str = ""
    story: str = ""
    notes: str = ""
    journal: tuple[JournalEntry, ...] = ()
    """Oldest first."""
    portrait: str = ""
    """The id of a picture, which is stored apart because of its size."""

    wounds_lost: Annotated[int, Between(-MOST_WOUNDS, MOST_WOUNDS)] = 0
    non_lethal: Annotated[int, Between(0, 99)] = 0
    stable: bool = False
    """At 0 Wounds and out of danger (p. 121)."""
    dead: bool = False
    luck_tested: bool = False
    """They have made the one Luck Test of someone Dying (p. 120)."""
    rounds_dying: Annotated[int, Between(0, 9_999)] = 0
    days_untreated: Annotated[int, Between(0, 9_999)] = 0
    """Days spent Gravely Wounded with no medical care (p. 121)."""
    short_nights: Annotated[int, Between(0, 99)] = 0
    """Nights running on which a remedy has made up for lost sleep (p. 178)."""
    recent_doses: Mapping[str, Annotated[int, Between(0, 1_000_000)]] = field(default_factory=dict)
    """For each Mutagen taken lately, the minutes until another dose is safe (p. 171)."""
    dose_gaps: Mapping[str, Annotated[int, Between(0, 60)]] = field(default_factory=dict)
    """The minutes between the last two doses of each Mutagen, where they fell within an hour."""
    drug_doses: Mapping[str, Annotated[int, Between(0, 9_999)]] = field(default_factory=dict)
    """How many times each drug has been taken."""
    addictions: tuple[str, ...] = ()
    conditions: tuple[ActiveCondition, ...] = ()
    gears_spent: Annotated[int, Between(-99, 99)] = 0
    """Gears of Fate spent this session, less those gained."""
    next_test: Annotated[int, Between(-99, 99)] = 0
    """The bonus or penalty carried to the next Test (p. 63)."""
    next_round: Annotated[int, Between(-100, 100)] = 0
    """A bonus that joins it when the next round begins (p. 94)."""
    used: tuple[str, ...] = ()
    """Keys of the once-a-day and once-a-session features that are used up."""

    homebrew: Entries = Entries()
    """Copies of the entries in use that are not the book's, so the character is whole on any device."""
    lineage: Lineage = field(default=Lineage(), compare=False, repr=False)
    """Who changed what. Rules pass it on untouched, and it is brought up to date when the character is saved."""

    def possession(self, id: str) -> Possession:
        for possession in self.equipment:
            if possession.id == id:
                return possession
        raise Refusal(f"{self.name} no longer has that.")

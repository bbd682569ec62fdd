"""What a feature of an Art, trait, item, condition or adversary does."""

from dataclasses import dataclass
from typing import Annotated, Literal

from vulcania.catalogue.vocabulary import Cost, Fact, Rule, Selector, StepKind, Topic, Trigger, Who, ZoneKind
from vulcania.core.bounds import Between
from vulcania.core.skills import Skill
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class Area(Stored):
    """The shape that an effect covers.

    A square is `size` by `size`; the others run `size` cubitus from their source.
    """

    shape: Literal["square", "cone", "line", "radius"]
    size: Annotated[int, Between(1, 100)]


@dataclass(frozen=True, kw_only=True)
class Step(Stored):
    """One thing that happens. `StepKind` says which of the other fields each one reads."""

    do: StepKind
    who: Who = "target"
    amount: Annotated[int, Between(-100, 100)] = 0
    condition: str = ""
    rounds: Annotated[int, Between(0, 999)] = 0
    minutes: Annotated[int, Between(0, 100_000)] = 0
    within: Annotated[int, Between(0, 9_999)] = 0
    piercing: bool = False
    using: Literal["same", "melee", "ranged", "off-hand", "firearm"] = "same"
    """With "firearm", an "attack" is with any loaded one that the holder carries, which is drawn for free."""
    zone: ZoneKind | None = None
    """On an "inflict", "gas" spares whoever breathes through a filter."""
    by: Literal["self", "ally", "companion"] = "self"
    """Who carries out an "attack" or an "engage"."""
    attack: str = ""
    """One of a stat block's attacks, in place of `using`."""
    charging: bool = False
    """The "attack" ends a charge, and so has Combat Advantage."""
    category: str = ""
    """The only sort of item that a "steal" takes."""
    area: Area | None = None
    """What "area" or a zone covers, where no weapon or action gives it. With `within`, an "area" falls on the holder
    if the target is farther than that."""
    until: Literal["removed", "source-is-out", "source-is-far"] | None = None
    """Replaces an inflicted condition's time. The last two end when the holder is out or the fight is over, and
    "source-is-far" also once the sufferer is more than `within` from the holder."""
    difficulty: Annotated[int, Between(0, 999)] | None = None
    """For the Tests of an inflicted condition that give none; without it, the inflicter's own Difficulty."""
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Modifier(Stored):
    """Adds `value`, once, to whatever matches any of `to`.

    With `ask`, a phrase such as "climbing", it is a toggle. A toggle on a Skill is offered on that Skill's plain
    Tests; to reach an attack, Dodge, Evade or Initiative it has to name them.
    """

    kind: Literal["modifier"] = "modifier"
    to: tuple[Selector, ...]
    value: Annotated[int, Between(-100_000, 100_000)]
    when: tuple[Fact, ...] = ()
    ask: str = ""
    topics: tuple[Topic, ...] = ()
    """The toggle starts switched on for a Test that is about one of these."""
    usually: bool = False
    """The toggle starts switched on."""

    def __post_init__(self) -> None:
        if "wounds" in self.to and abs(self.value) > 99:
            raise ValueError("should change Wounds by at most 99")


@dataclass(frozen=True, kw_only=True)
class Score(Stored):
    """A lasting change to a Skill score that is no Skill Bonus: a prosthesis, a mutilation."""

    kind: Literal["score"] = "score"
    skill: Skill
    value: Annotated[int, Between(-99, 99)]


@dataclass(frozen=True, kw_only=True)
class Grant(Stored):
    """Gives everything in `options`, or with `pick` lets the player choose that many. A repeated id gives two.

    "skill-points" options are Skills; the rest are ids of that kind. A choice needs an `id`, unique in its entry.
    """

    kind: Literal["grant"] = "grant"
    of: Literal["skill-points", "knowledges", "proficiencies", "mutations", "arts", "equipment"]
    options: tuple[str, ...]
    pick: Annotated[int, Between(0, 99)] = 0
    id: str = ""


@dataclass(frozen=True, kw_only=True)
class Immunity(Stored):
    kind: Literal["immunity"] = "immunity"
    conditions: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Exemption(Stored):
    """One of the game's rules works differently for the holder."""

    kind: Literal["rule"] = "rule"
    rule: Rule
    attack: str = ""
    """Only for this one of a stat block's attacks."""
    amount: Annotated[int, Between(-9_999, 9_999)] = 0
    when: tuple[Fact, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Opportunity(Stored):
    """A way to spend a natural 11 or 12. A weapon's own applies to rolls with that weapon."""

    kind: Literal["opportunity"] = "opportunity"
    triggers: tuple[Trigger, ...]
    attack: str = ""
    """Only after this one of a stat block's attacks."""
    steps: tuple[Step, ...]
    when: tuple[Fact, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Check(Stored):
    """The Test an action calls for: against `difficulty` plus `plus`, or against the target's `against` score.

    An adversary never rolls: its target rolls `against`, at `difficulty` or else the adversary's own `skill`.
    """

    skill: Skill
    difficulty: Annotated[int, Between(0, 999)] | None = None
    against: Literal[Skill, "dodge", "evade", "attack"] | None = None
    """With "attack" it stands in for the Dodge against a blow, at that attack's Difficulty."""
    plus: Literal["own-wounds-lost", "target-wounds-lost", "targets", "complexity", "complexity-and-damage"] | None = (
        None
    )
    """The last adds the damage of Table 2.17."""
    things: tuple[Literal["bomb", "mutagen", "toxin", "gizmo"], ...] = ()
    """The kinds of item whose Complexity it can be rolled against."""
    about: Topic | None = None
    """The toggles that list this topic start switched on."""
    proficiency: str = ""
    """It is an advanced use of the Skill (p. 75)."""
    no_gears: bool = False


@dataclass(frozen=True, kw_only=True)
class Action(Stored):
    """Something to tap. `steps` happen on a Success, or at once if there is no `test`."""

    kind: Literal["action"] = "action"
    cost: Cost = "action"
    test: Check | None = None
    steps: tuple[Step, ...] = ()
    opportunity: tuple[Step, ...] = ()
    failure: tuple[Step, ...] = ()
    catastrophe: tuple[Step, ...] = ()
    gear: bool = False
    """Costs a Gear of Fate."""
    once_per: Literal["round", "fight", "target", "day", "session"] | None = None
    range: Annotated[int, Between(0, 9_999)] | None = None
    targets: Annotated[int, Between(1, 200)] = 1
    """The `test` and the steps are repeated for up to this many targets."""
    area: Area | None = None
    when: tuple[Fact, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Response(Stored):
    """Happens unasked at a moment of a fight. With a `test`, whoever it falls on rolls to avoid the steps."""

    kind: Literal["response"] = "response"
    on: Literal[
        "kill", "hit", "struck", "struck-in-melee", "turn-start", "fight-start", "death", "expiry",
        "onset", "hurt", "harmed-by-enemy", "companion-death", "first-near",
    ]  # fmt: skip
    """A condition's "onset" is the moment it is inflicted. "hurt" is losing a Wound, which "struck" need not be.
    "harmed-by-enemy" is any damage above 0 from an enemy, who is the target, even if it is non-lethal.
    "first-near" falls on each enemy, as the target, the first time in a fight that they are within the steps' `within`
    of the holder."""
    steps: tuple[Step, ...]
    passed: tuple[Step, ...] = ()
    """What happens instead when the `test` is passed."""
    test: Check | None = None
    when: tuple[Fact, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Reminder(Stored):
    """The feature is purely narrative: its summary is all there is."""

    kind: Literal["reminder"] = "reminder"


Effect = Modifier | Score | Grant | Immunity | Exemption | Opportunity | Action | Response | Reminder


@dataclass(frozen=True, kw_only=True)
class Feature(Stored):
    """A named paragraph of an entry."""

    id: str = ""
    """Unique in its entry, which gives it one if it has none. Saved games refer to it, so it never changes."""
    name: str
    summary: str = ""
    effects: tuple[Effect, ...] = ()

"""What is saved of the latest command, so that it can be played again: its dice, questions and offers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from vulcania.core.bounds import Between, require_range
from vulcania.core.edits import Edit
from vulcania.core.stored import Stored
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Total

MOST_SIDES = 200
"""A die may have to pick one of all the combatants."""
MOST_COMMANDS = 40
"""In one script. Past that, a Gear of Fate is no longer on offer."""
TOLD = "told"
"""The key of the option that leaves an outcome to the Narrator's words."""


@dataclass(frozen=True, kw_only=True)
class Option(Stored):
    """A `rare` one is shown only on request."""

    key: str
    label: str
    detail: str = ""
    rare: bool = False


@dataclass(frozen=True, kw_only=True)
class Ask(Stored):
    """A choice that `who` must make, or without `who` the Narrator. With `many`, the answer is spaced keys."""

    about: Literal[
        "reaction",
        "roll",
        "die",
        "number",
        "opportunity",
        "catastrophe",
        "whom",
        "dose",
        "toxin",
        "weapon",
        "condition",
    ]
    prompt: str
    options: tuple[Option, ...] = ()
    default: str = ""
    who: str = ""
    many: bool = False
    detail: str = ""
    concerns: str = ""
    """The combatant whose roll, attack or number it is about."""
    between: tuple[int, int] | None = None
    """The least and the most, where a number is an answer."""
    test: Test | None = None
    """What is to be rolled."""
    number: str = ""
    """The number of a stat block that the book omits."""

    @property
    def unanswered(self) -> str:
        """The answer of someone who goes on without choosing: an Opportunity is then left to the telling."""
        return TOLD if self.accepts(TOLD) else self.default

    def accepts(self, answer: str) -> bool:
        if self.between and answer.isdecimal() and len(answer) < 4:
            return self.between[0] <= int(answer) <= self.between[1]
        return set(answer.split() if self.many else [answer]) <= {option.key for option in self.options}


@dataclass(frozen=True, kw_only=True)
class GearOffer(Stored):
    """One way to spend a Gear of Fate on a roll: the roller's, or else the Narrator's (pp. 64-65)."""

    key: str
    label: str
    narrators: bool = False


@dataclass(frozen=True, kw_only=True)
class RecordedRoll(Stored):
    """A roll of the latest command, with what a Gear of Fate could still do to it."""

    key: str
    who: str = ""
    """The character whose Gears can be spent on it."""
    roll: Roll
    offers: tuple[GearOffer, ...] = ()

    def owner_of(self, offer: GearOffer) -> str:
        """Who may take this offer: the character, or "" for the Narrator."""
        return "" if offer.narrators else self.who


@dataclass(frozen=True, kw_only=True)
class Dealt(Stored):
    """What a hit does to a foe on paper, before its Damage Reduction: for the Narrator to write down."""

    damage: Total
    bar: tuple[int, ...] = ()
    """The damage bar that was read at `cell`, if there was one."""
    bar_id: str = ""
    house_bar: bool = False
    cell: int = 0
    piercing: bool = False
    lethal: bool = True
    advantage: bool = False


@dataclass(frozen=True, kw_only=True)
class Given(Stored):
    """A command as JSON text, and whether the Narrator waived the rules for it."""

    command: str
    waived: bool = False
    called_on: tuple[str, ...] = ()
    """The characters whose players are asked to make their own rolls in it."""


@dataclass(frozen=True, kw_only=True)
class Script(Stored):
    """The latest command that rolled or asked, with all that was decided in it, and the commands that followed.

    To answer its `ask` or spend a Gear, its `edits` and `lines` are taken back and it is played again.
    """

    commands: tuple[Given, ...]
    dice: Mapping[str, Annotated[int, Between(1, MOST_SIDES)]] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    fates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    flipped: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The toggles that players switched on the rolls that they were asked for."""
    ask: Ask | None = None
    ask_key: str = ""
    also: Mapping[str, Ask] = field(default_factory=dict)
    """Other rolls that are asked for at the same time, by their keys. They can be answered in any order."""
    unjudged: bool = False
    """It goes no further until its roll has a Difficulty or the Narrator's word."""
    thrown: tuple[RecordedRoll, ...] = ()
    dealt: Dealt | None = None
    passed: tuple[str, ...] = ()
    """Those who have let its rolls stand, with "" for the Narrator."""
    by_player: bool = False
    """A player's seat began it in a scene of their own, so they know how it was set up."""
    edits: tuple[Edit, ...] = ()
    lines: int = 0

    def turned_to(self, question: str) -> "Script":
        """Put one of the other open questions first, if this is the key of one."""
        return replace(self, ask=self.also[question], ask_key=question) if question in self.also else self

    def passed_by(self, *owners: str) -> "Script":
        """Close the offers to these owners."""
        thrown = (
            replace(each, offers=tuple(offer for offer in each.offers if each.owner_of(offer) not in owners))
            for each in self.thrown
        )
        return replace(self, thrown=tuple(thrown), passed=tuple(sorted({*self.passed, *owners}))) if owners else self

    def owner_of_offer(self, roll: str, use: str) -> str | None:
        """Who may spend a Gear in this way on this roll, if that is on offer."""
        found = (each.owner_of(o) for each in self.thrown if each.key == roll for o in each.offers if o.key == use)
        return next(found, None)

    def __post_init__(self) -> None:
        require_range("commands", len(self.commands), 1, MOST_COMMANDS)

"""What is saved of a fight: enough to go on from the middle of a turn, or of a choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.conditions import Weather
from vulcania.character.character import Character
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored, require_range
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll
from vulcania.engine.state.orders import Order

MOST_COMBATANTS = 200

Side = Literal["party", "foes"]
Phase = Literal["opening", "surprise", "rounds", "over"]
Status = Literal["standing", "knocked-out", "dying", "stable", "out", "dead"]
Posture = Literal[
    "defensive", "running", "prepared", "delayed", "yielded", "drowning",
    "quick", "faltering", "watching",  # how Initiative changed the first turn
]  # fmt: skip
Trouble = Literal["dropped", "taken", "jammed", "broken"]
Until = Literal["removed", "source-is-out", "source-is-far", "source-turns", "surfacing", "off-the-zone"]


@dataclass(frozen=True, kw_only=True)
class Mark(Stored):
    """A condition on a combatant. Its `rounds` count the sufferer's turns, or with "source-turns" the source's."""

    condition: str
    rounds: int | None = None
    minutes: int | None = None
    source: str = ""
    until: Until | None = None
    within: int = 0
    difficulty: int | None = None
    level: int = 1


@dataclass(frozen=True, kw_only=True)
class Combatant(Stored):
    """A character, an adversary with its `block`, or the `companion` of the character who is its `master`."""

    id: str
    name: str
    side: Side
    joined: Character | None = None
    """The character as they came to the fight."""
    changed: Character | None = None
    """The same with their belongings as they are now. Wounds, conditions and Gears are in the fields below."""
    block: str = ""
    master: str = ""
    companion: str = ""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The Narrator's, in place of the block's: "dodge", "wounds", "attack/saber" and so on.
    A character's are added to their sheet's: "plus/dodge"."""

    status: Status = "standing"
    wounds_lost: int = 0
    non_lethal: int = 0
    rounds_dying: int = 0
    last_stand: int = 0
    """Turns that it still fights at 0 Wounds (p. 351)."""
    rounds_submerged: int = 0
    conditions: tuple[Mark, ...] = ()
    gears: int = 0
    gears_gained: int = 0
    next_test: int = 0
    next_round: int = 0
    """Joins `next_test` when the next round begins."""
    used: tuple[str, ...] = ()
    """What it has used up in this round or this fight."""
    engaged: tuple[str, ...] = ()
    """Whom it is in melee with, where there is no map to tell."""
    postures: tuple[Posture, ...] = ()
    flipped: tuple[str, ...] = ()
    """Toggles, such as a lucky hat, that are switched from how they start."""
    shift: int = 0
    """Slots that it moves up when the next round begins."""
    wielding: str = ""
    """The arm it last attacked with."""
    troubles: Mapping[str, Trouble] = field(default_factory=dict)
    """What has happened to a stat block's weapons."""
    reloading: str = ""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.joined, self.block, self.master))) != 1:
            raise ValueError("should be one of a character, an adversary and a companion")
        require_range("wounds_lost", self.wounds_lost, -999, 999)
        require_range("gears", self.gears, 0, 999)


@dataclass(frozen=True, kw_only=True)
class SavedTurn(Stored):
    """What someone may still do. `extra` names the reason for one taken outside their slot."""

    who: str
    actions: int = 0
    maneuvers: int = 0
    attacks: int = 0
    """Left from an Action that makes several, or given by an effect."""
    shots_only: bool = False
    """Those attacks have to be ranged."""
    steps: int = 0
    """Cubitus of movement already paid for."""
    slips: bool = False
    """Those steps leave melee freely."""
    beside: str = ""
    """They have to end next to this combatant."""
    aimed: bool = False
    attacked: bool = False
    stayed: bool = False
    """A Maneuver went on something that covers no ground."""
    spent: bool = False
    extra: str = ""


@dataclass(frozen=True, kw_only=True)
class Progress(Stored):
    """The next to act is the first of `order` who has not `acted`, so no change to the order can skip or repeat."""

    phase: Phase = "opening"
    round: int = 0
    order: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    turns: tuple[SavedTurn, ...] = ()
    """The last is being taken now, and has interrupted the one before."""
    narrator_gears: int = 0
    unready: bool = False
    """A random encounter: Reflexes for Initiative, and no Maneuvers in the first round (p. 109)."""
    underwater: bool = False
    dark: bool = False
    weather: Weather = ""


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

    about: Literal["opportunity", "catastrophe", "whom", "dose", "toxin"]
    prompt: str
    options: tuple[Option, ...]
    default: str
    who: str = ""
    many: bool = False
    detail: str = ""


@dataclass(frozen=True, kw_only=True)
class RecordedRoll(Stored):
    """A roll of the latest order, with what a Gear of Fate could still do to it."""

    key: str
    roll: Roll
    offers: tuple[Option, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Script(Stored):
    """The latest order and all that was decided in it. To answer its `ask` or spend a Gear, it is played again."""

    order: Order
    waived: bool = False
    dice: Mapping[str, int] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    fates: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    ask: Ask | None = None
    ask_key: str = ""
    thrown: tuple[RecordedRoll, ...] = ()
    progress: Progress = Progress()
    """With the next two, how things stood before the order, as far as it changed them."""
    combatants: tuple[Combatant, ...] = ()
    battlefield: Battlefield | None = None

    def __post_init__(self) -> None:
        for die in self.dice.values():
            require_range("dice", die, 1, MOST_COMBATANTS)


@dataclass(frozen=True, kw_only=True)
class Fight(Stored):
    id: str = field(default_factory=new_id)
    name: str = "Fight"
    combatants: tuple[Combatant, ...] = ()
    blocks: tuple[Adversary, ...] = ()
    """One copy of each stat block in it."""
    progress: Progress = Progress()
    battlefield: Battlefield | None = None
    script: Script | None = None
    log: tuple[Line, ...] = ()
    """The latest lines. Earlier ones are in the `LogPage` records that `pages` names."""
    fresh: int = 0
    """How many of them the latest order wrote."""
    pages: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_range("combatants", len(self.combatants), 0, MOST_COMBATANTS)
        ids, blocks = {each.id for each in self.combatants}, {"", *(block.id for block in self.blocks)}
        masters = {"", *(each.id for each in self.combatants if each.joined)}
        named = {*self.progress.order, *(turn.who for turn in self.progress.turns)}
        if len(ids) < len(self.combatants) or not named <= ids:
            raise ValueError("should list each combatant of its order once")
        if not all(each.block in blocks and each.master in masters for each in self.combatants):
            raise ValueError("should hold the stat block and the master of each combatant")
        if self.battlefield and self.battlefield.positions.keys() != ids:
            raise ValueError("should have a square on its map for each combatant")

    def remapped(self, field: Battlefield) -> "Fight":
        """On a repainted or resized map. Playing the latest order again would lose that, so the order is closed."""
        if self.ask:
            raise Refusal("Make the waiting choice first, or undo.")
        return replace(self, battlefield=field, script=None)

    @property
    def ask(self) -> Ask | None:
        return self.script.ask if self.script else None


@dataclass(frozen=True, kw_only=True)
class LogPage(Stored):
    """A full page of a fight's earlier lines. It is written once, so a long fight saves as fast as a short one."""

    id: str = field(default_factory=new_id)
    name: str = "A page of a fight's log"
    lines: tuple[Line, ...] = ()

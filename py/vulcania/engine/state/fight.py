"""What is saved of a scene: enough to go on from the middle of a turn, or of a choice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fog import looked
from vulcania.battlefield.grid import Square
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.conditions import Weather
from vulcania.character.character import ActiveCondition
from vulcania.core.bounds import Between, require_range
from vulcania.core.edits import Edit
from vulcania.core.names import new_id
from vulcania.core.stored import Stored
from vulcania.dice.log import Line
from vulcania.engine.state.script import MOST_SIDES, Ask, Script

MOST_COMBATANTS = MOST_SIDES
LONGEST_FUSE = 5

Side = Literal["party", "foes"]
Phase = Literal["opening", "surprise", "rounds", "over"]
Status = Literal["standing", "knocked-out", "dying", "stable", "out", "dead"]
Posture = Literal[
    "defensive", "running", "prepared", "delayed", "yielded", "drowning",
    "caught-unaware",  # by the other side's surprise, until Initiative has been rolled
    "quick", "faltering", "watching",  # how Initiative changed the first turn
]  # fmt: skip
Trouble = Literal["dropped", "taken", "jammed", "broken"]


@dataclass(frozen=True, kw_only=True)
class PowerUse(Stored):
    """A use of a power that works once in a round or a fight, or once on each `target`."""

    power: str
    target: str = ""
    this_round: bool = False


@dataclass(frozen=True, kw_only=True)
class Presence(Stored):
    """The Fear or Terror of a `source`, which falls on each enemy only once."""

    source: str
    feature: str


@dataclass(frozen=True, kw_only=True)
class Combatant(Stored):
    """A character, an adversary with its `block`, or the `companion` of the character who is its `master`.

    It holds only what lasts as long as the fight. A character's Wounds, conditions and Gears are in the character, and
    so are their companions' Wounds. A vehicle's damage is in the vehicle.
    """

    often_rewritten = True

    id: str
    name: str
    side: Side
    character_id: str = ""
    vehicle_id: str = ""
    block: str = ""
    master: str = ""
    companion: str = ""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """The Narrator's, in place of the block's: "dodge", "wounds", "attack/saber" and so on."""
    adjustments: Mapping[str, int] = field(default_factory=dict)
    """What the Narrator adds to the numbers of a character's sheet."""

    status: Status = "standing"
    wounds_lost: Annotated[int, Between(-999, 999)] = 0
    non_lethal: int = 0
    last_stand: int = 0
    """Turns that it still fights at 0 Wounds (p. 351)."""
    rounds_submerged: int = 0
    sprinted: int = 0
    """Rounds running that it has moved at three times its Movement (p. 66)."""
    moved: int = 0
    """Cubitus covered in this round, counted while a condition limits them (p. 118)."""
    activated: bool = False
    """A drone has had its one activation of this round (p. 88)."""
    conditions: tuple[ActiveCondition, ...] = ()
    next_test: int = 0
    uses: tuple[PowerUse, ...] = ()
    items_spent: Mapping[str, int] = field(default_factory=dict)
    """Of a stat block's equipment, by item."""
    shots_fired: Mapping[str, int] = field(default_factory=dict)
    """From a stat block's weapons, by attack."""
    faced: tuple[Presence, ...] = ()
    arrived: bool = False
    """Its responses to the start of the fight have been set off."""
    controlled: bool = False
    """A companion has been given an Action since its master's turn last began."""
    initiative: int | None = None
    """A character's total, for as long as a tie can be settled by it."""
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
    """The arm whose two rounds of reloading began in the round `reloading_since`."""
    reloading_since: int = 0
    hidden: bool = False
    """An adversary that the players know nothing of."""

    def __post_init__(self) -> None:
        if sum(map(bool, (self.character_id, self.block, self.master))) != 1:
            raise ValueError("should be one of a character, an adversary and a companion")


@dataclass(frozen=True, kw_only=True)
class SavedTurn(Stored):
    """What someone may still do. An `extra` turn is taken outside their slot."""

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
    extra: bool = False
    reason: str = ""
    """What gave them an extra turn, to be shown."""


@dataclass(frozen=True, kw_only=True)
class RiggedBomb(Stored):
    """A Bomb that `source` has set down, to go off after `rounds` or, with none, as a mine (p. 85)."""

    number: int
    item: str
    name: str
    source: str
    rounds: Annotated[int, Between(0, LONGEST_FUSE)] = 0
    at: Square | None = None
    armed: bool = False
    """Its square has been left empty since it was laid."""


@dataclass(frozen=True, kw_only=True)
class Progress(Stored):
    """The next to act is the first of `order` who has not `acted`, so no change to the order can skip or repeat."""

    phase: Phase = "opening"
    round: int = 0
    order: tuple[str, ...] = ()
    acted: tuple[str, ...] = ()
    turns: tuple[SavedTurn, ...] = ()
    """The last is being taken now, and has interrupted the one before."""
    extra_gears: int = 0
    """How many more Gears the Narrator has, by override, than the players' spending gives them."""
    dismissed: tuple[str, ...] = ()
    """The companions that were taken out of the fight."""
    rigged: tuple[RiggedBomb, ...] = ()
    unready: bool = False
    """A random encounter: Reflexes for Initiative, and no Maneuvers in the first round (p. 109)."""
    underwater: bool = False
    dark: bool = False
    weather: Weather = ""


@dataclass(frozen=True, kw_only=True)
class SavedScene(Stored):
    """A scene between two commands. Unless it is a `Fight`, it has no turn order: a sheet's roll, a call, a crash."""

    id: str = field(default_factory=new_id)
    name: str = ""
    matter: str = ""
    """The kind and id of the record that it is about, such as "sky-battle:ID"."""
    combatants: tuple[Combatant, ...] = ()
    blocks: tuple[Adversary, ...] = ()
    """One copy of each stat block in it."""
    progress: Progress = Progress()
    battlefield: Battlefield | None = None
    script: Script | None = None
    log: tuple[Line, ...] = ()
    """The latest lines. Earlier ones are in the `LogPage` records that `pages` names."""
    fresh: int = 0
    """How many of them the latest command wrote."""
    pages: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_range("combatants", len(self.combatants), 0, MOST_COMBATANTS)
        ids, blocks = {each.id for each in self.combatants}, {"", *(block.id for block in self.blocks)}
        masters = {"", *[each.id for each in self.combatants if each.character_id]}
        named = {*self.progress.order, *(turn.who for turn in self.progress.turns)}
        if strangers := named - ids:
            raise ValueError(f"has \u201c{min(strangers)[:60]}\u201d in its turn order, who is not in the fight")
        if len(ids) < len(self.combatants):
            raise ValueError("should list each combatant of its order once")
        if not all(each.block in blocks and each.master in masters for each in self.combatants):
            raise ValueError("should hold the stat block and the master of each combatant")
        if self.battlefield and self.battlefield.positions.keys() != ids:
            raise ValueError("should have a square on its map for each combatant")

    def owner_of(self, who: str) -> str:
        """The combatant whose player decides for this one, or "" for the Narrator. With no such combatant, `who`."""
        found = next((each for each in self.combatants if each.id == who), None)
        return who if found is None or found.character_id else found.master

    def character_of(self, who: str) -> str:
        """The id of the character whose player decides for this combatant, or "" for the Narrator."""
        owner = self.owner_of(who)
        return next((each.character_id for each in self.combatants if each.id == owner), owner)

    @cached_property
    def character_ids(self) -> Sequence[str]:
        return [each.character_id for each in self.combatants if each.character_id]

    @property
    def ask(self) -> Ask | None:
        return self.script.ask if self.script else None


@dataclass(frozen=True, kw_only=True)
class Fight(SavedScene):
    name: str = "Fight"
    encounter: str = ""
    """The id of the encounter that it plays out; for a Narrator's copy, that of the ready-made one."""
    scene: str = ""
    """The scene of an adventure that started it, as `Adventure.key_of` names it."""
    changes: tuple[Edit, ...] = ()
    """What it has done to characters and vehicles, to sum it up, or to take it back if it is discarded."""

    def remapped(self, field: Battlefield) -> "Fight":
        """The fight on a changed map, where the party looks around afresh."""
        party = [each.id for each in self.combatants if not each.block]
        return replace(self, battlefield=looked(field, field.fog.eyes if field.fog and field.fog.seen else party))


@dataclass(frozen=True, kw_only=True)
class LogPage(Stored):
    """A full page of a fight's earlier lines. It is written once, so a long fight saves as fast as a short one."""

    id: str = field(default_factory=new_id)
    name: str = "A page of a fight's log"
    lines: tuple[Line, ...] = ()

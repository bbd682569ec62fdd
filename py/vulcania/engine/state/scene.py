"""A scene while it is being played: a working copy that changes in place, and is frozen again to be saved."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import NamedTuple, Protocol, TypeVar

from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.conditions import Weather
from vulcania.catalogue.effects import Step
from vulcania.character.character import ActiveCondition, Character
from vulcania.character.inventory.companions import companion, hurt_companion
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace, taker
from vulcania.dice.dice import Dice
from vulcania.dice.log import Event, Line
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.concealment import discreet
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fight import Combatant, Fight, Phase, Progress, RiggedBomb, SavedTurn, Side
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.roll_setup import AS_IT_IS
from vulcania.engine.state.script import Ask, Dealt, GearOffer
from vulcania.engine.state.state import Matter, State

M = TypeVar("M", bound=Matter)


class Turn:
    """A `SavedTurn` that changes in place."""

    def __init__(
        self, who: str, actions: int = 0, maneuvers: int = 0, *, extra: bool = False, reason: str = ""
    ) -> None:
        self.who, self.actions, self.maneuvers, self.extra, self.reason = who, actions, maneuvers, extra, reason
        self.attacks = self.steps = 0
        self.beside = ""
        self.slips = self.shots_only = self.aimed = self.attacked = self.stayed = self.spent = False

    @property
    def used_up(self) -> bool:
        return not (self.actions or self.maneuvers or self.attacks or self.steps)


class OpenOutcome(NamedTuple):
    """An Opportunity or a Catastrophic Failure that its Test had no use of its own for. `other` opposed the Test."""

    who: Fighter
    roll: Roll
    other: Fighter | None = None
    grapples: bool = False
    gun: Arm | None = None


class Chooser:
    """Makes the choices that come up in the middle of a command. This one takes each default and spends no Gear."""

    def choose(self, scene: "Scene", ask: Ask) -> str:
        return ask.default

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        """Called with each Test before its die is thrown."""

    def in_rolling_order(self, tests: dict[Fighter, Test]) -> list[Fighter]:
        """Put in order those who all roll at once."""
        return [*tests]

    def throw(self, scene: "Scene", who: Fighter, test: Test, *, again: bool = False) -> Roll:
        """Throw the die of a Test, or throw it `again` for a Gear of Fate."""
        return Roll(test=test, die=scene.dice.roll(test.purpose + ", again" * again))

    def about_to_strike(self, scene: "Scene", blow: Blow, target: Fighter) -> None:
        """Called with each ordered attack, once its maker stands where it is made from."""

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[GearOffer]]) -> str:
        """The key of a Gear of Fate's use on this roll, or "" to let it stand. Asked again after each use."""
        return ""

    def settle(self, bar: DamageBar) -> DamageBar:
        """Called with each bar that is about to decide damage."""
        return bar


class Effects(Protocol):
    """How a rule sets off an effect. Effects call rules in their turn, so the rules know them only by this."""

    def run(self, scene: "Scene", context: EffectContext, steps: Sequence[Step]) -> None:
        """Carry out steps."""

    def run_early(self, scene: "Scene", context: EffectContext, steps: Sequence[Step]) -> None:
        """Carry out those that change the hit that they come with."""

    def run_late(self, scene: "Scene", context: EffectContext, steps: Sequence[Step]) -> None:
        """Carry out the rest."""

    def fire(
        self, scene: "Scene", who: Fighter, moment: str, other: Fighter | None = None, blow: Blow | None = None
    ) -> None:
        """Set off someone's responses to a moment, such as being hurt."""

    def of_condition(self, scene: "Scene", who: Fighter, active: ActiveCondition, moment: str) -> None:
        """Set off a condition's onset or expiry."""

    def lapse(self, scene: "Scene", who: Fighter) -> None:
        """Follow up the end of a condition."""

    def arrive(self, scene: "Scene", who: Fighter) -> None:
        """Set off someone's responses to the start of the fight."""

    def come_near(self, scene: "Scene") -> None:
        """Set off Fear and Terror on whoever is newly within their reach."""


class Scene:
    """With `logging` off it writes no lines. After a `Refusal` it may hold part of the refused command."""

    __slots__ = (  # with so many attributes, these are read four times as fast
        *(each.name for each in fields(Progress)),
        "effects", "state", "saved", "catalogue", "dice", "logging", "chooser", "field", "blocks", "vehicles", "matter",
        "lines", "waived", "setup", "unjudged", "alone", "paper", "dealt", "depth", "chained", "felled",
        "open_outcomes", "fighters", "companions", "absent", "_left",
    )  # fmt: skip

    phase: Phase
    round: int
    order: tuple[str, ...]
    acted: tuple[str, ...]
    extra_gears: int
    dismissed: tuple[str, ...]
    rigged: tuple[RiggedBomb, ...]
    unready: bool
    underwater: bool
    dark: bool
    weather: Weather
    effects: Effects
    """Given by `obeying`. A scene that is only looked at needs none."""

    def __init__(self, state: State, dice: Dice, chooser: Chooser | None = None, *, logging: bool = True) -> None:
        saved = state.saved
        taker(Progress)(self, saved.progress)
        self.state, self.saved, self.catalogue, self.dice, self.logging = state, saved, state.catalogue, dice, logging
        self.chooser = chooser or Chooser()
        self.field = saved.battlefield
        self.blocks = {block.id: block for block in saved.blocks}
        self.vehicles, self.matter = {**state.vehicles}, state.matter
        self.lines: list[Line] = []
        self.waived = False
        self.setup = AS_IT_IS
        """For the next Test, which is the first of the command under way."""
        self.unjudged = False
        """The command has stopped at a roll whose Difficulty nobody has named."""
        self.alone = not isinstance(saved, Fight)
        """There is no turn order, and whoever is not a character is on the Narrator's paper."""
        self.paper: Fighter | None = None
        """The foe on the Narrator's paper, during a command against it. It is not among the `fighters`."""
        self.dealt: Dealt | None = None
        self.depth = 0
        """How many effects have set each other off."""
        self.chained = 0
        """How many further attacks and steps the outermost of them has led to."""
        self.felled: set[str] = set()
        """Those brought to 0 Wounds by the command under way. The rest of it is the same blow, and does not kill."""
        self.open_outcomes: list[OpenOutcome] = []
        self.fighters: dict[str, Fighter] = {}
        self.companions: dict[str, list[Fighter]] = {}
        """By their master's id."""
        self.absent: list[Combatant] = []
        """Those whose character, companion or vehicle no longer exists."""
        self._left: dict[str, Character] = {}
        self.turns: list[Turn] = []
        for turn in saved.progress.turns:
            self.turns.append(Turn(turn.who))
            taker(SavedTurn)(self.turns[-1], turn)
        followers = [each for each in saved.combatants if each.master]
        for combatant in [each for each in saved.combatants if not each.master] + followers:
            if self._exists(combatant):
                self.enter(combatant)
            else:
                self.absent.append(combatant)
        for gone in self.absent:
            self._forget(gone.id)

    def _exists(self, combatant: Combatant) -> bool:
        if combatant.master:
            master = self.fighters.get(combatant.master)
            return master is not None and combatant.companion in master.stats.companion_ids
        if combatant.vehicle_id:
            return combatant.vehicle_id in self.vehicles
        return not combatant.character_id or combatant.character_id in self.state.characters

    def enter(self, combatant: Combatant) -> Fighter:
        master = self.fighters.get(combatant.master) if combatant.master else None
        who = self.fighters[combatant.id] = Fighter(combatant, self.state, self.blocks.get(combatant.block), master)
        if self.weather:
            who.weather = self.weather
            who.touch()
        if master:
            self.companions.setdefault(master.id, []).append(who)
        return who

    def enlist(self, character_id: str) -> Fighter:
        """Bring in one of the state's characters."""
        id, name = character_id.replace(" ", "_"), self.state.characters[character_id].name
        return self.fighters.get(id) or self.enter(Combatant(id=id, name=name, side="party", character_id=character_id))

    def leave(self, who: Fighter) -> None:
        """Take them out of the scene, and keep what has happened to them."""
        self._write_back(who)
        if who.is_character:
            self._left[who.character_id] = who.character
        if who.master:
            self.companions[who.master].remove(who)
        del self.fighters[who.id]
        self._forget(who.id)

    def _forget(self, gone: str) -> None:
        self.turns = [turn for turn in self.turns if turn.who != gone]
        self.order, self.acted = (tuple(id for id in ids if id != gone) for ids in (self.order, self.acted))
        self.field = self.field and self.field.without(gone)
        for each in self.fighters.values():
            each.engaged = tuple(id for id in each.engaged if id != gone)

    def _write_back(self, who: Fighter) -> None:
        """A companion's Wounds are kept in its master's character, and a vehicle's in the vehicle."""
        if who.wounds_lost == who.wounds_lost_before:
            return
        if who.vehicle_id:
            self.vehicles[who.vehicle_id] = replace(self.vehicles[who.vehicle_id], damage=max(0, who.wounds_lost))
        elif who.master and who.companion in who.player.stats.companion_ids:
            own = companion(who.sheet, who.companion)
            who.keep(hurt_companion(who.sheet, own, who.wounds_lost - who.player.harm_to(own.id, own.kind)))

    def frozen(self) -> State:
        for each in self.fighters.values():
            if each.master or each.vehicle_id:
                self._write_back(each)
        progress = {each.name: getattr(self, each.name) for each in fields(Progress)}
        progress["turns"] = tuple(SavedTurn(**vars(turn)) for turn in self.turns)
        in_use = {each.block for each in self.fighters.values()}
        saved = replace(
            self.saved,
            combatants=tuple(map(Fighter.frozen, self.fighters.values())),
            blocks=tuple(block for block in self.blocks.values() if block.id in in_use),
            progress=Progress(**progress),
            battlefield=self.field,
            log=(*self.saved.log, *self.lines),
            fresh=len(self.lines),
            script=None,
        )
        played = {each.character_id: each.character for each in self.fighters.values() if each.is_character}
        characters = {**self.state.characters, **self._left, **played}
        return replace(self.state, saved=saved, characters=characters, vehicles=self.vehicles, matter=self.matter)

    def about(self, shape: type[M]) -> M:
        """Give the record that the scene is about. Assign a changed one to `matter`."""
        if not isinstance(self.matter, shape):
            raise Refusal("That is no longer under way.")
        return self.matter

    @property
    def narrator_gears(self) -> int:
        """One for each player, and every Gear that a player has spent and not been given back (p. 65)."""
        return max(0, self._gears_passed() + self.extra_gears)

    def set_narrator_gears(self, count: int) -> None:
        self.extra_gears = count - self._gears_passed()

    def _gears_passed(self) -> int:
        """Beside a fight, the Narrator has that fight's Gears."""
        spent = {each.character_id: each.gears_spent for each in self.fighters.values() if each.is_character}
        fight, characters = next(iter(self.state.fights), None), self.state.characters
        counted = {*fight.character_ids} & {*characters} if fight else {*spent, *self.state.party * self.alone}
        passed = sum(1 + spent.get(id, characters[id].gears_spent) for id in counted)
        return passed + (fight.progress.extra_gears if fight else 0)

    # Who is who

    def __getitem__(self, id: str) -> Fighter:
        if id not in self.fighters:
            if self.paper and id == self.paper.id:
                return self.paper
            if self.alone and id in self.state.characters:
                return self.enlist(id)
            if played := next((each for each in self.fighters.values() if id and each.character_id == id), None):
                return played
            raise Refusal("That combatant is no longer in the fight.")
        return self.fighters[id]

    @property
    def on_paper(self) -> bool:
        """Only the table knows who else is there, and where."""
        return self.alone or self.paper is not None

    @property
    def actor(self) -> Fighter | None:
        """Whoever is acting now."""
        return self.fighters[self.turns[-1].who] if self.turns else None

    def turn_of(self, who: Fighter) -> Turn | None:
        """Their turn, if it is under way, even if another has interrupted it."""
        return next((turn for turn in reversed(self.turns) if turn.who == who.id), None)

    def in_own_slot(self, who: Fighter) -> bool:
        return bool(self.turns) and self.turns[0].who == who.id and not self.turns[0].extra

    def standing(self, side: Side) -> list[Fighter]:
        return [each for each in self.fighters.values() if each.side == side and each.status == "standing"]

    def enemies(self, of: Fighter) -> list[Fighter]:
        return self.standing("foes" if of.side == "party" else "party")

    def allies(self, of: Fighter) -> list[Fighter]:
        return [each for each in self.standing(of.side) if each is not of]

    @property
    def winner(self) -> Side | None:
        """The only side with anyone left standing. A companion cannot fight on alone."""
        sides = {e.side for e in self.fighters.values() if e.status == "standing" and not (e.master or e.is_vehicle)}
        return sides.pop() if len(sides) == 1 else None

    # The log, and the Narrator's last word

    def say(
        self,
        text: str,
        event: Event | None = None,
        who: Fighter | None = None,
        *,
        roll: Roll | None = None,
        override: bool = False,
        headline: str = "",
        told: str | None = None,
    ) -> None:
        """Write a line in the log. `told` is the players' wording, which is needed only if `who` is the Narrator's."""
        if self.logging:
            told = None if who and who.rolls else told
            id = who.id if who else ""
            line = Line(text=text, roll=roll, override=override, event=event, who=id, headline=headline, told=told)
            self.lines.append(discreet(line, self.fighters.values(), self.field))

    def forbid(self, reason: str, page: int | None) -> None:
        """Refuse, unless the Narrator has waived the rules for this command."""
        refusal = Refusal(reason, page, waivable=True)
        if not self.waived:
            raise refusal
        self.say(f"Waived: {refusal}", "override", override=True, told="The Narrator waives a rule.")

    def ask(self, ask: Ask) -> str:
        return self.chooser.choose(self, ask)

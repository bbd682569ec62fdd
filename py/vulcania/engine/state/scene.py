"""A fight while it is being played: a working copy that changes in place, and is frozen again to be saved."""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import NamedTuple

from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import Weather
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.fight import Ask, Combatant, Fight, Option, Phase, Progress, SavedTurn, Side
from vulcania.engine.state.fighter import Fighter


class Turn:
    """A `SavedTurn` that changes in place."""

    def __init__(self, who: str, actions: int = 0, maneuvers: int = 0, extra: str = "") -> None:
        self.who, self.actions, self.maneuvers, self.extra = who, actions, maneuvers, extra
        self.attacks = self.steps = 0
        self.beside = ""
        self.slips = self.shots_only = self.aimed = self.attacked = self.stayed = self.spent = False

    @property
    def used_up(self) -> bool:
        return not (self.actions or self.maneuvers or self.attacks or self.steps)


class Twist(NamedTuple):
    """An Opportunity or a Catastrophic Failure that its Test had no use of its own for. `other` opposed the Test."""

    who: Fighter
    roll: Roll
    other: Fighter | None = None
    grapples: bool = False
    gun: Arm | None = None


class Chooser:
    """Makes the choices that come up in the middle of an order. This one takes each default and spends no Gear."""

    def choose(self, scene: "Scene", ask: Ask) -> str:
        return ask.default

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        """Called with each Test before its die is thrown."""

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[Option]]) -> str:
        """The key of a Gear of Fate's use on this roll, or "" to let it stand. Asked again after each use."""
        return ""

    def settle(self, bar: DamageBar) -> DamageBar:
        """Called with each bar that is about to decide damage."""
        return bar


class Scene:
    """With `logging` off it writes no lines. After a `Refusal` it may hold part of the refused order."""

    phase: Phase
    round: int
    order: tuple[str, ...]
    acted: tuple[str, ...]
    narrator_gears: int
    unready: bool
    underwater: bool
    dark: bool
    weather: Weather

    def __init__(
        self, fight: Fight, catalogue: Catalogue, dice: Dice, chooser: Chooser | None = None, *, logging: bool = True
    ) -> None:
        vars(self).update(vars(fight.progress))
        self.fight, self.catalogue, self.dice, self.logging = fight, catalogue, dice, logging
        self.chooser = chooser or Chooser()
        self.field = fight.battlefield
        self.blocks = {block.id: block for block in fight.blocks}
        self.lines: list[Line] = []
        self.waived = False
        self.alone = False
        """There is no fight: one character is using something, and whoever else it touches is on paper."""
        self.depth = 0
        """How many effects have set each other off."""
        self.felled: set[str] = set()
        """Those brought to 0 Wounds by the order under way. The rest of it is the same blow, and does not kill."""
        self.twists: list[Twist] = []
        self.fighters: dict[str, Fighter] = {}
        self.companions: dict[str, list[Fighter]] = {}
        """By their master's id."""
        for combatant in sorted(fight.combatants, key=lambda each: bool(each.master)):
            self.enter(combatant)
        self.turns: list[Turn] = []
        for turn in fight.progress.turns:
            self.turns.append(Turn(turn.who))
            vars(self.turns[-1]).update(vars(turn))

    def enter(self, combatant: Combatant) -> Fighter:
        stats, master = self.blocks.get(combatant.block), self.fighters.get(combatant.master)
        self.fighters[combatant.id] = Fighter(combatant, self.catalogue, stats, master)
        self.fighters[combatant.id].weather = self.weather
        if master:
            self.companions.setdefault(master.id, []).append(self.fighters[combatant.id])
        return self.fighters[combatant.id]

    def frozen(self) -> Fight:
        state = {each.name: getattr(self, each.name) for each in fields(Progress)}
        state["turns"] = tuple(SavedTurn(**vars(turn)) for turn in self.turns)
        in_use = {each.block for each in self.fighters.values()}
        return replace(
            self.fight,
            combatants=tuple(each.frozen() for each in self.fighters.values()),
            blocks=tuple(block for block in self.blocks.values() if block.id in in_use),
            progress=Progress(**state),
            battlefield=self.field,
            log=(*self.fight.log, *self.lines),
            fresh=len(self.lines),
            script=None,
        )

    # Who is who

    def __getitem__(self, id: str) -> Fighter:
        if id not in self.fighters:
            raise Refusal("That combatant is no longer in the fight.")
        return self.fighters[id]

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

    def say(self, text: str, *, roll: Roll | None = None, override: bool = False) -> None:
        if self.logging:
            self.lines.append(Line(text=text, roll=roll, override=override))

    def forbid(self, reason: str, page: int | None) -> None:
        """Refuse, unless the Narrator has waived the rules for this order."""
        refusal = Refusal(reason, page, waivable=True)
        if not self.waived:
            raise refusal
        self.say(f"Waived: {refusal}", override=True)

    def ask(self, ask: Ask) -> str:
        return self.chooser.choose(self, ask)

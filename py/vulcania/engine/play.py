"""The way into a fight: an order goes in, and a new fight comes out.

An order runs straight through on a working copy. When it meets a choice that has not been made, it stops, and the fight
is saved as far as it got, with a `Script`. An answer, or a Gear of Fate spent on one of its rolls, takes the order back
and plays it again on the same dice.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice, DieNeeded, RealDice
from vulcania.dice.tests import Roll, Test
from vulcania.engine.rules import (
    action_costs,
    attacks,
    initiative,
    maneuvers,
    overrides,
    powers,
    test_outcomes,
    timing,
    turns,
)
from vulcania.engine.state.fight import Ask, Fight, Option, RecordedRoll, Script
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.orders import Order, Verb
from vulcania.engine.state.scene import Chooser, Scene, Turn

Settle = Callable[[DamageBar], DamageBar]

_OF_THE_TABLE: dict[Verb, Callable[[Scene, Order], None]] = {
    "ambush": initiative.ambush,
    "assault": initiative.assault,
    "surprise": initiative.surprise,
    "stumble": initiative.stumble,
    "initiative": initiative.initiative,
    "set-gears": overrides.set_gears,
    "set-scene": overrides.set_scene,
    "set-weather": overrides.set_weather,
    "finish": overrides.finish,
}
_OF_ANYONE: dict[Verb, Callable[[Scene, Fighter, Order], None]] = {
    "attack": attacks.attack,
    "use": powers.use,
    "spring": timing.spring,
    "set-wounds": overrides.set_wounds,
    "set-non-lethal": overrides.set_non_lethal,
    "set-status": overrides.set_status,
    "set-number": overrides.set_number,
    "reward": overrides.reward,
    "inflict": overrides.inflict,
    "cure": overrides.cure,
    "set-slot": overrides.set_slot,
    "set-engaged": overrides.set_engaged,
    "flip": overrides.flip,
    "place": overrides.place,
    "grant": overrides.grant,
    "fall": overrides.fall,
    "maim": overrides.maim,
    "remove": overrides.remove,
}
_OF_A_TURN: dict[Verb, Callable[[Scene, Fighter, Turn, Order], None]] = {
    "move": maneuvers.move,
    "disengage": maneuvers.disengage,
    "run": maneuvers.run,
    "sprint": maneuvers.run,
    "draw": maneuvers.draw,
    "stow": maneuvers.stow,
    "drop": maneuvers.stow,
    "lie-down": maneuvers.change_footing,
    "stand": maneuvers.change_footing,
    "stance": maneuvers.stance,
    "aim": maneuvers.aim,
    "prepare": timing.prepare,
    "delay": timing.delay,
    "anticipate": timing.anticipate,
    "reload": maneuvers.reload,
    "cover-fire": maneuvers.cover_fire,
    "grapple": maneuvers.grapple,
    "sneak": maneuvers.sneak,
    "test": maneuvers.test,
    "revive": maneuvers.revive,
}


def obey(scene: Scene, order: Order) -> None:
    """Carry out an order on a working copy, whose own chooser makes every choice."""
    if scene.phase == "over":
        raise Refusal("This fight is over.")
    scene.felled.clear()
    if order.do in _OF_THE_TABLE:
        _OF_THE_TABLE[order.do](scene, order)
    else:
        who = scene[order.who] if order.who else scene.actor
        if who is None or (order.do == "end-turn" and who is not scene.actor):
            raise Refusal("It is nobody's turn." if who is None else f"It is not {who.name}'s turn.")
        if order.do == "end-turn":
            turns.end_turn(scene)
        elif order.do in _OF_ANYONE:
            _OF_ANYONE[order.do](scene, who, order)
        else:
            _OF_A_TURN[order.do](scene, who, action_costs.turn_for(scene, who), order)
    test_outcomes.settle(scene)
    turns.keep_going(scene)
    while scene.twists:  # from the Tests that begin a turn
        test_outcomes.settle(scene)
        turns.keep_going(scene)


def play(
    fight: Fight, order: Order, catalogue: Catalogue, dice: Dice, *, waived: bool = False, settle: Settle | None = None
) -> Fight:
    """Raises `Refusal`, or `NumberNeeded` for a number that the book omits. `settle` sees each bar before its use."""
    require_decided(fight)
    return _play(fight, Script(order=order, waived=waived), catalogue, dice, settle)


def require_decided(fight: Fight) -> None:
    if fight.ask:
        raise Refusal(f"Choose first, or undo. {fight.ask.prompt.rstrip('.')}.".replace("?.", "?"))


def answer(fight: Fight, key: str, catalogue: Catalogue, dice: Dice, *, settle: Settle | None = None) -> Fight:
    """Make the choice that the fight is waiting for."""
    script = fight.script
    if script is None or script.ask is None or not _fits(script.ask, key):
        raise Refusal("That choice is no longer open.")
    answered = replace(script, answers={**script.answers, script.ask_key: key})
    return _play(_rewound(fight, script), answered, catalogue, dice, settle)


def amend(
    fight: Fight, thrown: str, fate: str, catalogue: Catalogue, dice: Dice, *, settle: Settle | None = None
) -> Fight:
    """Spend a Gear of Fate on one of the latest order's rolls. What was chosen because of that roll is asked again."""
    script = fight.script
    offered = {(each.key, offer.key) for each in script.thrown for offer in each.offers} if script else set()
    if script is None or (thrown, fate) not in offered:
        raise Refusal("It is too late for a Gear of Fate on that roll.", 64)
    amended = replace(
        script,
        fates={**script.fates, thrown: (*script.fates.get(thrown, ()), fate)},
        answers={key: given for key, given in script.answers.items() if not key.startswith(f"{thrown}|")},
    )
    return _play(_rewound(fight, script), amended, catalogue, dice, settle)


class Preview(NamedTuple):
    """The first Test that an order would roll and who rolls it, or why the order would be refused."""

    test: Test | None = None
    who: str = ""
    refusal: Refusal | None = None
    notes: tuple[str, ...] = ()
    """What would happen on the way to the roll."""
    stray: bool = False
    """Chance will decide whom the shot finds."""


def preview(fight: Fight, order: Order, catalogue: Catalogue) -> Preview:
    watcher = _Watcher()
    scene = Scene(fight, catalogue, RealDice(), watcher)
    try:
        obey(scene, order)
    except Refusal as refusal:
        return Preview(refusal=refusal)
    except (DieNeeded, NumberNeeded) as stop:
        stray = isinstance(stop, DieNeeded) and watcher.test is None
        return Preview(watcher.test, watcher.who, notes=tuple(line.text for line in scene.lines), stray=stray)
    return Preview()


class _Watcher(Chooser):
    test: Test | None = None
    who = ""

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        self.test, self.who = test, who.id


class _Undecided(Exception):
    def __init__(self, ask: Ask, key: str) -> None:
        self.ask, self.key = ask, key


class _Replay(Chooser):
    """Dice and choices by name, so that changing one roll leaves the others as they fell."""

    def __init__(self, script: Script, dice: Dice, settle: Settle | None) -> None:
        self.script, self.fresh, self._settle = script, dice, settle
        self.dice = {**script.dice}
        self.thrown: dict[str, RecordedRoll] = {}
        self._counts: Counter[str] = Counter()
        self._latest = ""

    def _key(self, name: str) -> str:
        self._counts[name] += 1
        return f"{name}#{self._counts[name]}"

    def roll(self, purpose: str, sides: int = 12) -> int:
        key = self._key(f"{self._latest}|d{sides} {purpose}")
        if not 1 <= self.dice.get(key, 0) <= sides:
            self.dice[key] = self.fresh.roll(purpose, sides)
        return self.dice[key]

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        self._latest = self._key(f"{who.id} {test.name}")

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[Option]]) -> str:
        key, open_now = self._latest, tuple(offers())
        self.thrown[key] = RecordedRoll(key=key, roll=roll, offers=open_now)
        fates, taken = self.script.fates.get(key, ()), self._counts[f"fates {key}"]
        self._counts[f"fates {key}"] += 1
        return fates[taken] if taken < len(fates) and any(each.key == fates[taken] for each in open_now) else ""

    def choose(self, scene: Scene, ask: Ask) -> str:
        key = self._key(f"{self._latest}|{ask.prompt}")
        if key not in self.script.answers or not _fits(ask, self.script.answers[key]):
            raise _Undecided(ask, key)
        return self.script.answers[key]

    def settle(self, bar: DamageBar) -> DamageBar:
        return self._settle(bar) if self._settle else bar


def _fits(ask: Ask, key: str) -> bool:
    return set(key.split() if ask.many else [key]) <= {option.key for option in ask.options}


def _play(before: Fight, script: Script, catalogue: Catalogue, dice: Dice, settle: Settle | None) -> Fight:
    replay = _Replay(script, dice, settle)
    scene = Scene(before, catalogue, replay, replay)
    scene.waived = script.waived
    ask, ask_key = None, ""
    try:
        obey(scene, script.order)
    except _Undecided as undecided:
        ask, ask_key = undecided.ask, undecided.key
    after = scene.frozen()
    if not (ask or replay.thrown):
        return after
    now = {each.id: each for each in after.combatants}
    return replace(
        after,
        blocks=before.blocks,
        script=replace(
            script,
            dice=replay.dice,
            ask=ask,
            ask_key=ask_key,
            thrown=tuple(replay.thrown.values()),
            progress=before.progress,
            combatants=tuple(each for each in before.combatants if now.get(each.id) is not each),
            battlefield=None if after.battlefield is before.battlefield else before.battlefield,
        ),
    )


def _rewound(fight: Fight, script: Script) -> Fight:
    combatants = {each.id: each for each in (*fight.combatants, *script.combatants)}
    return replace(
        fight,
        combatants=tuple(combatants.values()),
        progress=script.progress,
        battlefield=script.battlefield or fight.battlefield,
        log=fight.log[: len(fight.log) - fight.fresh],
        script=None,
    )

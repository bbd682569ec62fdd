"""The way into a fight: an order goes in, and a new fight comes out.

An order runs straight through on a working copy. When it meets a choice that has not been made, it stops, and the fight
is saved as far as it got, with a `Script`. An answer, or a Gear of Fate spent on one of its rolls, takes the order back
and plays it again on the same dice.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.combat import attacks, budget, maneuvers, narrator, opening, powers, timing, turns, twists
from vulcania.combat.bars import DamageBar
from vulcania.combat.bout import Bout, Chooser, Go
from vulcania.combat.fight import Ask, Fight, Option, Script, Thrown
from vulcania.combat.fighter import Fighter, NumberNeeded
from vulcania.combat.orders import Order, Verb
from vulcania.dice.dice import Dice, DieNeeded, RealDice
from vulcania.dice.tests import Roll, Test
from vulcania.refusal import Refusal

Settle = Callable[[DamageBar], DamageBar]

_OF_THE_TABLE: dict[Verb, Callable[[Bout, Order], None]] = {
    "ambush": opening.ambush,
    "assault": opening.assault,
    "surprise": opening.surprise,
    "stumble": opening.stumble,
    "initiative": opening.initiative,
    "set-gears": narrator.set_gears,
    "set-scene": narrator.set_scene,
    "set-weather": narrator.set_weather,
    "finish": narrator.finish,
}
_OF_ANYONE: dict[Verb, Callable[[Bout, Fighter, Order], None]] = {
    "attack": attacks.attack,
    "use": powers.use,
    "spring": timing.spring,
    "set-wounds": narrator.set_wounds,
    "set-non-lethal": narrator.set_non_lethal,
    "set-status": narrator.set_status,
    "set-number": narrator.set_number,
    "reward": narrator.reward,
    "inflict": narrator.inflict,
    "cure": narrator.cure,
    "set-slot": narrator.set_slot,
    "set-engaged": narrator.set_engaged,
    "flip": narrator.flip,
    "place": narrator.place,
    "grant": narrator.grant,
    "fall": narrator.fall,
    "maim": narrator.maim,
    "remove": narrator.remove,
}
_OF_A_TURN: dict[Verb, Callable[[Bout, Fighter, Go, Order], None]] = {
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


def obey(bout: Bout, order: Order) -> None:
    """Carry out an order on a working copy, whose own chooser makes every choice."""
    if bout.phase == "over":
        raise Refusal("This fight is over.")
    bout.felled.clear()
    if order.do in _OF_THE_TABLE:
        _OF_THE_TABLE[order.do](bout, order)
    else:
        who = bout[order.who] if order.who else bout.actor
        if who is None or (order.do == "end-turn" and who is not bout.actor):
            raise Refusal("It is nobody's turn." if who is None else f"It is not {who.name}'s turn.")
        if order.do == "end-turn":
            turns.end_turn(bout)
        elif order.do in _OF_ANYONE:
            _OF_ANYONE[order.do](bout, who, order)
        else:
            _OF_A_TURN[order.do](bout, who, budget.turn_for(bout, who), order)
    twists.settle(bout)
    turns.keep_going(bout)
    while bout.twists:  # from the Tests that begin a turn
        twists.settle(bout)
        turns.keep_going(bout)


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
    bout = Bout(fight, catalogue, RealDice(), watcher)
    try:
        obey(bout, order)
    except Refusal as refusal:
        return Preview(refusal=refusal)
    except (DieNeeded, NumberNeeded) as stop:
        stray = isinstance(stop, DieNeeded) and watcher.test is None
        return Preview(watcher.test, watcher.who, notes=tuple(line.text for line in bout.lines), stray=stray)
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
        self.thrown: dict[str, Thrown] = {}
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
        self.thrown[key] = Thrown(key=key, roll=roll, offers=open_now)
        fates, taken = self.script.fates.get(key, ()), self._counts[f"fates {key}"]
        self._counts[f"fates {key}"] += 1
        return fates[taken] if taken < len(fates) and any(each.key == fates[taken] for each in open_now) else ""

    def choose(self, bout: Bout, ask: Ask) -> str:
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
    bout = Bout(before, catalogue, replay, replay)
    bout.waived = script.waived
    ask, ask_key = None, ""
    try:
        obey(bout, script.order)
    except _Undecided as undecided:
        ask, ask_key = undecided.ask, undecided.key
    after = bout.frozen()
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

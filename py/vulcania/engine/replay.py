"""Dice and choices kept by id, so that a command can be played again with one of them changed."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace

from vulcania.catalogue.bars import DamageBar
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.command import Answer
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Chooser, Scene
from vulcania.engine.state.script import Ask, GearOffer, Option, RecordedRoll, Script

Settle = Callable[[DamageBar], DamageBar]
ROLL_IT = "roll"
"""The answer that has the app roll the Test that was asked for."""


class Undecided(Exception):
    """A choice has come up that the script has no answer to."""

    def __init__(self, ask: Ask, key: str) -> None:
        self.ask, self.key = ask, key


class Replay(Chooser):
    """Takes each die and answer from the script if it is there, so changing one roll leaves the others as they fell.

    A Test's key is its roller, its id and a count: "ann dodge#1". Whatever comes after it is keyed under that.
    With `real_dice`, a die that is not in the script is asked for.
    """

    def __init__(self, script: Script, dice: Dice, settle: Settle | None, *, real_dice: bool = False) -> None:
        self.script, self._fresh, self._settle, self._real_dice = script, dice, settle, real_dice
        self.dice = {**script.dice}
        self.thrown: dict[str, RecordedRoll] = {}
        self.waiting = False
        """One question is open already, so any other takes its default until that is answered."""
        self.reached: set[str] = set()
        """The keys of the dice and questions that have come up."""
        self.gears_spent: Counter[str] = Counter()
        """By roll."""
        self.awaited: dict[str, Ask] = {}
        """The rolls of those who all roll at once and have yet to, by key."""
        self._counts: Counter[str] = Counter()
        self._latest = self._actor = ""
        self._called_on: Collection[str] = ()

    def _key(self, name: str) -> str:
        self._counts[name] += 1
        key = f"{name}#{self._counts[name]}"
        self.reached.add(key)
        return key

    def begin(self, number: int, actor: str) -> None:
        """Start on the script's next command. Its `actor` rolls the dice that belong to no Test."""
        self._latest, self._actor = f"{number}" if number else "", actor
        self._called_on = self.script.commands[number].called_on

    def roll(self, purpose: str, sides: int = 12) -> int:
        key = self._key(f"{self._latest}|d{sides}")
        return self._die(key, self._actor, purpose, sides, real=self._real_dice)

    def _die(self, key: str, who: str, purpose: str, sides: int, *, real: bool) -> int:
        if not 1 <= self.dice.get(key, 0) <= sides:
            if real and not self.waiting:
                ask = Ask(about="die", prompt=f"Roll a d{sides}", detail=purpose, who=who, between=(1, sides))
                raise Undecided(ask, key)
            self.dice[key] = self._fresh.roll(purpose, sides)
        return self.dice[key]

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        self._latest = self._key(_named(who, test))

    def in_rolling_order(self, tests: dict[Fighter, Test]) -> list[Fighter]:
        """Ask every player who is called on at once. Those who have rolled come first, so that they see their die."""
        for who, test in tests.items():
            key = _first_throw(f"{_named(who, test)}#{self._counts[_named(who, test)] + 1}")
            if who.player.character_id in self._called_on and not (key in self.script.answers or key in self.dice):
                self.awaited[key] = _ask_to_roll(who.player, test)
        return sorted(tests, key=lambda who: any(ask.who == who.id for ask in self.awaited.values()))

    def throw(self, scene: Scene, who: Fighter, test: Test, *, again: bool = False) -> Roll:
        """Ask a player who is called on for their roll. If they used a real die, so does their reroll."""
        key, player, real = self._key(f"{self._latest}|throw"), who.player, self._real_dice
        if player.character_id in self._called_on:
            answer = self.script.answers.get(_first_throw(self._latest))
            if not (answer or key in self.dice or self.waiting):
                raise Undecided(_ask_to_roll(player, test), key)
            real = answer not in (None, ROLL_IT)
        if flipped := self.script.flipped.get(key):
            test = replace(test, bonus=test.bonus.flip(flipped))
        return Roll(test=test, die=self._die(key, player.id, test.purpose + ", again" * again, 12, real=real))

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[GearOffer]]) -> str:
        key, open_now = self._latest, tuple(offers())
        fates, taken = self.script.fates.get(key, ()), self.gears_spent[key]
        spending = taken < len(fates) and any(each.key == fates[taken] for each in open_now)
        self.thrown[key] = RecordedRoll(key=key, who=who.player.id, roll=roll, offers=() if spending else open_now)
        self.gears_spent[key] += spending
        return fates[taken] if spending else ""

    def choose(self, scene: Scene, ask: Ask) -> str:
        key = self._key(f"{self._latest}|{ask.about} {ask.concerns or ask.who}")
        if key in self.script.answers and ask.accepts(self.script.answers[key]):
            return self.script.answers[key]
        if self.waiting:
            return ask.default
        raise Undecided(ask, key)

    def settle(self, bar: DamageBar) -> DamageBar:
        return self._settle(bar) if self._settle else bar


def answered(script: Script, answer: Answer) -> Script:
    """Add the answer to the question that the script waits on."""
    assert script.ask
    key, is_die = script.ask_key, script.ask.about in ("roll", "die")
    return replace(
        script,
        answers={**script.answers, key: answer.key},
        dice={**script.dice, key: int(answer.key)} if is_die and answer.key != ROLL_IT else script.dice,
        flipped={**script.flipped, key: answer.setup.flipped} if answer.setup.flipped else script.flipped,
    )


def with_gear(script: Script, roll: str, use: str) -> Script:
    """Add a Gear of Fate to a roll. What was chosen because of that roll is asked again, and the Narrator may reply."""
    kept = (key for key in script.answers if key == _first_throw(roll) or not key.startswith(f"{roll}|"))
    return replace(
        script,
        fates={**script.fates, roll: (*script.fates.get(roll, ()), use)},
        answers={key: script.answers[key] for key in kept},
        passed=tuple(filter(None, script.passed)),
    )


def _named(who: Fighter, test: Test) -> str:
    return f"{who.id} {test.id or test.skill or 'test'}"


def _first_throw(roll: str) -> str:
    return f"{roll}|throw#1"


def _ask_to_roll(player: Fighter, test: Test) -> Ask:
    options = (Option(key=ROLL_IT, label="Roll it"),)
    return Ask(
        about="roll", prompt=test.purpose, options=options, default=ROLL_IT, who=player.id, between=(1, 12), test=test
    )

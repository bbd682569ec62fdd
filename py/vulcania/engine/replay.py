"""Dice and choices kept by name, so that a command can be played again with one of them changed."""

from collections import Counter
from collections.abc import Callable

from vulcania.catalogue.bars import DamageBar
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test
from vulcania.engine.state.fight import Ask, Option, RecordedRoll, Script
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Chooser, Scene

Settle = Callable[[DamageBar], DamageBar]


class Undecided(Exception):
    """A choice has come up that the script has no answer to."""

    def __init__(self, ask: Ask, key: str) -> None:
        self.ask, self.key = ask, key


class Replay(Chooser):
    """Takes each die and answer from the script if it is there, so changing one roll leaves the others as they fell."""

    def __init__(self, script: Script, dice: Dice, settle: Settle | None) -> None:
        self.script, self.fresh, self._settle = script, dice, settle
        self.dice = {**script.dice}
        self.thrown: dict[str, RecordedRoll] = {}
        self.waiting = False
        """One question is open already, so any other takes its default until that is answered."""
        self._counts: Counter[str] = Counter()
        self._latest = ""

    def _key(self, name: str) -> str:
        self._counts[name] += 1
        return f"{name}#{self._counts[name]}"

    def begin(self, number: int) -> None:
        """Start on the script's next command."""
        self._latest = f"{number}" if number else ""

    def roll(self, purpose: str, sides: int = 12) -> int:
        key = self._key(f"{self._latest}|d{sides} {purpose}")
        if not 1 <= self.dice.get(key, 0) <= sides:
            self.dice[key] = self.fresh.roll(purpose, sides)
        return self.dice[key]

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        self._latest = self._key(f"{who.id} {test.name}")

    def amend(self, who: Fighter, roll: Roll, offers: Callable[[], list[Option]]) -> str:
        key, open_now = self._latest, tuple(offers())
        self.thrown[key] = RecordedRoll(key=key, who=who.player.id, roll=roll, offers=open_now)
        fates, taken = self.script.fates.get(key, ()), self._counts[f"fates {key}"]
        self._counts[f"fates {key}"] += 1
        return fates[taken] if taken < len(fates) and any(each.key == fates[taken] for each in open_now) else ""

    def choose(self, scene: Scene, ask: Ask) -> str:
        key = self._key(f"{self._latest}|{ask.prompt}")
        if key in self.script.answers and ask.accepts(self.script.answers[key]):
            return self.script.answers[key]
        if self.waiting:
            return ask.default
        raise Undecided(ask, key)

    def settle(self, bar: DamageBar) -> DamageBar:
        return self._settle(bar) if self._settle else bar

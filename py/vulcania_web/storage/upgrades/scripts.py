"""Carrying over the latest order of a format 1 fight, by giving it again on the same dice and with the same answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored
from vulcania.dice.dice import DieNeeded
from vulcania.engine.play import Play
from vulcania.engine.state.command import Answer, Command, SpendGear
from vulcania.engine.state.script import Script
from vulcania.engine.state.state import State
from vulcania.table.commands import read_command


@dataclass(frozen=True, kw_only=True)
class Decided(Stored):
    """What a format 1 script had settled. The keys of its `dice` read "ROLL|d12 PURPOSE#1", in the order rolled."""

    waived: bool = False
    dice: Mapping[str, int] = field(default_factory=dict)
    answers: tuple[str, ...] = ()
    gears: tuple[tuple[str, ...], ...] = ()
    """For each of its Tests in order, how Gears of Fate were spent on it."""


class _SameDice:
    """Gives each saved die once: the first that was rolled for this purpose, or else the first of this size."""

    def __init__(self, saved: Mapping[str, int]) -> None:
        self.left = dict(saved)

    def roll(self, purpose: str, sides: int = 12) -> int:
        fitting = [key for key, die in self.left.items() if f"|d{sides} " in key and 1 <= die <= sides]
        if not fitting:
            raise DieNeeded(purpose, sides)
        return self.left.pop(next((key for key in fitting if f"|d{sides} {purpose}#" in key), fitting[0]))


def given_again(before: State, command: Command, decided: Decided) -> State | None:
    """Play the command as far as it had got. None if today's rules refuse it, or need a die that it never rolled."""
    play, answers = Play(_SameDice(decided.dice), read_command), [*decided.answers]
    gears = [(place, use) for place, uses in enumerate(decided.gears) for use in uses]
    try:
        state = play.apply(before, command, waived=decided.waived).state
        while state.saved.script and (decision := _next(state.saved.script, gears, answers)):
            state = play.apply(state, decision).state
    except (Refusal, DieNeeded):
        return None
    return state


def _next(script: Script, gears: list[tuple[int, str]], answers: list[str]) -> Command | None:
    """Take the next decision off its list. A Gear comes first, as spending one has later choices asked again."""
    if gears and gears[0][0] < len(script.thrown):
        place, use = gears.pop(0)
        return SpendGear(roll=script.thrown[place].key, use=use)
    fitting = [each for each in answers if script.ask and script.ask.accepts(each)]
    if fitting:
        return Answer(key=answers.pop(answers.index(fitting[0])))
    return Answer(key=script.ask.default) if script.ask and script.ask.about == "reaction" else None

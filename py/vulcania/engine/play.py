"""The one door: a state and a command go in, and a new state comes out with the events that led to it.

A command runs straight through on a working copy. When it meets a choice that has not been made, it stops, and the
scene is saved as far as it got, with a `Script`. An answer, or a Gear of Fate spent on one of its rolls, takes back
what the script did and plays it again on the same dice. Whatever else has happened to the characters meanwhile stays.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from vulcania.core.edits import followed_by
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice, DieNeeded, RealDice
from vulcania.dice.log import Line
from vulcania.dice.tests import Test
from vulcania.engine.obeying import obey, opened
from vulcania.engine.replay import Replay, Settle, Undecided
from vulcania.engine.state.command import Amend, Answer, Command, LetStand, SpendGear, Withdraw
from vulcania.engine.state.fight import MOST_COMMANDS, Fight, Given, SavedScene, Script
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.scene import Chooser
from vulcania.engine.state.state import State


class Applied(NamedTuple):
    """`events` are what the command wrote in the log, and `retracted` the earlier lines that they replace."""

    state: State
    events: tuple[Line, ...]
    retracted: tuple[Line, ...] = ()


@dataclass(frozen=True)
class Play:
    """`read_command` reads the JSON value of a saved command. `settle` sees each damage bar before its use."""

    dice: Dice
    read_command: Callable[[object], Command]
    settle: Settle | None = None

    def apply(self, state: State, command: Command, *, waived: bool = False) -> Applied:
        """Carry out a command. Raises `Refusal`, or `NumberNeeded` for a number that the book omits."""
        script = state.saved.script
        match command:
            case Answer():
                after = self._answer(state, command)
            case SpendGear():
                after = self._spend_gear(state, command)
            case Amend():
                after = self._amend(state, command, waived)
            case LetStand():
                return Applied(state.with_saved(script=script and script.passed_by(command.who)), ())
            case Withdraw():
                if script is None or script.ask is None:
                    raise Refusal("That choice is no longer open.")
                after = _withdrawn(state, script, "The Narrator takes that back.")
            case _:
                after = self._give(state, command, waived)
        if isinstance(after.saved, Fight):
            after = after.with_saved(changes=followed_by(after.saved.changes, after.edits_since(state)))
        log = after.saved.log
        kept = len(log) - after.saved.fresh
        return Applied(after, log[kept:], state.saved.log[kept:])

    def _give(self, state: State, command: Command, waived: bool) -> State:
        script, turns = state.saved.script, state.saved.progress.turns
        if not (command.who or command.is_narrators) and turns:
            command = replace(command, who=turns[-1].who)
        given = Given(command=command.text, waived=waived)
        if script and script.ask:
            if not command.corrects or len(script.commands) == MOST_COMMANDS:
                require_decided(state.saved)
            return self._play(_rewound(state, script), replace(script, commands=(*script.commands, given)), command)
        after = self._play(state, Script(commands=(given,)), command)
        if script is None or after.saved.script or command.closes_offers or after.saved.progress.phase == "over":
            return after
        if not command.corrects:  # whoever goes on to act has let their own rolls stand
            script = script.passed_by(state.saved.owner_of(command.who))
        if not any(each.offers for each in script.thrown) or len(script.commands) == MOST_COMMANDS:
            return after
        kept_open = replace(
            script,
            commands=(*script.commands, given),
            thrown=tuple(each for each in script.thrown if each.offers),
            edits=followed_by(script.edits, (*after.scene_edits_since(state), *after.edits_since(state))),
            lines=script.lines + after.saved.fresh,
        )
        return after.with_saved(script=kept_open)

    def _answer(self, state: State, answer: Answer) -> State:
        script = state.saved.script
        if not (script and script.ask and script.ask.accepts(answer.key) and answer.question in ("", script.ask_key)):
            raise Refusal("That choice is no longer open.")
        answered = replace(script, answers={**script.answers, script.ask_key: answer.key})
        try:
            return self._play(_rewound(state, script), answered)
        except Refusal as refusal:
            return _withdrawn(state, script, f"That is taken back, as things have changed since. {refusal}")

    def _spend_gear(self, state: State, spending: SpendGear) -> State:
        """What was chosen because of that roll is asked again."""
        script, roll = state.saved.script, spending.roll
        if script is None or script.owner_of_offer(roll, spending.use) is None:
            raise Refusal("It is too late for a Gear of Fate on that roll.", 64)
        first = self._read(script.commands[0])
        if first.setup.ruled is not None and spending.use != "upgrade":  # the Narrator's word was on the old total
            script = _beginning_with(script, replace(first, setup=replace(first.setup, ruled=None)))
        amended = replace(
            script,
            fates={**script.fates, roll: (*script.fates.get(roll, ()), spending.use)},
            answers={key: given for key, given in script.answers.items() if not key.startswith(f"{roll}|")},
            passed=tuple(filter(None, script.passed)),
        )
        return self._play(_rewound(state, script), amended)

    def _amend(self, state: State, amend: Amend, waived: bool) -> State:
        script, command = state.saved.script, self._read(Given(command=amend.command))
        first = script and self._read(script.commands[0])
        if not (script and first and _same_deed(first, command) and first.who == amend.who):
            raise Refusal("It is too late to change that roll.")
        return self._play(_rewound(state, script), _beginning_with(script, command, waived=waived))

    def _play(self, before: State, script: Script, newest: Command | None = None) -> State:
        """Play a script from its start. A later command that no longer fits is left out, unless it is the `newest`."""
        replay, state, stop = Replay(script, self.dice, self.settle), before, None
        unjudged, dealt = False, None
        for number, given in enumerate(script.commands):
            is_newest = newest is not None and number == len(script.commands) - 1
            command = newest if newest and is_newest else self._read(given)
            if stop and not command.corrects:
                continue
            replay.begin(number)
            scene = opened(state, replay, replay)
            scene.waived = given.waived
            try:
                obey(scene, command)
            except Undecided as undecided:
                stop, replay.waiting = undecided, True
            except Refusal:
                if is_newest or not number:
                    raise
                continue
            state, unjudged, dealt = scene.frozen(), unjudged or scene.unjudged, dealt or scene.dealt
        lines = len(state.saved.log) - len(before.saved.log)
        asked_has_left = stop and stop.ask.who not in ("", *(each.id for each in state.saved.combatants))
        if not (stop or replay.dice) or asked_has_left or state.saved.progress.phase == "over":
            return state.with_saved(fresh=lines)
        script = replace(
            script,
            dice=replay.dice,
            ask=stop.ask if stop else None,
            ask_key=stop.key if stop else "",
            unjudged=unjudged,
            dealt=dealt,
            thrown=tuple(replay.thrown.values()),
            edits=(*state.scene_edits_since(before), *state.edits_since(before)),
            lines=lines,
        )
        return state.with_saved(script=script.passed_by(*script.passed), fresh=lines)

    def _read(self, given: Given) -> Command:
        try:
            return self.read_command(json.loads(given.command))
        except (ValueError, RecursionError) as error:
            raise Refusal("What was saved of it is garbled.") from error


def require_decided(saved: SavedScene) -> None:
    if saved.ask:
        raise Refusal(f"Choose first, or undo. {saved.ask.prompt.rstrip('.')}.".replace("?.", "?"))


def _same_deed(one: Command, other: Command) -> bool:
    """Whether the two are of one kind, by the same hand, and for the same people."""
    return all(getattr(one, name) == getattr(other, name) for name in ("kind", "people", "is_narrators"))


def _beginning_with(script: Script, command: Command, *, waived: bool = False) -> Script:
    first, *rest = script.commands
    return replace(script, commands=(Given(command=command.text, waived=waived or first.waived), *rest))


def _rewound(state: State, script: Script) -> State:
    log = state.saved.log
    return state.without(script.edits).with_saved(log=log[: max(0, len(log) - script.lines)], script=None)


def _withdrawn(state: State, script: Script, why: str) -> State:
    """Where too much has changed to take the script back, what it did stands."""
    try:
        state = _rewound(state, script)
    except Refusal as refusal:
        why = str(refusal)
    return state.with_saved(log=(*state.saved.log, Line(text=why, override=True)), fresh=1, script=None)


class Preview(NamedTuple):
    """The first Test that a command would roll and who rolls it, or why the command would be refused."""

    test: Test | None = None
    who: str = ""
    refusal: Refusal | None = None
    notes: tuple[str, ...] = ()
    """What would happen on the way to the roll."""
    stray: bool = False
    """Chance will decide whom the shot finds."""


def preview(state: State, command: Command, *, waived: bool = False) -> Preview:
    """Carry out a command as far as its first die, so that what is shown is what will be rolled."""
    watcher = _Watcher()
    scene = opened(state, RealDice(), watcher)
    scene.waived = waived
    try:
        obey(scene, command)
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

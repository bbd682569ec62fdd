"""The one door: a state and a command go in, and a new state comes out with the events that led to it.

A command runs straight through on a working copy. When it meets a choice that has not been made, it stops, and the
scene is saved as far as it got, with a `Script`. An answer, or a Gear of Fate spent on one of its rolls, takes back
what the script did and plays it again on the same dice. Whatever else has happened to the characters meanwhile stays.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from vulcania.core.edits import followed_by
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.dice.dice import Dice, DieNeeded, RealDice
from vulcania.dice.log import Line
from vulcania.dice.tests import Test
from vulcania.engine.obeying import obey, opened
from vulcania.engine.queries import circumstances
from vulcania.engine.replay import Replay, Settle, Undecided, answered, with_gear
from vulcania.engine.rules.overrides import number_names
from vulcania.engine.state.command import Amend, Answer, Command, LetStand, SpendGear, Withdraw
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.scene import Chooser, Scene
from vulcania.engine.state.script import MOST_COMMANDS, Ask, Given, Script
from vulcania.engine.state.state import State


class Applied(NamedTuple):
    """`events` are what the command wrote in the log, and `retracted` the earlier lines that they replace."""

    state: State
    events: tuple[Line, ...]
    retracted: tuple[Line, ...] = ()


@dataclass(frozen=True)
class Play:
    """`read_command` reads the JSON value of a saved command. `settle` sees each damage bar before its use.

    With `real_dice`, each die is a saved question. The players of the characters `called_on` are asked to roll.
    """

    dice: Dice
    read_command: Callable[[object], Command]
    settle: Settle | None = None
    real_dice: bool = False
    called_on: tuple[str, ...] = ()

    def apply(self, state: State, command: Command, *, waived: bool = False) -> Applied:
        """Carry out a command. A `Refusal` changes nothing."""
        script = state.saved.script
        match command:
            case Answer():
                after = self._answer(state, command, waived)
            case SpendGear():
                after = self._spend_gear(state, command)
            case Amend():
                after = self._amend(state, command, waived)
            case LetStand():
                return Applied(state.with_saved(script=script and script.passed_by(command.who)), ())
            case Withdraw():
                if script is None or script.ask is None:
                    raise Refusal("That choice is no longer open.")
                after = self._withdraw(state, script, "The Narrator takes that back.")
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
        own = "" if command.is_narrators else state.saved.character_of(command.who)
        given = Given(command=command.text, waived=waived, called_on=tuple(id for id in self.called_on if id != own))
        if script and script.ask:
            if not command.corrects or len(script.commands) == MOST_COMMANDS:
                require_decided(state.saved)
            corrected = replace(script, commands=(*script.commands, given))
            return self._play(_rewound(state, script), self._replay(corrected), command)
        after = self._play(state, self._replay(Script(commands=(given,))), command)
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

    def _answer(self, state: State, answer: Answer, waived: bool) -> State:
        """A choice that the rules refuse leaves the question open. If it no longer comes up, all is withdrawn."""
        script = state.saved.script and state.saved.script.turned_to(answer.question)
        if not (script and script.ask and answer.question in ("", script.ask_key)):
            raise Refusal("That choice is no longer open.")
        ask = script.ask
        if not ask.accepts(answer.key):
            least, most = ask.between or (0, 0)
            raise Refusal(f"That takes a number from {least} to {most}." if most else "That choice is no longer open.")
        if waived:
            script = replace(script, commands=tuple(replace(each, waived=True) for each in script.commands))
        replay = self._replay(script if ask.number else answered(script, answer))
        try:
            before = _rewound(state, script)
            if ask.number:
                before = before.with_number(ask.concerns, ask.number, int(answer.key))
            return self._play(before, replay)
        except Refusal as refusal:
            if script.ask_key in replay.reached or refusal.waivable:
                raise
            return self._withdraw(state, script, f"That is taken back, as things have changed since. {refusal}")

    def _withdraw(self, state: State, script: Script, why: str) -> State:
        """Take a script back, apart from the Narrator's corrections. Where too much has changed, what it did stands."""
        try:
            state = _rewound(state, script)
        except Refusal as refusal:
            return _told(state.with_saved(script=None), str(refusal))
        state = _told(state, why)
        for given in script.commands[1:]:
            with suppress(Refusal):
                if self._read(given).corrects:
                    replay = self._replay(Script(commands=(given,), dice=script.dice))
                    replay.waiting = True
                    after = self._play(state, replay)
                    state = after.with_saved(script=None, fresh=state.saved.fresh + after.saved.fresh)
        return state

    def _spend_gear(self, state: State, spending: SpendGear) -> State:
        script, roll = state.saved.script, spending.roll
        if script is None or script.owner_of_offer(roll, spending.use) is None:
            raise Refusal("It is too late for a Gear of Fate on that roll.", 64)
        first = self._read(script.commands[0])
        same_total = spending.use in ("upgrade", "negate", "worsen")
        if first.setup.ruled is not None and not same_total:  # the Narrator's word was on the old total
            script = _beginning_with(script, replace(first, setup=replace(first.setup, ruled=None)))
        replay = self._replay(with_gear(script, roll, spending.use))
        after = self._play(_rewound(state, script), replay)
        if replay.gears_spent[roll] < len(replay.script.fates[roll]):
            raise Refusal("That Gear of Fate can no longer be spent on that roll.", 64)
        return after

    def _amend(self, state: State, amend: Amend, waived: bool) -> State:
        script, command = state.saved.script, self._read(Given(command=amend.command))
        first = script and self._read(script.commands[0])
        if not (script and first and _same_deed(first, command) and first.who == amend.who):
            raise Refusal("It is too late to change that roll.")
        return self._play(_rewound(state, script), self._replay(_beginning_with(script, command, waived=waived)))

    def _replay(self, script: Script) -> Replay:
        return Replay(script, self.dice, self.settle, real_dice=self.real_dice)

    def _play(self, before: State, replay: Replay, newest: Command | None = None) -> State:
        """Play a script from its start. A later command that no longer fits is left out, unless it is the `newest`."""
        script, state, stop = replay.script, before, None
        unjudged, dealt = False, None
        for number, given in enumerate(script.commands):
            is_newest = newest is not None and number == len(script.commands) - 1
            command = newest if newest and is_newest else self._read(given)
            if stop and not command.corrects:
                continue
            replay.begin(number, command.who if any(e.id == command.who for e in state.saved.combatants) else "")
            scene = opened(state, replay, replay)
            scene.waived = given.waived
            try:
                _obey(scene, command, waiting=replay.waiting)
            except Undecided as undecided:
                stop, replay.waiting = undecided, True
            except Refusal as refusal:
                if is_newest or not number:
                    raise
                state = _told(state, f"Something done since is left out, as it no longer fits. {refusal}")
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
            also={key: ask for key, ask in replay.awaited.items() if stop and key != stop.key},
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
    return replace(script, commands=(replace(first, command=command.text, waived=waived or first.waived), *rest))


def _rewound(state: State, script: Script) -> State:
    log = state.saved.log
    return state.without(script.edits).with_saved(log=log[: max(0, len(log) - script.lines)], script=None)


def _told(state: State, text: str) -> State:
    line = Line(text=text, event="override", override=True, told="Something is taken back.")
    return state.with_saved(log=(*state.saved.log, line), fresh=1)


def _obey(scene: Scene, command: Command, *, waiting: bool) -> None:
    """Carry out a command, and ask the Narrator for a number that the book omits, unless a question is `waiting`."""
    try:
        obey(scene, command)
    except NumberNeeded as needed:
        name = number_names(scene[needed.who]).get(needed.number, needed.number)
        if waiting:
            raise Refusal(f"Set {needed.name}'s {name} first: the book gives none.") from needed
        ask = Ask(
            about="number",
            prompt=f"{needed.name}: {name}",
            detail="The book gives no number for this, so it is the Narrator's to say.",
            concerns=needed.who,
            number=needed.number,
            between=(0 if needed.number == "damage_reduction" else 1, 99),
        )
        raise Undecided(ask, f"number {needed.who} {needed.number}") from needed


class Preview(NamedTuple):
    """The first Test that a command would roll and who rolls it, or why the command would be refused."""

    test: Test | None = None
    who: str = ""
    refusal: Refusal | None = None
    notes: tuple[str, ...] = ()
    """What would happen on the way to the roll."""
    stray: bool = False
    """Chance will decide whom the shot finds."""
    advantage: str = ""
    """Why an attack would have Combat Advantage, from where its maker will stand."""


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
        return Preview(
            watcher.test,
            watcher.who,
            notes=tuple(line.text for line in scene.lines),
            stray=stray,
            advantage=watcher.advantage,
        )
    return Preview()


class _Watcher(Chooser):
    test: Test | None = None
    who = advantage = ""

    def about_to_strike(self, scene: Scene, blow: Blow, target: Fighter) -> None:
        self.advantage = circumstances.advantage(scene, blow, target)

    def about_to_roll(self, who: Fighter, test: Test) -> None:
        self.test, self.who = test, who.id

"""The fight as it will stand at the next tap: a spent turn ended, and the moves that the tactics propose made.

None of that is saved until then, so the latest roll stays in view and a Gear of Fate can still change it.
"""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple, NoReturn

from vulcania.activities.fights.scenery import UseDoor
from vulcania.catalogue.bars import DamageBar
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import DieNeeded, RealDice
from vulcania.engine.obeying import obey, opened
from vulcania.engine.queries import space
from vulcania.engine.rules import powers
from vulcania.engine.rules.overrides import number_names
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.fighter import Fighter, NumberNeeded
from vulcania.engine.state.orders import Order, Verb, Way
from vulcania.engine.state.scene import Chooser, Scene
from vulcania.engine.state.script import Ask
from vulcania.simulation.map_tactics import MapTactics
from vulcania.simulation.tactics import END_TURN, Tactics
from vulcania.simulation.trial import SeededDice
from vulcania_web.components.fight import playing
from vulcania_web.components.map.editing import Editing
from vulcania_web.components.playing import looked_at
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App

MOST_STEPS = 16
Step = Order | UseDoor


@dataclass(frozen=True)
class Steering:
    """What the Narrator has left to the tactics. A turn is named by `turn_key`."""

    adds_of: str = ""
    """The fight whose Adds they play."""
    played: str = ""
    by_hand: str = ""
    lingering: str = ""
    """A spent turn that is kept open."""


class Ahead(NamedTuple):
    """`scene` is the fight after the `pending` steps. The first `began` of them come before its turn."""

    scene: Scene
    pending: tuple[Step, ...] = ()
    began: int = 0
    said: tuple[str, ...] = ()
    played: bool = False
    """The tactics play its turn."""
    proposal: Step | None = None
    """Their next step, which takes a roll or a choice, or hands over to a player's phone."""
    lacking: NumberNeeded | None = None
    """A number that the book omits, without which they cannot play the turn."""


def turn_key(scene: Scene) -> str:
    return f"{scene.saved.id} {scene.phase} {scene.round} {scene.turns[0].who if scene.turns else ''}"


def is_an_add(who: Fighter) -> bool:
    return who.stat_block is not None and who.stat_block.role == "add" and not who.rolls


def of(app: App, id: str) -> Ahead:
    fight = app.store.need(Fight, id)
    scene = looked_at(app, fight)
    if fight.ask or app.store.is_lent(fight) or app.view(Editing).open == id:
        return Ahead(scene)
    return _looked_ahead(scene, app.view(Steering), tuple(app.live.own_dice))


@lru_cache(maxsize=1)
def _looked_ahead(scene: Scene, steering: Steering, on_phones: tuple[str, ...]) -> Ahead:
    ahead = Ahead(scene)
    for _ in range(MOST_STEPS):
        scene = ahead.scene
        if scene.actor is None or scene.winner or scene.phase == "over":
            break
        played = _is_played(scene, steering)
        if not (played or (_is_spent(scene) and steering.lingering != turn_key(scene))):
            break
        try:
            step, after = _next_step(scene) if played else (END_TURN, _without_dice(scene, END_TURN))
        except NumberNeeded as needed:
            return ahead._replace(lacking=needed)
        ends = step == END_TURN
        if after is None or (ends and (after.actor is None or after.saved.character_of(after.actor.id) in on_phones)):
            return ahead._replace(played=played, proposal=step)
        pending = (*ahead.pending, step)
        said = tuple(line.text for line in playing.latest(after.saved) if line.text)
        ahead = Ahead(after, pending, len(pending) if ends else ahead.began, ahead.said + said)
    return ahead


def _is_played(scene: Scene, steering: Steering) -> bool:
    key, who = turn_key(scene), scene.actor
    left_to_them = key == steering.played or (
        steering.adds_of == scene.saved.id and is_an_add(scene[scene.turns[0].who])
    )
    return left_to_them and key != steering.by_hand and who is not None and not who.rolls


def _is_spent(scene: Scene) -> bool:
    """Whether nothing is left of the turn, not even a free command to a friend or a drone.

    Steps that are left over in melee do not count, as taking them would cost a Wound.
    """
    turn = scene.turns[-1]
    held_fast = not (turn.actions or turn.maneuvers or turn.attacks or turn.slips) and space.engaged(
        scene, scene[turn.who]
    )
    return bool(turn.used_up or held_fast) and not any(
        held.effect.cost == "free" and any(step.do in ("action", "attack") for step in held.effect.steps)
        for held in powers.available(scene, scene[turn.who]).values()
    )


def _next_step(scene: Scene) -> tuple[Step, Scene | None]:
    """Ask the tactics, and try their step. Lots fall the same way each time that a turn is looked at."""
    lots = SeededDice(scene.round * len(scene.fighters) + len(scene.acted))
    tactics = (MapTactics if scene.field else Tactics)(takes_aids=False)
    try:
        step = tactics.next_order(opened(scene.state, lots))
        step = step if step == END_TURN else replace(step, who=scene.turns[-1].who)
        return step, _without_dice(scene, step)
    except Refusal:
        return END_TURN, _without_dice(scene, END_TURN)


class _Stopped(Exception):
    """The step takes someone's decision."""


class _Stopper(Chooser):
    def choose(self, scene: Scene, ask: Ask) -> NoReturn:
        raise _Stopped

    def settle(self, bar: DamageBar) -> NoReturn:
        raise _Stopped


def _without_dice(scene: Scene, step: Step) -> Scene | None:
    """Give the scene after a step, or None if that takes a die, a choice or a number."""
    copy = opened(scene.state, RealDice(), _Stopper())
    try:
        obey(copy, step)
    except (DieNeeded, NumberNeeded, _Stopped):
        return None
    return opened(copy.frozen(), RealDice())


def _save(app: App, id: str, steps: tuple[Step, ...]) -> None:
    for step in steps:
        playing.play(app, id, step)


def catch_up(app: App, id: str, who: str = "") -> None:
    """Save what the screen shows, before the one who is shown acting does anything."""
    ahead = of(app, id)
    if ahead.scene.actor and who in ("", ahead.scene.actor.id):
        _save(app, id, ahead.pending)


@action
def take_over(app: App, id: str) -> None:
    """Play the turn on show by hand, without the move that was proposed."""
    ahead = of(app, id)
    _save(app, id, ahead.pending[: ahead.began])
    app.set_view(replace(app.view(Steering), by_hand=turn_key(ahead.scene)))


@action
def give(
    app: App,
    id: str,
    do: Verb,
    who: str = "",
    targets: tuple[str, ...] = (),
    using: str = "",
    ways: tuple[Way, ...] = (),
    close: bool = False,
) -> None:
    """Give the one who is shown acting an order that needs no planning."""
    catch_up(app, id, who)
    playing.give(app, id, do, who, targets, using, ways=ways, close=close)


@action
def end_turn(app: App, id: str) -> None:
    """End the turn that is still open. If the next is on show already, that one is not skipped."""
    ahead = of(app, id)
    if ahead.began and ahead.proposal != END_TURN:
        _save(app, id, ahead.pending[: ahead.began])
    else:
        _save(app, id, (*ahead.pending, END_TURN))


@action
def linger(app: App, id: str) -> None:
    """Go back to the turn that is still open."""
    key = turn_key(looked_at(app, app.store.need(Fight, id)))
    app.set_view(replace(app.view(Steering), lingering=key, by_hand=key))


@action
def play_turn(app: App, id: str) -> None:
    ahead = of(app, id)
    if ahead.played and ahead.proposal:
        _save(app, id, (*ahead.pending, ahead.proposal))
    else:
        _leave_to_tactics(app, id, replace(app.view(Steering), played=turn_key(ahead.scene), by_hand=""))


@action
def play_adds(app: App, id: str, on: bool) -> None:
    """Leave every Add's turn to the tactics from now on, or no longer."""
    if on:
        _leave_to_tactics(app, id, replace(app.view(Steering), adds_of=id, by_hand=""))
    else:
        take_over(app, id)
        app.set_view(replace(app.view(Steering), adds_of=""))


def _leave_to_tactics(app: App, id: str, steering: Steering) -> None:
    """Whole turns that need no roll are saved at once. One that does stays a proposal."""
    catch_up(app, id)
    app.set_view(steering)
    ahead = of(app, id)
    if ahead.lacking and not ahead.pending:
        name = number_names(ahead.scene[ahead.lacking.who]).get(ahead.lacking.number, ahead.lacking.number)
        raise Refusal(f"The book gives no {name} for {ahead.lacking.name}. Tap them in the order to set it.")
    _save(app, id, (*ahead.pending, END_TURN) if ahead.proposal == END_TURN else ahead.pending[: ahead.began])

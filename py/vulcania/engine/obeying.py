"""Carrying out a command on a working copy: which rule each order calls, and what follows every one."""

from collections.abc import Callable

from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.engine.effects import interpreter
from vulcania.engine.rules import (
    action_costs,
    attacks,
    exploring,
    health,
    initiative,
    maneuvers,
    overrides,
    powers,
    roll_call,
    rolling,
    test_outcomes,
    timing,
    turns,
)
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.command import Command
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order, Verb
from vulcania.engine.state.roll_setup import AS_IT_IS
from vulcania.engine.state.scene import Chooser, Scene, Turn
from vulcania.engine.state.state import State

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
_GIVING_AWAY: tuple[Verb, ...] = ("attack", "use", "cover-fire", "grapple")
"""What brings an adversary out of hiding."""


def opened(state: State, dice: Dice, chooser: Chooser | None = None) -> Scene:
    """Make the working copy of a scene, with everyone who is in it now."""
    scene = Scene(state, dice, chooser)
    scene.effects = interpreter
    if scene.phase != "over":
        roll_call.call(scene)
    return scene


def obey(scene: Scene, command: Command) -> None:
    """Carry out a command on a working copy, whose own chooser makes every choice."""
    if scene.phase == "over":
        raise Refusal("This fight is over.")
    scene.effects = interpreter
    scene.felled.clear()
    if command.who and command.acts:
        health.require_awake(scene, scene[command.who])
    scene.setup = command.setup
    try:
        if isinstance(command, Order):
            _obey_order(scene, command)
        else:
            assert isinstance(command, Activity)
            command.carry_out(scene)
    except rolling.Unjudged:
        scene.unjudged = True
    scene.setup = AS_IT_IS
    test_outcomes.settle(scene)
    turns.keep_going(scene)
    while scene.open_outcomes:  # from the Tests that begin a turn
        test_outcomes.settle(scene)
        turns.keep_going(scene)
    exploring.look_around(scene)


def _obey_order(scene: Scene, order: Order) -> None:
    if order.do in _OF_THE_TABLE:
        _OF_THE_TABLE[order.do](scene, order)
        return
    who = scene[order.who] if order.who else scene.actor
    if who is None or (order.do == "end-turn" and who is not scene.actor):
        raise Refusal("It is nobody's turn." if who is None else f"It is not {who.name}'s turn.")
    if order.do in _GIVING_AWAY:
        exploring.reveal(scene, who)
    if order.do == "end-turn":
        turns.end_turn(scene)
    elif order.do in _OF_ANYONE:
        _OF_ANYONE[order.do](scene, who, order)
    else:
        _OF_A_TURN[order.do](scene, who, action_costs.turn_for(scene, who), order)

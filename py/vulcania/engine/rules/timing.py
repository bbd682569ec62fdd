"""Acting at another time than one's slot: Prepare, Delay, Anticipate, and ties on Initiative (pp. 111-113)."""

from vulcania.core.refusal import Refusal
from vulcania.engine.queries import facts
from vulcania.engine.rules import action_costs
from vulcania.engine.rules.maneuvers import target_of
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn

ANTICIPATE_SLOTS = 2


def prepare(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    action_costs.pay(scene, who, turn, "action")
    if not facts.rule(scene, who, "free-prepare"):
        action_costs.pay(scene, who, turn, "maneuver")
    who.set_posture("prepared", True)
    scene.say(f"{who.name} prepares an Action for later in this round.", "turn", who)


def spring(scene: Scene, who: Fighter, order: Order) -> None:
    if "prepared" not in who.postures:
        scene.forbid(f"{who.name} has not prepared an Action in this round.", 113)
    who.set_posture("prepared", False)
    action_costs.grant(scene, who, "Prepared", actions=1)


def delay(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Put off their turn to a later slot. It costs the Maneuver, unless they are only settling a tie (p. 113)."""
    after = target_of(scene, who, order)
    if turn.extra or not scene.in_own_slot(who) or after.id not in scene.order or after.id in scene.acted:
        raise Refusal(f"{who.name} can only Delay from their own slot, until after someone who has yet to act.", 113)
    if turn.spent:
        scene.forbid(f"{who.name} has already acted in this turn.", 113)
    free = after in tied_with(scene, who) and turn.maneuvers >= 1 - scene.unready
    others = [id for id in scene.order if id != who.id]
    others.insert(others.index(after.id) + 1, who.id)
    scene.order = tuple(others)
    scene.turns.remove(turn)
    who.set_posture("yielded" if free else "delayed", True)
    scene.say(
        f"{who.name} lets {after.name} go first." if free else f"{who.name} delays until after {after.name}.",
        "turn",
        who,
    )


def tied_with(scene: Scene, who: Fighter) -> list[Fighter]:
    """The characters still to act in the first round who rolled the same Initiative (p. 111)."""
    if who.initiative is None:
        return []
    waiting = (scene[id] for id in scene.order if id != who.id and id not in scene.acted)
    return [each for each in waiting if each.standing and each.initiative == who.initiative]


def anticipate(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    action_costs.pay(scene, who, turn, "action")
    turn.actions = 0
    who.shift += ANTICIPATE_SLOTS
    scene.say(f"{who.name} anticipates, and moves {ANTICIPATE_SLOTS} up the order from next round.", "turn", who)

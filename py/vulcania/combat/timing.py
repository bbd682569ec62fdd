"""Acting at another time than one's slot: Prepare, Delay, Anticipate, and ties on Initiative (pp. 111-113)."""

from vulcania.combat import budget, facts, opening
from vulcania.combat.bout import Bout, Go
from vulcania.combat.fighter import Fighter
from vulcania.combat.maneuvers import target_of
from vulcania.combat.orders import Order
from vulcania.refusal import Refusal

ANTICIPATE_SLOTS = 2


def prepare(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    budget.pay(bout, who, go, "action")
    if not facts.rule(bout, who, "free-prepare"):
        budget.pay(bout, who, go, "maneuver")
    who.set_posture("prepared", True)
    bout.say(f"{who.name} prepares an Action for later in this round.")


def spring(bout: Bout, who: Fighter, order: Order) -> None:
    if "prepared" not in who.postures:
        bout.forbid(f"{who.name} has not prepared an Action in this round.", 113)
    who.set_posture("prepared", False)
    budget.grant(bout, who, "Prepared", actions=1)


def delay(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """They act again in the later slot, with the Maneuver gone unless they are only settling a tie."""
    after = target_of(bout, who, order)
    if go.extra or not bout.in_own_slot(who) or after.id not in bout.order or after.id in bout.acted:
        raise Refusal(f"{who.name} can only Delay from their own slot, until after someone who has yet to act.", 113)
    if go.spent:
        bout.forbid(f"{who.name} has already acted in this turn.", 113)
    free = after in tied_with(bout, who) and go.maneuvers >= 1 - bout.unready
    others = [id for id in bout.order if id != who.id]
    others.insert(others.index(after.id) + 1, who.id)
    bout.order = tuple(others)
    bout.turns.remove(go)
    who.set_posture("yielded" if free else "delayed", True)
    bout.say(f"{who.name} lets {after.name} go first." if free else f"{who.name} delays until after {after.name}.")


def tied_with(bout: Bout, who: Fighter) -> list[Fighter]:
    """The characters still to act in the first round who rolled the same Initiative (p. 111)."""
    rolled = {key for key in who.used if key.startswith(opening.ROLLED)}
    waiting = (bout[id] for id in bout.order if id != who.id and id not in bout.acted) if rolled else ()
    return [each for each in waiting if each.standing and not rolled.isdisjoint(each.used)]


def anticipate(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    budget.pay(bout, who, go, "action")
    go.actions = 0
    who.shift += ANTICIPATE_SLOTS
    bout.say(f"{who.name} anticipates, and moves {ANTICIPATE_SLOTS} up the order from next round.")

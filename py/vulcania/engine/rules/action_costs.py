"""Counting a turn's Maneuver and Action (pp. 111-113)."""

from vulcania.catalogue.vocabulary import Cost, Rule
from vulcania.engine.rules import conditions
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn

UNCOUNTED = 9
"""Maneuvers enough for anything, where the table keeps the count."""


def hindered_by(who: Fighter, rule: Rule) -> str:
    """The name of the condition that imposes this rule, if one does."""
    found = who.stats.rules.get(rule)
    return found[0].source.entry.name if found else ""


def actions_left(who: Fighter, turn: Turn) -> int:
    rules = who.stats.rules
    return 0 if "no-actions" in rules or (turn.spent and "action-or-maneuver" in rules) else turn.actions


def maneuvers_left(who: Fighter, turn: Turn) -> int:
    rules = who.stats.rules
    return 0 if "no-maneuvers" in rules or (turn.spent and "action-or-maneuver" in rules) else turn.maneuvers


def require_nerve(scene: Scene, who: Fighter) -> None:
    if cause := hindered_by(who, "flees"):
        scene.forbid(f"{who.name} is {cause} and can only flee.", 119)


def turn_for(scene: Scene, who: Fighter) -> Turn:
    """The turn that pays for what they do. By the Narrator's override, one out of turn costs nothing."""
    if scene.paper:
        return Turn(who.id, actions=1, maneuvers=UNCOUNTED)
    if scene.turns and scene.turns[-1].who == who.id:
        return scene.turns[-1]
    scene.forbid(f"It is not {who.name}'s turn.", 111)
    return Turn(who.id, actions=1, maneuvers=1)


def pay(scene: Scene, who: Fighter, turn: Turn, cost: Cost, *, struggling: bool = False, holding: bool = False) -> None:
    """Take a cost out of their turn.

    A second Maneuver takes the Action. `struggling` against a condition is allowed even with no Actions.

    A grappler lets go by spending an Action on anything but `holding` on (p. 115).
    """
    if cost in ("free", "reaction"):
        return
    actions, maneuvers, had = actions_left(who, turn), maneuvers_left(who, turn), turn.actions
    if struggling and "no-maneuvers" not in who.stats.rules:
        actions = turn.actions
    if cost == "downtime":
        scene.forbid("That takes longer than a fight allows.", 108)
    elif cost == "maneuver" and maneuvers:
        turn.maneuvers -= 1
    elif cost == "round":
        if not (actions and maneuvers) or (not struggling and "action-or-maneuver" in who.stats.rules):
            scene.forbid(_why_not(who, turn, "whole round"), 113)
        turn.actions, turn.maneuvers = max(0, turn.actions - 1), max(0, turn.maneuvers - 1)
    else:
        if not actions or (cost == "maneuver" and "no-maneuvers" in who.stats.rules):
            scene.forbid(_why_not(who, turn, cost.title()), 111)
        turn.actions = max(0, turn.actions - 1)
    if turn.actions < had and not holding:
        for captive, active in conditions.captives(scene, who, "source-turns"):
            conditions.cure(scene, captive, active.condition)
    turn.spent = True


def _why_not(who: Fighter, turn: Turn, needed: str) -> str:
    cause = hindered_by(who, "no-actions") or hindered_by(who, "no-maneuvers") or hindered_by(who, "action-or-maneuver")
    return f"{who.name} {f'is {cause} and ' if cause else ''}has no {needed} left for that."


def grant(scene: Scene, who: Fighter, why: str, *, actions: int = 0, maneuvers: int = 0) -> Turn | None:
    """Give them Actions or Maneuvers: in their turn if they are acting, or else interrupting whoever is."""
    if not who.standing:
        return None
    if not scene.turns or scene.turns[-1].who != who.id:
        scene.turns.append(Turn(who.id, extra=True, reason=why))
    if who.master and actions > 0 and not who.controlled:
        who.controlled = True
    turn = scene.turns[-1]
    turn.actions, turn.maneuvers = max(0, turn.actions + actions), max(0, turn.maneuvers + maneuvers)
    if actions > 0 or maneuvers > 0:
        scene.say(f"{why}: {who.name} gains {'an Action' if actions else 'a Maneuver'}.", "turn", who)
    return turn

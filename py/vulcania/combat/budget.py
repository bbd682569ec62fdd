"""Counting a turn's Maneuver and Action (pp. 111-113)."""

from vulcania.catalogue.vocabulary import Cost, Rule
from vulcania.combat import marks
from vulcania.combat.bout import Bout, Go
from vulcania.combat.fighter import CONTROLLED, Fighter


def hindered_by(who: Fighter, rule: Rule) -> str:
    """The name of the condition that imposes this rule, if one does."""
    found = who.form.rules.get(rule)
    return found[0].source.entry.name if found else ""


def actions_left(who: Fighter, go: Go) -> int:
    rules = who.form.rules
    return 0 if "no-actions" in rules or (go.spent and "action-or-maneuver" in rules) else go.actions


def maneuvers_left(who: Fighter, go: Go) -> int:
    rules = who.form.rules
    return 0 if "no-maneuvers" in rules or (go.spent and "action-or-maneuver" in rules) else go.maneuvers


def require_nerve(bout: Bout, who: Fighter) -> None:
    if cause := hindered_by(who, "flees"):
        bout.forbid(f"{who.name} is {cause} and can only flee.", 119)


def turn_for(bout: Bout, who: Fighter) -> Go:
    """The turn that pays for what they do. By the Narrator's override, one out of turn costs nothing."""
    if bout.turns and bout.turns[-1].who == who.id:
        return bout.turns[-1]
    bout.forbid(f"It is not {who.name}'s turn.", 111)
    return Go(who.id, actions=1, maneuvers=1)


def pay(bout: Bout, who: Fighter, go: Go, cost: Cost, *, struggling: bool = False, holding: bool = False) -> None:
    """A second Maneuver takes the Action. `struggling` against a condition is allowed even with no Actions.

    A grappler lets go by spending an Action on anything but `holding` on (p. 115).
    """
    if cost in ("free", "reaction"):
        return
    actions, maneuvers, had = actions_left(who, go), maneuvers_left(who, go), go.actions
    if struggling and "no-maneuvers" not in who.form.rules:
        actions = go.actions
    if cost == "downtime":
        bout.forbid("That takes longer than a fight allows.", 108)
    elif cost == "maneuver" and maneuvers:
        go.maneuvers -= 1
    elif cost == "round":
        if not (actions and maneuvers) or (not struggling and "action-or-maneuver" in who.form.rules):
            bout.forbid(_why_not(who, go, "whole round"), 113)
        go.actions, go.maneuvers = max(0, go.actions - 1), max(0, go.maneuvers - 1)
    else:
        if not actions or (cost == "maneuver" and "no-maneuvers" in who.form.rules):
            bout.forbid(_why_not(who, go, cost.title()), 111)
        go.actions = max(0, go.actions - 1)
    if go.actions < had and not holding:
        for captive, mark in marks.captives(bout, who, "source-turns"):
            marks.cure(bout, captive, mark.condition)
    go.spent = True


def _why_not(who: Fighter, go: Go, needed: str) -> str:
    cause = hindered_by(who, "no-actions") or hindered_by(who, "no-maneuvers") or hindered_by(who, "action-or-maneuver")
    return f"{who.name} {f'is {cause} and ' if cause else ''}has no {needed} left for that."


def grant(bout: Bout, who: Fighter, why: str, *, actions: int = 0, maneuvers: int = 0) -> Go | None:
    """Add to their turn if they are acting; otherwise they interrupt whoever is."""
    if not who.standing:
        return None
    if not bout.turns or bout.turns[-1].who != who.id:
        bout.turns.append(Go(who.id, extra=why))
    if who.master and actions > 0 and CONTROLLED not in who.used:
        who.used += (CONTROLLED,)
    go = bout.turns[-1]
    go.actions, go.maneuvers = max(0, go.actions + actions), max(0, go.maneuvers + maneuvers)
    if actions > 0 or maneuvers > 0:
        bout.say(f"{why}: {who.name} gains {'an Action' if actions else 'a Maneuver'}.")
    return go

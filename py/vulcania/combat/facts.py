"""Which facts hold for a combatant now, and so which of its rules and modifiers apply."""

from collections.abc import Callable, Mapping
from typing import Any

from vulcania.belongings.companions import mind_touch_range
from vulcania.catalogue.effects import Exemption
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Fact, Rule, Selector
from vulcania.combat import space
from vulcania.combat.arms import Arm
from vulcania.combat.bout import Bout
from vulcania.combat.fighter import Fighter
from vulcania.combat.form import Truths
from vulcania.dice.total import Total

POINT_BLANK = 3
NOTHING: Truths = frozenset()
Given = Mapping[Fact, bool]
Judge = Callable[[Bout, Fighter, Fighter], bool]


def truths(bout: Bout, who: Fighter, other: Fighter | None = None, given: Given | None = None) -> Truths:
    """`other` is the other side of the roll, and `given` what the attack itself settles."""
    form = who.form
    if not form.needs:
        return NOTHING
    found = []
    for fact in form.needs:
        known = given.get(fact) if given else None
        if known is None:
            known = form.facts.get(fact)
        if known is None and fact in _OF_SELF:
            known = _OF_SELF[fact](bout, who)
        if known is None and other and fact in _OF_BOTH:
            known = _OF_BOTH[fact](bout, who, other)
        if known:
            found.append(fact)
    return frozenset(found)


def holds(held: Held[Any], true: Truths) -> bool:
    return true.issuperset(held.when)


def rule(
    bout: Bout,
    who: Fighter,
    name: Rule,
    other: Fighter | None = None,
    arm: Arm | None = None,
    given: Given | None = None,
) -> Exemption | None:
    """The effect that changes this rule for them, if one does; of several, the one with most."""
    candidates = who.form.rules.get(name)
    if not candidates:
        return None
    true = truths(bout, who, other, given or (arm.facts if arm else None))
    using = arm.using if arm else who.form.in_hand
    found = [
        held.effect
        for held in candidates
        if holds(held, true) and held.goes_with(using) and held.effect.attack in ("", arm.id if arm else "")
    ]
    return max(found, key=lambda effect: effect.amount) if found else None


def modifiers(who: Fighter, of: Selector, true: Truths, using: tuple[str, ...] = (), *, test: bool = False) -> Total:
    total = who.form.modifiers(of, true, using, test=test)
    return total.flip(who.flipped) if who.flipped else total


def bonus(bout: Bout, who: Fighter, of: Selector) -> int:
    """The sum of their modifiers to something that involves nobody else."""
    return modifiers(who, of, truths(bout, who)).value if of in who.form.modified else 0


def ganged_by(bout: Bout, target: Fighter) -> int:
    """How many enemies count as being in melee with them (p. 115)."""
    count = len(space.engaged(bout, target))
    if count > 1 and "outnumbered-by" in target.form.modified:
        own = frozenset(fact for fact in target.form.needs if target.form.facts.get(fact))
        count += modifiers(target, "outnumbered-by", own).value
    return count


def _marked_by(sufferer: Fighter, source: Fighter, fact: Fact) -> bool:
    """They have a condition from `source` that is named for this fact, or whose effects ask about it."""
    for mark in sufferer.marks:
        entry = sufferer.form.catalogue.conditions.get(mark.condition) if mark.source == source.id else None
        if entry and (entry.id == fact or any(fact in getattr(effect, "when", ()) for effect in entry.effects())):
            return True
    return False


def _mind_touched(bout: Bout, who: Fighter, other: Fighter) -> bool:
    reach = mind_touch_range(who.form.sheet) if who.form.sheet else None
    return reach is not None and space.within(bout, who, other, reach) is not False and space.sees(bout, who, other)


def _suffering(condition: str) -> Judge:
    return lambda bout, who, other: condition in other.form.suffers


_OF_SELF: dict[Fact, Callable[[Bout, Fighter], bool]] = {
    "engaged": lambda bout, who: bool(space.engaged(bout, who)),
    "single-opponent": lambda bout, who: len(space.engaged(bout, who)) <= 1,
    "outnumbered": lambda bout, who: len(space.engaged(bout, who)) > 1,
    "before-initiative": lambda bout, who: bout.phase in ("opening", "surprise"),
    "not-surprised": lambda bout, who: "surprised" not in who.form.suffers,
    "acting": lambda bout, who: bout.actor is who,
    "has-attacked": lambda bout, who: bool((go := bout.turn_of(who)) and go.attacked),
    "out-of-wounds": lambda bout, who: who.wounds_left == 0,
}
_OF_BOTH: dict[Fact, Judge] = {
    "within-3": lambda bout, who, other: bool(space.within(bout, who, other, POINT_BLANK)),
    "outnumbering": lambda bout, who, other: ganged_by(bout, other) > 1,
    "mind-touched": _mind_touched,
    "sworn-enemy": lambda bout, who, other: _marked_by(other, who, "sworn-enemy"),
    "versus-source": lambda bout, who, other: _marked_by(who, other, "versus-source"),
    "target-damaged": lambda bout, who, other: other.wounds_lost > 0,
    "target-immobilized": _suffering("immobilized"),
    "target-disoriented": _suffering("disoriented"),
    "target-prone": _suffering("prone"),
    "target-surprised": _suffering("surprised"),
    "target-unbalanced": _suffering("unbalanced"),
}
ABOUT_A_TARGET = frozenset(_OF_BOTH)

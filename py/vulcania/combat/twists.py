"""Opportunities and Catastrophic Failures on Tests other than an attack, Dodge, Evade or Initiative (pp. 63, 296)."""

from dataclasses import replace
from functools import partial

from vulcania.catalogue.effects import Opportunity
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Deed, Fact, Trigger
from vulcania.combat import aftermath, deeds, facts, gear, marks, space
from vulcania.combat.aftermath import Sequel
from vulcania.combat.arms import UNARMED
from vulcania.combat.bout import Bout, Twist
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Option
from vulcania.combat.fighter import Fighter

_PART_OF_A_BLOW: frozenset[Deed] = deeds.BEFORE_THE_HIT | {"redirect", "drain", "prolong"}
_IN_MELEE: frozenset[Trigger] = frozenset({"melee-attack", "dodge"})


def settle(bout: Bout) -> None:
    """Each is chosen once its Test has had its own result."""
    while bout.twists:
        twist = bout.twists.pop(0)
        who = twist.who
        if who.status in ("out", "dead"):
            continue
        near = space.engaged(bout, who) if who.standing else []
        foe = twist.other if twist.other in bout.enemies(who) else next(iter(near), None)
        if twist.roll.catastrophic:
            sequels = _catastrophes(bout, twist, foe, close=foe in near)
            aftermath.decide(bout, None, f"{who.name}'s Catastrophic Failure", sequels).finish(bout)
        else:
            sequels = _opportunities(bout, twist, foe)
            aftermath.decide(bout, who, f"{who.player.name}'s Opportunity", sequels).finish(bout)


def _opportunities(bout: Bout, twist: Twist, foe: Fighter | None) -> list[Sequel]:
    """A grapple is an unarmed melee attack (p. 115). On any other Test, those made for a blow are rare."""
    who, grapples = twist.who, twist.grapples
    bare = who.form.arms.get(UNARMED) if grapples else None
    given: dict[Fact, bool] = {**(bare.facts if bare else {}), "succeeded": bool(twist.roll.success)}
    true = facts.truths(bout, who, foe, given)
    found = aftermath.opportunities(bout, who.player, foe, None, "companion") if who.master else []
    for held in (*_without_a_blow(who), *aftermath.OPPORTUNITIES):
        fits = grapples and "melee-attack" in held.effect.triggers and held.goes_with(()) and facts.holds(held, true)
        if who.standing or _on_any_test(held):
            found.append(aftermath.sequel(held, who, foe, None, fits or _on_any_test(held)))
    for each in found if marks.captives(bout, who, "source-turns") else ():
        if any(step.do == "push" and step.who == "target" for step in each.steps):
            each.option = replace(each.option, detail=f"{each.option.detail} That ends the hold.")
    return [*found, aftermath.something_else("Tell the Narrator.", who)]


def _catastrophes(bout: Bout, twist: Twist, foe: Fighter | None, *, close: bool) -> list[Sequel]:
    """The adversary's Opportunities and the base Catastrophic Failures are rare unless the two are in melee."""
    who, gun, found = twist.who, twist.gun, []
    if gun and gun.facts["firearm"] and not facts.rule(bout, who, "never-jams", arm=gun):
        jam = Option(key="mishap", label=f"The {gun.name} jams")
        found.append(Sequel(jam, Cast(jam.label, who), mishap=partial(gear.trouble, bout, who, gun, "jammed")))
    if foe and foe.stats and who.standing:
        true = facts.truths(bout, foe, who)
        triggers = {"dodge"} if twist.grapples else _IN_MELEE
        for held in _without_a_blow(foe):
            fits = close and not held.effect.attack and not triggers.isdisjoint(held.effect.triggers)
            found.append(aftermath.sequel(held, foe, who, None, fits and facts.holds(held, true)))
    for held in aftermath.CATASTROPHES:
        if who.standing or _on_any_test(held):
            found.append(aftermath.sequel(held, foe or who, who, None, close or _on_any_test(held)))
    return [*found, aftermath.something_else("The Narrator tells it.", who)]


def _on_any_test(held: Held[Opportunity]) -> bool:
    """The +1 and the −1 of p. 63."""
    return held in (*aftermath.OPPORTUNITIES, *aftermath.CATASTROPHES) and held.effect.steps[0].do == "next-test"


def _without_a_blow(who: Fighter) -> list[Held[Opportunity]]:
    """Their own that can be carried out when no weapon has hit."""
    return [
        held
        for held in who.form.in_force.all(Opportunity)
        if not held.source.weapon
        and held.goes_with(who.form.in_hand)
        and not {"initiative", "companion"}.issuperset(held.effect.triggers)
        and not any(step.do in _PART_OF_A_BLOW or step.who == "struck" for step in held.effect.steps)
    ]

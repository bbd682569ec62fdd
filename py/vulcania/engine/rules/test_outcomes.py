"""Opportunities and Catastrophic Failures on Tests other than an attack, Dodge, Evade or Initiative (pp. 63, 296)."""

from dataclasses import replace
from functools import partial

from vulcania.catalogue.effects import Opportunity
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Fact, StepKind, Trigger
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import catastrophes, conditions, equipment, opportunities
from vulcania.engine.rules.opportunities import OutcomeOption
from vulcania.engine.state.arms import UNARMED
from vulcania.engine.state.effect_context import BEFORE_THE_HIT, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import OpenOutcome, Scene
from vulcania.engine.state.script import Option

_PART_OF_A_BLOW: frozenset[StepKind] = BEFORE_THE_HIT | {"redirect", "drain", "prolong"}
_IN_MELEE: frozenset[Trigger] = frozenset({"melee-attack", "dodge"})


def settle(scene: Scene) -> None:
    """Have each open Opportunity and Catastrophic Failure chosen, now that its Test has had its own result."""
    while scene.open_outcomes:
        pending = scene.open_outcomes.pop(0)
        who = pending.who
        if who.status in ("out", "dead"):
            continue
        near = space.engaged(scene, who) if who.standing else []
        foe = pending.other if pending.other in scene.enemies(who) else next(iter(near), None)
        if pending.roll.catastrophic:
            outcomes = _catastrophes(scene, pending, foe, close=foe in near)
            opportunities.decide(scene, who, outcomes, catastrophe=True).finish(scene)
        else:
            outcomes = _opportunities(scene, pending, foe)
            opportunities.decide(scene, who, outcomes).finish(scene)


def _opportunities(scene: Scene, pending: OpenOutcome, foe: Fighter | None) -> list[OutcomeOption]:
    """A grapple is an unarmed melee attack (p. 115). On any other Test, those made for a blow are rare."""
    who, grapples = pending.who, pending.grapples
    bare = who.stats.arms.get(UNARMED) if grapples else None
    given: dict[Fact, bool] = {**(bare.facts if bare else {}), "succeeded": bool(pending.roll.success)}
    true = facts.truths(scene, who, foe, given)
    found = opportunities.opportunities(scene, who.player, foe, None, "companion") if who.master else []
    for held in (*_without_a_blow(who), *opportunities.OPPORTUNITIES):
        fits = grapples and "melee-attack" in held.effect.triggers and held.goes_with(()) and facts.holds(held, true)
        if who.standing or _on_any_test(held):
            found.append(opportunities.outcome(held, who, foe, None, fits or _on_any_test(held)))
    for each in found if conditions.captives(scene, who, "source-turns") else ():
        if any(step.do == "push" and step.who == "target" for step in each.steps):
            each.option = replace(each.option, detail=f"{each.option.detail} That ends the hold.")
    return [*found, opportunities.something_else("Tell the Narrator.", who)]


def _catastrophes(scene: Scene, pending: OpenOutcome, foe: Fighter | None, *, close: bool) -> list[OutcomeOption]:
    """The adversary's Opportunities and the base Catastrophic Failures are rare unless the two are in melee."""
    who, gun, found = pending.who, pending.gun, []
    if gun and gun.facts["firearm"] and not facts.rule(scene, who, "never-jams", arm=gun):
        jam = Option(key="mishap", label=f"The {gun.name} jams")
        found.append(
            OutcomeOption(
                jam, EffectContext(jam.label, who), mishap=partial(equipment.trouble, scene, who, gun, "jammed")
            )
        )
    if foe and foe.stat_block and who.standing:
        true = facts.truths(scene, foe, who)
        triggers = {"dodge"} if pending.grapples else _IN_MELEE
        for held in _without_a_blow(foe):
            fits = close and not held.effect.attack and not triggers.isdisjoint(held.effect.triggers)
            found.append(opportunities.outcome(held, foe, who, None, fits and facts.holds(held, true)))
    for held in catastrophes.CATASTROPHES:
        if who.standing or _on_any_test(held):
            found.append(opportunities.outcome(held, foe or who, who, None, close or _on_any_test(held)))
    return [*found, opportunities.something_else("The Narrator tells it.", who)]


def _on_any_test(held: Held[Opportunity]) -> bool:
    """The +1 and the −1 of p. 63."""
    return held in (*opportunities.OPPORTUNITIES, *catastrophes.CATASTROPHES) and held.effect.steps[0].do == "next-test"


def _without_a_blow(who: Fighter) -> list[Held[Opportunity]]:
    """Their own that can be carried out when no weapon has hit."""
    return [
        held
        for held in who.stats.in_force.all(Opportunity)
        if not held.source.weapon
        and held.goes_with(who.stats.in_hand)
        and not {"initiative", "companion"}.issuperset(held.effect.triggers)
        and not any(step.do in _PART_OF_A_BLOW or step.who == "struck" for step in held.effect.steps)
    ]

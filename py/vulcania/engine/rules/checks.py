"""The Test that an Action calls for, and which of its steps follow."""

from collections.abc import Sequence

from vulcania.catalogue.effects import Action, Check, Step
from vulcania.catalogue.entry import Entry
from vulcania.character.inventory import doses
from vulcania.core.replacing import replace
from vulcania.dice.tests import Roll, Test
from vulcania.engine.queries import facts
from vulcania.engine.rules import rolling
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.scene import OpenOutcome, Scene


def steps_for(action: Action, roll: Roll | None) -> Sequence[Step]:
    """Pick the steps for a roll. An Opportunity adds to a Success, and a Catastrophic Failure replaces a Failure."""
    if roll is None or roll.success is not False:
        return (*action.steps, *action.opportunity) if roll and roll.opportunity else action.steps
    return (roll.catastrophic and action.catastrophe) or action.failure


def backfires(action: Action) -> bool:
    """Whether a natural 1 damages whoever rolled it, so that at 1 Wound it can be rerolled (p. 64)."""
    return any(step.do in ("damage", "die") and step.who == "self" for step in action.catastrophe or action.failure)


def difficulty(scene: Scene, context: EffectContext, check: Check) -> int | None:
    """Work out the Difficulty. None leaves it to the Narrator, as against someone on paper."""
    holder, target = context.holder, context.target
    if check.against and target:
        return rolling.score(scene, target, "brawl" if check.against == "attack" else check.against, holder)
    if context.from_sheet and (check.against or (check.difficulty is None and not _is_kept_up(scene, context))):
        return None
    return rolling.difficulty_of(scene, context.active, check) + _added(context, check)


def _is_kept_up(scene: Scene, context: EffectContext) -> bool:
    """The condition that is being resisted has a Difficulty of its own, or a source in the fight to give one."""
    active = context.active
    return active is not None and (active.difficulty is not None or active.source in scene.fighters)


def _added(context: EffectContext, check: Check) -> int:
    thing = context.holder.stats.catalogue.equipment.get(context.item)
    if check.plus == "own-wounds-lost":
        return max(0, context.holder.wounds_lost)
    if check.plus == "target-wounds-lost" and (context.target or not context.from_sheet):
        return max(0, (context.target or context.holder).wounds_lost)
    if check.plus == "targets" and not context.from_sheet:
        return len(context.covered or ())
    if check.plus == "complexity" and thing:
        return thing.complexity or 0
    return context.amount if check.plus else 0


def planned(
    scene: Scene, context: EffectContext, check: Check, entry: Entry, *, harder: int = 0, modifier: int = 0
) -> Test:
    """Build the holder's Test for an Action of this entry."""
    who, against = context.holder, difficulty(scene, context, check)
    true = facts.truths(scene, who, context.target)
    test = rolling.planned(
        who, check.skill, true, None if against is None else against + harder, (("Narrator", modifier),)
    )
    test = replace(test, bonus=test.bonus.about(doses.topic_of(check, entry)))
    untrained = bool(check.proficiency) and not who.sheet.build.has("proficiencies", check.proficiency)
    return replace(test, unproficient=True) if untrained else test


def roll(scene: Scene, context: EffectContext, action: Action, test: Test, *, hurts: bool) -> Roll:
    """Roll it. An Opportunity or Catastrophic Failure that the Action has no use for is left open."""
    result = rolling.roll(scene, context.holder, test, hurts=hurts, gears=not (action.test and action.test.no_gears))
    pending = OpenOutcome(context.holder, result, context.target)
    rolling.leave_open(
        scene, pending, own_opportunity=bool(action.opportunity), own_catastrophe=bool(action.catastrophe)
    )
    rolling.succeeded(result)
    return result

"""Effects that happen unasked, at a moment of the fight."""

from dataclasses import replace

from vulcania.catalogue.effects import Check, Response
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.character.character import ActiveCondition
from vulcania.engine.effects import effect_steps
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import conditions, health, rolling
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fight import Presence
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def fire(scene: Scene, who: Fighter, moment: str, other: Fighter | None = None, blow: Blow | None = None) -> None:
    """Set off someone's responses to a moment, such as being hurt."""
    found = who.stats.responses.get(moment)
    if not found:
        return
    true = facts.truths(scene, who, other, blow.facts if blow else None)
    for held in found:
        if facts.holds(held, true) and held.goes_with(blow.arm.using if blow else who.stats.in_hand):
            source = held.source.entry.id
            if source in who.stats.suffers or source not in who.stats.catalogue.conditions or held.source.possession:
                _respond(scene, who, held, other, conditions.find(who, source), blow)


def of_condition(scene: Scene, who: Fighter, active: ActiveCondition, moment: str) -> None:
    """Set off a condition's own "onset" or "expiry"."""
    condition = who.stats.catalogue.conditions.get(active.condition)
    for held in InForce([Source(condition)]).all(Response) if condition and condition.features else ():
        if held.effect.on == moment:
            _respond(scene, who, held, scene.fighters.get(active.source), active)


def arrive(scene: Scene, who: Fighter) -> None:
    """Set off their responses to the start of the fight, once. Each enemy but a companion tests against them."""
    found = who.stats.responses.get("fight-start")
    if not found or who.arrived:
        return
    who.arrived = True
    for held in found:
        resisted = held.effect.test and held.effect.test.against
        for enemy in [each for each in scene.enemies(who) if not each.master] if resisted else [None]:
            _respond(scene, who, held, enemy, only_target=enemy is not None)


def come_near(scene: Scene) -> None:
    """Bring Fear and Terror on whoever has newly come within their reach; with no map, on everyone at once."""
    for who in [*scene.fighters.values()]:
        for held in who.stats.responses.get("first-near", ()) if who.standing and not who.hidden else ():
            reach = max((step.within for step in held.effect.steps), default=0)
            for enemy in scene.enemies(who):
                dread = Presence(source=who.id, feature=held.key)
                if (
                    dread not in enemy.faced
                    and not enemy.master
                    and space.within(scene, who, enemy, reach) is not False
                ):
                    enemy.faced += (dread,)
                    _respond(scene, who, held, enemy)


def _respond(
    scene: Scene,
    who: Fighter,
    held: Held[Response],
    other: Fighter | None,
    active: ActiveCondition | None = None,
    blow: Blow | None = None,
    *,
    only_target: bool = False,
) -> None:
    response = held.effect
    context = EffectContext(held.name, who, other, blow, held.source.possession, active=active, armor_counts=False)
    if only_target and other:
        context.picked["enemies-near"] = [other]
    avoided = response.test is not None and _avoids(scene, context, response, response.test)
    effect_steps.run(scene, context, response.passed if avoided else response.steps)


def _avoids(scene: Scene, context: EffectContext, response: Response, check: Check) -> bool:
    who, other = context.holder, context.target
    if check.against and other:
        inflicted = {step.condition for step in response.steps}
        if inflicted <= other.stats.in_force.immunities:
            return True
        difficulty = check.difficulty or max(rolling.score(scene, who, check.skill), who.printed("difficulty") or 0)
        scene.say(f"{other.name} faces {who.name}'s {context.name}.", "effect", other)
        who, other, skill = other, who, str(check.against)
    else:
        difficulty, skill = rolling.difficulty_of(scene, context.active, check), check.skill
    hurts = any(step.do == "damage" for step in response.steps)
    if check.proficiency and who.is_character and not who.sheet.build.has("proficiencies", check.proficiency):
        test = rolling.skill_test(scene, who, skill, difficulty, 0, check.about)
        return bool(rolling.roll(scene, who, replace(test, unproficient=True), hurts=hurts).success)
    return rolling.passes(scene, who, skill, difficulty, hurts=hurts, other=other, about=check.about)


def lapse(scene: Scene, who: Fighter) -> None:
    """Follow up the end of a condition, which may have been all that kept them standing."""
    health.settle(scene, who)

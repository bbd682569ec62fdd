"""An attack from the roll to the Wounds. Whichever side is a player's rolls (pp. 114-118, 121)."""

from vulcania.character.inventory import ammunition
from vulcania.dice.tests import Roll
from vulcania.engine.queries import circumstances, facts, space
from vulcania.engine.rules import (
    catastrophes,
    checks,
    conditions,
    damage,
    delivery,
    health,
    opportunities,
    powers,
    reactions,
    readiness,
    recipients,
    rolling,
    zones,
)
from vulcania.engine.state.arms import UNARMED
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def strike(scene: Scene, blow: Blow, targets: list[Fighter]) -> None:
    """Roll an attack that is under way against its targets, and land each hit."""
    who = blow.attacker
    who.wielding = blow.arm.id
    waiting = [each.id for each in who.stats.conditions if each.lasts == "next-test"]
    if blow.arm.ranged and len(targets) == 1:
        targets = [_shield_of(scene, targets[0])]
    if not who.rolls:
        _by_adversary(scene, blow, targets)
    elif blow.area:
        _by_player(scene, blow, targets)
    else:
        for target in targets:
            _by_player(scene, blow, [target])
    for condition in waiting:
        conditions.remove(who, condition)


def _shield_of(scene: Scene, target: Fighter) -> Fighter:
    """Whoever is held up to take the shots meant for them."""
    for each in space.engaged(scene, target):
        for held in each.stats.rules.get("takes-shots-for-source", ()):
            if (active := conditions.find(each, held.source.entry.id)) and active.source == target.id:
                scene.say(f"{each.name} is in the way.", "attack", each)
                return each
    return target


def _by_player(scene: Scene, blow: Blow, targets: list[Fighter]) -> None:
    who, arm, first = blow.attacker, blow.arm, targets[0]
    guard = "evade" if arm.ranged else "dodge"
    guards = [rolling.score(scene, each, guard, who) + circumstances.cover(scene, blow, each) for each in targets]
    test = rolling.attack_test(scene, blow, first, None if first.on_paper else min(guards))
    if not first.on_paper:
        scene.say(f"{who.name} attacks {', '.join(each.name for each in targets)}.", "attack", who)
    roll = rolling.roll(scene, who, test)
    blow.die = roll.die
    hit = [each for each, number in zip(targets, guards, strict=True) if roll.success and roll.total >= number]
    if first.on_paper and roll.success is not False:
        hit = [first]
    if roll.die == 12 and (overload := circumstances.rule(scene, blow, "overloads")):
        added, blow.bonus = _overload(scene, blow, targets), overload.amount
        hit += [each for each in added if roll.total >= rolling.score(scene, each, "evade", who)]
        targets = [*targets, *added]
    blow.bonus += int(roll.opportunity and arm.id == UNARMED) + int(
        roll.opportunity and circumstances.point_blank(scene, blow, first)
    )
    if first.on_paper and hit:  # shown while the Opportunity is being chosen
        scene.dealt = damage.on_paper(scene, blow, first)
    outcome = outcome_of(scene, roll, who, (hit or targets)[0], blow)
    if outcome:
        outcome.context.covered, blow.potent = targets, outcome.option.key == opportunities.FOR_THE_BOMB
        scene.effects.run_early(scene, outcome.context, outcome.steps)
    if roll.catastrophic and circumstances.point_blank(scene, blow, first):
        health.wound(scene, who, 1, f"shooting in melee with {first.name}", first)
    _land_all(scene, blow, hit, outcome.context.extra_damage if outcome and outcome.context.holder is who else 0)
    if outcome:
        outcome.finish(scene)


def outcome_of(
    scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow
) -> opportunities.OutcomeOption | None:
    if roll.catastrophic:
        return catastrophes.choose(scene, roll, roller, other, blow)
    return opportunities.choose(scene, roll, roller, other, blow) if roll.opportunity else None


def _overload(scene: Scene, blow: Blow, aimed_at: list[Fighter]) -> list[Fighter]:
    """A natural 12 doubles the area and empties the weapon (p. 151). Gives those whom that takes in."""
    who = blow.attacker
    scene.say(f"The {blow.arm.name} overloads, and is empty.", "attack")
    if weapon := readiness.owned(who, blow.arm):
        who.keep(ammunition.empty(who.character, weapon), same_gear=True)
    context = EffectContext(blow.arm.name, who, area=blow.area, aim=blow.aim, covered=aimed_at)
    zones.widen(scene, context, blow.area.size if blow.area else 0)
    return [each for each in context.covered or () if each not in aimed_at and each is not who]


def _by_adversary(scene: Scene, blow: Blow, targets: list[Fighter]) -> None:
    who, arm = blow.attacker, blow.arm
    guard, caught, outcomes = "evade" if arm.ranged else "dodge", [], []
    for target in targets:
        difficulty = rolling.score(scene, who, "attack", target, arm)
        difficulty += sum(value for _, value in circumstances.extras(scene, blow, target))
        if not who.standing and not blow.area:
            break
        scene.say(
            f"{who.name} attacks {target.name} with {blow.payload.name if blow.payload else arm.name}.", "attack", who
        )
        outcome = None
        if target.rolls and "defenseless" in target.stats.rules:
            blow.die, hit = 1, True
        elif target.rolls:
            roll = _defence(scene, blow, target, guard, difficulty)
            blow.die, hit = roll.die, not roll.success
            outcome = outcome_of(scene, roll, target, who, blow)
        else:
            guarded = rolling.score(scene, target, guard, who) + circumstances.cover(scene, blow, target)
            blow.die, hit = 0, difficulty >= guarded
        if outcome:
            outcome.context.covered = targets if blow.area and outcome.context.holder is who else None
            scene.effects.run_early(scene, outcome.context, outcome.steps)
        if hit and blow.payload:
            caught.append(target)
        elif hit:
            land(scene, blow, target, outcome.context.extra_damage if outcome and outcome.context.holder is who else 0)
        if outcome and (blow.area or blow.payload):
            outcomes.append(outcome)
        elif outcome:
            outcome.finish(scene)
    who.next_test = 0
    if blow.payload:
        _land_all(scene, blow, caught, 0)
    for outcome in outcomes:
        outcome.finish(scene)


def _defence(scene: Scene, blow: Blow, who: Fighter, guard: str, difficulty: int) -> Roll:
    """A Dodge or Evade, or the Test of a power that stands in for it."""
    held = reactions.before_the_roll(scene, blow, who)
    check = held.effect.test if held else None
    extras = (("Cover", circumstances.cover(scene, blow, who)), ("Narrator", blow.order.modifier))
    if held:
        powers.pay_for(scene, who, held, blow.attacker)
    test = rolling.planned(
        who, check.skill if check else guard, facts.truths(scene, who, blow.attacker), difficulty, extras
    )
    roll = rolling.roll(scene, who, test, hurts=True)
    if held:
        scene.effects.run(scene, EffectContext(held.name, who, blow.attacker), checks.steps_for(held.effect, roll))
    return roll


def _land_all(scene: Scene, blow: Blow, hit: list[Fighter], extra: int) -> None:
    who = blow.attacker
    if blow.payload is None:
        for each in hit:
            land(scene, blow, each, extra)
        return
    if blow.returned:
        scene.say(f"The {blow.payload.name} goes back to {who.name}.", "attack", who)
        blow.aim = space.square_of(scene, who)
        on_the_map = space.covered(scene, who, blow.area, blow.aim) if blow.area and blow.aim else None
        hit = on_the_map or recipients.caught_with(scene, blow, who)
    if hit or (who.stat_block and blow.payload.category == "bomb"):  # Evading a Bomb does not stop it from bursting
        context = EffectContext(blow.payload.name, who, area=blow.area, aim=blow.aim)
        delivery.deliver(scene, who, blow.payload, hit, context, potent=blow.potent)


def land(scene: Scene, blow: Blow, target: Fighter, extra: int = 0) -> None:
    """Deal a hit's damage, and set off what follows from it."""
    if target.on_paper:
        scene.dealt = damage.on_paper(scene, blow, target, extra)
        blow.dealt, blow.struck = max(0, scene.dealt.damage.value) if scene.dealt else 0, [target]
        scene.effects.fire(scene, blow.attacker, "hit", target, blow)
        return
    who, bar = blow.attacker, damage.bar_against(scene, blow, target) if blow.die else None
    terms = damage.parts(scene, blow, target, bar and scene.chooser.settle(bar), extra)
    blow.struck.append(target)
    if who.last_stand and "fights-on-while-hitting" in who.stats.rules:
        who.last_stand = 1 + scene.in_own_slot(who)
    if terms:
        why = damage.explained(terms) if scene.logging else ""
        amount = sum(value for _, value in terms)
        blow.dealt = health.wound(scene, target, amount, why, who, lethal=not blow.facts["non-lethal"])
    health.struck(scene, target, who, melee=not blow.arm.ranged)
    scene.effects.fire(scene, who, "hit", target, blow)  # last, so that a needle does not wake whom it has put to sleep
    reactions.after_a_hit(scene, blow, target)

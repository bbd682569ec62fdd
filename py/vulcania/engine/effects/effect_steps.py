"""The one interpreter of steps: a table from each kind of step to what it does to one recipient."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.catalogue.effects import Step
from vulcania.catalogue.held_doses import holding
from vulcania.catalogue.vocabulary import StepKind
from vulcania.character.character import ActiveCondition
from vulcania.dice.total import signed
from vulcania.engine.queries import facts
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import (
    action_costs,
    attacks,
    conditions,
    damage,
    delivery,
    equipment,
    free_moves,
    health,
    paper,
    recipients,
    rigging,
    rolling,
    strikes,
    zones,
)
from vulcania.engine.state.effect_context import BEFORE_THE_HIT, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option

Handler = Callable[[Scene, EffectContext, Step, Fighter], object]

_ONCE: frozenset[StepKind] = BEFORE_THE_HIT | {"tell", "zone", "prolong", "last-test"}
DEEPEST = 12
LONGEST_CHAIN = 40
"""Effects may set each other off, but not for ever."""


def run(scene: Scene, context: EffectContext, steps: Sequence[Step]) -> None:
    """Carry out an effect's steps."""
    run_early(scene, context, steps)
    run_late(scene, context, steps)


def run_early(scene: Scene, context: EffectContext, steps: Sequence[Step]) -> None:
    """Carry out the steps that change the hit that they come with."""
    for step in steps:
        if step.do in BEFORE_THE_HIT:
            _carry_out(scene, context, step)


def run_late(scene: Scene, context: EffectContext, steps: Sequence[Step]) -> None:
    """Carry out the steps that follow the hit."""
    for step in steps:
        if step.do not in BEFORE_THE_HIT:
            _carry_out(scene, context, step)


def _carry_out(scene: Scene, context: EffectContext, step: Step) -> None:
    if scene.depth >= DEEPEST:
        return
    reached = _recipients(scene, context, step)
    if (scene.on_paper or any(each.on_paper for each in reached)) and step.do not in ("tell", "prolong"):
        reached = _reached_here(scene, context, step, reached)
    scene.depth += 1
    try:
        for each in reached:
            if _may_go_on(scene, context, step):
                HANDLERS[step.do](scene, context, step, each)
    finally:
        scene.depth -= 1


def _may_go_on(scene: Scene, context: EffectContext, step: Step) -> bool:
    """Count a step against the chain that it is in. A plain response to the outermost step always happens."""
    if scene.depth == 1:
        scene.chained = 0
    elif scene.depth > 2 or step.do == "attack":
        if scene.chained > LONGEST_CHAIN:
            return False
        scene.chained += max(1, step.amount) if step.do == "attack" else 1
        if scene.chained > LONGEST_CHAIN:
            scene.say(f"{context.name} keeps being set off, so the app stops it here.", "effect", context.holder)
            return False
    return True


def _recipients(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    """List whom a step falls on. Whoever a sheet cannot name is on paper, but a drone's allies include its master."""
    if context.from_sheet and _is_unnamed(scene, context, step):
        master = [context.holder.player] if step.who == "allies" and context.holder.master else []
        return [*master, paper.stand_in(scene)]
    return [context.holder] if step.do in _ONCE else recipients.of(scene, context, step)


def _is_unnamed(scene: Scene, context: EffectContext, step: Step) -> bool:
    """A sheet's Action reaches its user and the friend that it names. In a fight, bystanders are known too."""
    if step.who == "self" or step.do in ("tell", "prolong") or (context.target and step.who in ("target", "ally")):
        return False
    return scene.alone or step.who in ("target", "ally", "area")


def _reached_here(scene: Scene, context: EffectContext, step: Step, reached: list[Fighter]) -> list[Fighter]:
    """Say a step that needs turns or squares, or may fall on someone on paper. Gives those who still get it here."""
    if reached and scene.paper and context.blow and step.do == "extra-damage":
        return reached
    if step.do == "attack" and context.from_sheet and scene.paper in reached:
        return reached
    if step.do == "inject" and any(each.on_paper for each in reached):
        delivery.inject(scene, context, None)
        return []
    here = [] if step.do in _NEEDS_A_FIGHT else [each for each in reached if not each.on_paper]
    if not here or here != reached or (scene.paper and step.who not in ("self", "target")):
        scene.say(describe(scene.catalogue, step), "effect")
    return here


def _damage(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    now = conditions.find(context.holder, context.active.condition) if context.active else None
    amount = step.amount * (now.level if now else 1) + (context.extra_damage if context.blow is None else 0)
    area = step.who == "area"
    if area and "swarm" in who.stats.rules:
        amount *= 2
    elif context.armor_counts and step.who != "self" and damage.is_guarded(context.holder, who):
        amount = min(amount, 0 if context.blow and who in context.blow.struck else 1)
    armor = 0
    if context.armor_counts and step.who != "self":
        shot = context.blow if step.using == "ranged" else None
        piercing = step.piercing or bool(shot and damage.pierces(scene, shot))
        armor = health.stopped(scene, who, piercing=piercing, bullet=bool(shot and shot.facts["firearm"]), area=area)
    why = f"{context.name} {amount}, {signed(-armor)} Damage Reduction" if armor else context.name
    health.wound(scene, who, amount - armor, why, context.holder)
    if area and context.armor_counts:
        health.struck(scene, who, context.holder, melee=False)


def _extra_damage(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    context.extra_damage += step.amount


def _inflict(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    active = ActiveCondition(
        condition=holding(step.condition, context.item),
        rounds=step.rounds or None,
        minutes=step.minutes or None,
        source=context.target.id if who is context.holder and context.target else context.holder.id,
        until=step.until,
        within=step.within if step.until else 0,
        difficulty=step.difficulty,
    )
    if step.until == "source-is-far" and step.within == 1 and "braced" in who.stats.rules:  # a hold (p. 350)
        scene.say(f"{who.name} is Braced and cannot be held.", "effect", who)
    elif step.zone == "gas" and "filters-air" in who.stats.rules:
        scene.say(f"{who.name}'s filters keep the gas out.", "effect", who)
    elif conditions.inflict(scene, who, active):
        context.inflicted.append((who, step.condition))


def _prolong(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    """After an attack, which inflicts by itself, it is what the holder has on the target that lasts longer."""
    target = context.target if context.blow else None
    earlier = [(target, active.condition) for active in target.conditions if active.source == who.id] if target else []
    for sufferer, condition in context.inflicted or earlier:
        if active := conditions.find(sufferer, condition):
            rounds = active.rounds and active.rounds + step.rounds
            conditions.change(
                sufferer,
                active,
                replace(active, rounds=rounds, minutes=active.minutes and active.minutes + step.minutes),
            )
    zones.prolong(scene, context, step.rounds)
    scene.say(describe(scene.catalogue, step), "effect")


def _cure(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    """End the condition named, or else negative ones. Where not all can go, the holder chooses (p. 94)."""
    if step.condition:
        conditions.cure(scene, who, step.condition)
        return
    options = {
        each.id: Option(key=each.id, label=each.name, detail=each.summary)
        for each in who.stats.conditions
        if each.negative and each.id != GRAVELY_WOUNDED and conditions.find(who, each.id)
    }
    chosen = [] if 0 < step.amount < len(options) else [*options]
    while len(chosen) < min(step.amount, len(options)):
        left = tuple(option for id, option in options.items() if id not in chosen)
        prompt = f"{context.name}: which of {who.name}'s conditions ends?"
        ask = Ask(about="condition", prompt=prompt, options=left, default=left[0].key, who=context.holder.id)
        chosen.append(scene.ask(ask))
    for id in chosen:
        conditions.cure(scene, who, id)


def _worsen(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    if active := conditions.find(who, step.condition):
        conditions.change(who, active, replace(active, level=active.level + 1))
        scene.say(f"{who.name}: {conditions.name_of(who, step.condition)} worsens.", "condition", who)


def _slots(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    who.shift += step.amount
    scene.say(
        f"{who.name} moves {abs(step.amount)} {'up' if step.amount > 0 else 'down'} the order from next round.",
        "effect",
        who,
    )


def _next_test(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    if step.rounds:
        who.player.next_round = step.amount
        scene.say(
            f"{who.player.name}: {signed(step.amount)} to the first Test of the next round.", "effect", who.player
        )
        return
    who.player.next_test = max(-99, min(99, who.player.next_test + step.amount))
    scene.say(f"{who.player.name}: {signed(step.amount)} to the next Test.", "effect", who.player)


def _gain_gear(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    for _ in range(step.amount if scene.alone else min(step.amount, scene.narrator_gears)):
        rolling.pass_gear(scene, who.player, 1)
        scene.say(f"{who.player.name} gains a Gear of Fate.", "gear", who.player)


def _redirect(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    reached = context.picked.get(step.who, [who])
    if context.blow and who is reached[0]:
        for victim in recipients.pick_one(
            scene, context, [each for each in reached if each is not context.blow.attacker]
        ):
            strikes.land(scene, context.blow, victim)


def _return_bomb(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    if context.blow and context.blow.payload:
        context.blow.returned = True


def _attack(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    if attacker := recipients.doer(scene, context, step):
        attacks.further(scene, attacker, step, who, context.blow)


def _action(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    who.activated |= recipients.activates(context, step, who)
    action_costs.grant(scene, who, context.name, actions=step.amount)


def _may_attack(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    shots_only = step.using == "ranged"
    if shots_only and not any(arm.ranged for arm in who.stats.arms.values()):
        return
    if turn := action_costs.grant(scene, who, context.name):
        turn.attacks, turn.shots_only = turn.attacks + max(0, step.amount), shots_only and not turn.actions
        scene.say(f"{context.name}: {who.name} may {'shoot' if shots_only else 'attack'}.", "effect", who)


def _must_attack(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    turn = scene.turn_of(who)
    if turn and not (turn.attacked or turn.attacks):
        action_costs.pay(scene, who, turn, "action")
        turn.attacks = 1 + facts.bonus(scene, who, "attacks")
        scene.say(f"{who.name}'s Action goes on an attack.", "effect", who)


def _engage(scene: Scene, context: EffectContext, step: Step, who: Fighter) -> None:
    if mover := recipients.doer(scene, context, step):
        free_moves.rush(scene, mover, who, step.amount)


HANDLERS: dict[StepKind, Handler] = {
    "damage": _damage,
    "extra-damage": _extra_damage,
    "heal": lambda scene, context, step, who: health.heal(scene, who, step.amount),
    "overheal": lambda scene, context, step, who: health.heal(scene, who, step.amount, past_full=True),
    "drain": lambda scene, context, step, who: health.heal(
        scene, context.holder, context.blow.dealt if context.blow else 0
    ),
    "stabilize": lambda scene, context, step, who: health.stabilize(scene, who),
    "die": lambda scene, context, step, who: health.die(scene, who),
    "inflict": _inflict,
    "prolong": _prolong,
    "cure": _cure,
    "worsen": _worsen,
    "slots": _slots,
    "next-test": _next_test,
    "gain-gear": _gain_gear,
    "redirect": _redirect,
    "return-bomb": _return_bomb,
    "last-test": lambda scene, context, step, who: scene.say(
        describe(scene.catalogue, step), "effect"
    ),  # offered on the roll itself
    "tell": lambda scene, context, step, who: scene.say(step.text, "effect"),
    "attack": _attack,
    "may-attack": _may_attack,
    "must-attack": _must_attack,
    "action": _action,
    "maneuver": lambda scene, context, step, who: action_costs.grant(scene, who, context.name, maneuvers=step.amount),
    "push": lambda scene, context, step, who: free_moves.shove(scene, context.holder, who, step.amount),
    "pull": lambda scene, context, step, who: free_moves.shove(
        scene, context.target if who is context.holder and context.target else context.holder, who, -step.amount
    ),
    "move": lambda scene, context, step, who: free_moves.slip_away(scene, who, step.amount, context.name),
    "circle": lambda scene, context, step, who: free_moves.circle(
        scene, context.holder, who, step.amount, context.name
    ),
    "step-back": lambda scene, context, step, who: free_moves.step_back(scene, context.holder, who, step.amount),
    "swap": lambda scene, context, step, who: free_moves.swap(scene, context.holder, who),
    "engage": _engage,
    "zone": lambda scene, context, step, who: zones.leave(scene, context, step),
    "widen": lambda scene, context, step, who: zones.widen(scene, context, step.amount),
    "disarm": lambda scene, context, step, who: equipment.disarm(
        scene, who, everything=who is context.holder and step.using != "melee"
    ),
    "seize-weapon": lambda scene, context, step, who: equipment.lose_weapon(scene, who, "taken"),
    "break-weapon": lambda scene, context, step, who: equipment.lose_weapon(scene, who, "broken"),
    "steal": lambda scene, context, step, who: equipment.steal(scene, context.holder, who, step.category),
    "recharge": lambda scene, context, step, who: equipment.recharge(
        scene, who, context.item, forced=bool(context.item)
    ),
    "unjam": lambda scene, context, step, who: equipment.unjam(scene, who),
    "take-mutagen": lambda scene, context, step, who: delivery.take_mutagen(scene, who),
    "inject": lambda scene, context, step, who: delivery.inject(scene, context, who),
    "synthesize": lambda scene, context, step, who: equipment.synthesize(scene, who, context.item, step.minutes),
    "rig": lambda scene, context, step, who: rigging.rig(scene, who, context.item),
    "maim": lambda scene, context, step, who: equipment.maim(scene, who, context.item),
    "implant": lambda scene, context, step, who: equipment.implant(scene, who, context.item),
}
_NEEDS_A_FIGHT: frozenset[StepKind] = BEFORE_THE_HIT | {
    "attack", "action", "maneuver", "push", "pull", "move", "swap", "engage", "zone", "slots", "redirect", "drain",
    "may-attack", "must-attack", "circle", "step-back",
}  # fmt: skip

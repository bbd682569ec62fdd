"""The one interpreter of steps: a table from each Deed to what it does to one recipient."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.catalogue.effects import Step
from vulcania.catalogue.vessels import CHARGE, holding
from vulcania.catalogue.vocabulary import Deed
from vulcania.combat import attacks, budget, facts, gear, health, marks, moving, recipients, rolling, strikes, zones
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.wording import describe
from vulcania.dice.total import signed

Handler = Callable[[Bout, Cast, Step, Fighter], object]

BEFORE_THE_HIT: frozenset[Deed] = frozenset({"extra-damage", "widen", "return-bomb"})
"""These change the hit or blast that they come with, so they are carried out ahead of it."""
_ONCE: frozenset[Deed] = BEFORE_THE_HIT | {"tell", "zone", "prolong", "last-test"}
DEEPEST = 12
"""Effects may set each other off, but not for ever."""


def run(bout: Bout, cast: Cast, steps: Sequence[Step]) -> None:
    run_early(bout, cast, steps)
    run_late(bout, cast, steps)


def run_early(bout: Bout, cast: Cast, steps: Sequence[Step]) -> None:
    for step in steps:
        if step.do in BEFORE_THE_HIT:
            _carry_out(bout, cast, step)


def run_late(bout: Bout, cast: Cast, steps: Sequence[Step]) -> None:
    for step in steps:
        if step.do not in BEFORE_THE_HIT:
            _carry_out(bout, cast, step)


def _carry_out(bout: Bout, cast: Cast, step: Step) -> None:
    if bout.depth >= DEEPEST:
        return
    reached = [cast.holder] if step.do in _ONCE else recipients.of(bout, cast, step)
    if bout.alone and step.do not in ("tell", "prolong") and (not reached or step.do in _NEEDS_A_FIGHT):
        bout.say(describe(bout.catalogue, step))
        return
    bout.depth += 1
    try:
        for each in reached:
            HANDLERS[step.do](bout, cast, step, each)
    finally:
        bout.depth -= 1


def _damage(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    now = marks.find(cast.holder, cast.mark.condition) if cast.mark else None
    amount = step.amount * (now.level if now else 1) + (cast.extra_damage if cast.blow is None else 0)
    area = step.who == "area"
    if area and "swarm" in who.form.rules:
        amount *= 2
    armor = 0
    if cast.armor_counts and step.who != "self":
        shot = cast.blow if step.using == "ranged" else None
        piercing = step.piercing or bool(shot and strikes.pierces(bout, shot))
        armor = health.stopped(bout, who, piercing=piercing, bullet=bool(shot and shot.facts["firearm"]), area=area)
    why = f"{cast.name} {amount}, {signed(-armor)} Damage Reduction" if armor else cast.name
    health.wound(bout, who, amount - armor, why, cast.holder)
    if area and cast.armor_counts:
        health.struck(bout, who, cast.holder, melee=False)


def _extra_damage(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    cast.extra_damage += step.amount


def _inflict(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    unthrown = bout.alone and step.condition == CHARGE  # on paper, the round it was made in has yet to end
    mark = Mark(
        condition=holding(step.condition, cast.item),
        rounds=step.rounds + unthrown or None,
        minutes=step.minutes or None,
        source=cast.target.id if who is cast.holder and cast.target else cast.holder.id,
        until=step.until,
        within=step.within if step.until else 0,
        difficulty=step.difficulty,
    )
    if step.until == "source-is-far" and step.within == 1 and "braced" in who.form.rules:  # a hold (p. 350)
        bout.say(f"{who.name} is Braced and cannot be held.")
    elif step.zone == "gas" and "filters-air" in who.form.rules:
        bout.say(f"{who.name}'s filters keep the gas out.")
    elif marks.inflict(bout, who, mark):
        cast.inflicted.append((who, step.condition))


def _prolong(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    """After an attack, which inflicts by itself, it is what the holder has on the target that lasts longer."""
    target = cast.target if cast.blow else None
    earlier = [(target, mark.condition) for mark in target.marks if mark.source == who.id] if target else []
    for sufferer, condition in cast.inflicted or earlier:
        if mark := marks.find(sufferer, condition):
            rounds = mark.rounds and mark.rounds + step.rounds
            marks.change(
                sufferer, mark, replace(mark, rounds=rounds, minutes=mark.minutes and mark.minutes + step.minutes)
            )
    zones.prolong(bout, cast, step.rounds)
    bout.say(describe(bout.catalogue, step))


def _cure(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    negative = [c.id for c in who.form.conditions if c.negative and c.id != GRAVELY_WOUNDED and marks.find(who, c.id)]
    for condition in [step.condition] if step.condition else negative[: step.amount or None]:
        marks.cure(bout, who, condition)


def _worsen(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if mark := marks.find(who, step.condition):
        marks.change(who, mark, replace(mark, level=mark.level + 1))
        bout.say(f"{who.name}: {marks.name_of(who, step.condition)} worsens.")


def _slots(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    who.shift += step.amount
    bout.say(f"{who.name} moves {abs(step.amount)} {'up' if step.amount > 0 else 'down'} the order from next round.")


def _next_test(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if step.rounds:
        who.player.next_round = step.amount
        bout.say(f"{who.player.name}: {signed(step.amount)} to the first Test of the next round.")
        return
    who.player.next_test = max(-99, min(99, who.player.next_test + step.amount))
    bout.say(f"{who.player.name}: {signed(step.amount)} to the next Test.")


def _gain_gear(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    for _ in range(step.amount if bout.alone else min(step.amount, bout.narrator_gears)):
        rolling.pass_gear(bout, who.player, 1)
        bout.say(f"{who.player.name} gains a Gear of Fate.")


def _redirect(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    reached = cast.picked.get(step.who, [who])
    if cast.blow and who is reached[0]:
        for victim in recipients.pick_one(bout, cast, [each for each in reached if each is not cast.blow.attacker]):
            strikes.land(bout, cast.blow, victim)


def _return_bomb(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if cast.blow and cast.blow.payload:
        cast.blow.returned = True


def _attack(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if attacker := moving.doer(bout, cast, step):
        attacks.further(bout, attacker, step, who, cast.blow)


def _may_attack(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    shots_only = step.using == "ranged"
    if shots_only and not any(arm.ranged for arm in who.form.arms.values()):
        return
    if go := budget.grant(bout, who, cast.name):
        go.attacks, go.shots_only = go.attacks + max(0, step.amount), shots_only and not go.actions
        bout.say(f"{cast.name}: {who.name} may {'shoot' if shots_only else 'attack'}.")


def _must_attack(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    go = bout.turn_of(who)
    if go and not (go.attacked or go.attacks):
        budget.pay(bout, who, go, "action")
        go.attacks = 1 + facts.bonus(bout, who, "attacks")
        bout.say(f"{who.name}'s Action goes on an attack.")


def _engage(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if mover := moving.doer(bout, cast, step):
        moving.rush(bout, mover, who, step.amount)


def _die(bout: Bout, cast: Cast, step: Step, who: Fighter) -> None:
    if who.status not in ("out", "dead"):
        who.wounds_lost = who.wounds or 0
        health.fall(bout, who, "dead" if who.joined else "out")


HANDLERS: dict[Deed, Handler] = {
    "damage": _damage,
    "extra-damage": _extra_damage,
    "heal": lambda bout, cast, step, who: health.heal(bout, who, step.amount),
    "overheal": lambda bout, cast, step, who: health.heal(bout, who, step.amount, past_full=True),
    "drain": lambda bout, cast, step, who: health.heal(bout, cast.holder, cast.blow.dealt if cast.blow else 0),
    "stabilize": lambda bout, cast, step, who: health.stabilize(bout, who),
    "die": _die,
    "inflict": _inflict,
    "prolong": _prolong,
    "cure": _cure,
    "worsen": _worsen,
    "slots": _slots,
    "next-test": _next_test,
    "gain-gear": _gain_gear,
    "redirect": _redirect,
    "return-bomb": _return_bomb,
    "last-test": lambda bout, cast, step, who: bout.say(describe(bout.catalogue, step)),  # offered on the roll itself
    "tell": lambda bout, cast, step, who: bout.say(step.text),
    "attack": _attack,
    "may-attack": _may_attack,
    "must-attack": _must_attack,
    "action": lambda bout, cast, step, who: budget.grant(bout, who, cast.name, actions=step.amount),
    "maneuver": lambda bout, cast, step, who: budget.grant(bout, who, cast.name, maneuvers=step.amount),
    "push": lambda bout, cast, step, who: moving.shove(bout, cast.holder, who, step.amount),
    "pull": lambda bout, cast, step, who: moving.shove(
        bout, cast.target if who is cast.holder and cast.target else cast.holder, who, -step.amount
    ),
    "move": lambda bout, cast, step, who: moving.slip_away(bout, who, step.amount, cast.name),
    "circle": lambda bout, cast, step, who: moving.circle(bout, cast.holder, who, step.amount, cast.name),
    "step-back": lambda bout, cast, step, who: moving.step_back(bout, cast.holder, who, step.amount),
    "swap": lambda bout, cast, step, who: moving.swap(bout, cast.holder, who),
    "engage": _engage,
    "zone": lambda bout, cast, step, who: zones.leave(bout, cast, step),
    "widen": lambda bout, cast, step, who: zones.widen(bout, cast, step.amount),
    "disarm": lambda bout, cast, step, who: gear.disarm(
        bout, who, everything=who is cast.holder and step.using != "melee"
    ),
    "seize-weapon": lambda bout, cast, step, who: gear.lose_weapon(bout, who, "taken"),
    "break-weapon": lambda bout, cast, step, who: gear.lose_weapon(bout, who, "broken"),
    "steal": lambda bout, cast, step, who: gear.steal(bout, cast.holder, who, step.category),
    "recharge": lambda bout, cast, step, who: gear.recharge(bout, who, cast.item, forced=bool(cast.item)),
    "unjam": lambda bout, cast, step, who: gear.unjam(bout, who),
    "take-mutagen": lambda bout, cast, step, who: gear.take_mutagen(bout, who),
    "inject": lambda bout, cast, step, who: gear.inject(bout, cast, who),
    "synthesize": lambda bout, cast, step, who: gear.synthesize(bout, who, cast.item, step.minutes),
    "maim": lambda bout, cast, step, who: gear.maim(bout, who, cast.item),
    "implant": lambda bout, cast, step, who: gear.implant(bout, who, cast.item),
}
_NEEDS_A_FIGHT: frozenset[Deed] = BEFORE_THE_HIT | {
    "attack", "action", "maneuver", "push", "pull", "move", "swap", "engage", "zone", "slots", "redirect", "drain",
    "may-attack", "must-attack", "circle", "step-back",
}  # fmt: skip

"""The Maneuvers and Actions that anyone can take, apart from attacking (pp. 111-115, 121)."""

from dataclasses import replace

from vulcania.battlefield.grid import distance
from vulcania.belongings import ammunition, stacks
from vulcania.catalogue.effects import Area
from vulcania.combat import budget, facts, gear, health, marks, moving, readiness, recipients, rolling, space
from vulcania.combat.bout import Bout, Go, Twist
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.dice.tests import LADDER
from vulcania.refusal import Refusal
from vulcania.skills import SKILLS

COVER_FIRE_AREA = Area(shape="square", size=3)


def target_of(bout: Bout, who: Fighter, order: Order) -> Fighter:
    if not order.targets or order.targets[0] == who.id:
        raise Refusal("Choose whom.")
    return bout[order.targets[0]]


def move(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    if bout.field and order.at:
        moving.spend_steps(bout, who, go, moving.way_to(bout, who, order.at))
    elif bout.field and not order.targets and "flees" in who.form.rules:
        moving.require_free(bout, who)
        budget.pay(bout, who, go, "maneuver")
        _cover_ground(bout, who, go, order, 1)
    elif bout.field:
        moving.close_in(bout, who, go, target_of(bout, who, order), 1)
    else:
        moving.require_free(bout, who)
        budget.pay(bout, who, go, "maneuver")
        if moving.slips(bout, who):
            return
        _leave(bout, who)
        bout.say(f"{who.name} moves.")
        if order.targets:
            space.engage(who, target_of(bout, who, order))


def _leave(bout: Bout, who: Fighter) -> None:
    enemies = space.engaged(bout, who)
    space.leave_melee(bout, who)
    moving.parting_blows(bout, who, enemies)


def disengage(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    moving.require_free(bout, who)
    budget.pay(bout, who, go, "maneuver")
    if moving.slips(bout, who):
        return
    bout.say(f"{who.name} disengages.")
    space.leave_melee(bout, who)
    go.slips = bool(bout.field)
    _cover_ground(bout, who, go, order, 1)


def run(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Sprinting is running with an Athletics Test for a third Movement (p. 66)."""
    moving.require_footing(bout, who)
    budget.pay(bout, who, go, "round")
    if moving.slips(bout, who):
        return
    times = 2
    if order.do == "sprint":
        times += rolling.passes(bout, who, "athletics", order.amount or LADDER["Routine"], order.modifier)
    bout.say(
        f"{who.name} runs up to {times * moving.speed(bout, who)} cubitus: +2 Evade and −2 Dodge until their next turn."
    )
    who.set_posture("running", True)
    if not bout.field:
        _leave(bout, who)
        marks.got_away(bout, who, running=True)
    _cover_ground(bout, who, go, order, times)


def _cover_ground(bout: Bout, who: Fighter, go: Go, order: Order, times: int) -> None:
    if bout.field:
        go.steps += times * moving.speed(bout, who)
        if order.at:
            moving.spend_steps(bout, who, go, moving.way_to(bout, who, order.at))
        else:
            moving.flee(bout, who, go)


def draw(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    readiness.draw(bout, who, go, order.using, off_hand="off-hand" in order.ways)


def stow(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Stowing is a Maneuver and dropping is free. What is dropped stays on the sheet, to be drawn again."""
    if not who.joined:
        gear.trouble(bout, who, readiness.arm_of(who, order.using), "dropped")
        return
    name = who.form.catalogue.equipment[who.character.possession(order.using).item].name
    if order.do == "stow":
        budget.pay(bout, who, go, "maneuver")
        go.steps += moving.speed(bout, who) // 2 if bout.field else 0
    who.keep(stacks.change(who.character, order.using, place="carried"))
    bout.say(f"{who.name} {order.do}s the {name}.")


def change_footing(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Dropping Prone or standing up. In melee it takes an Agility Test, or costs a Wound (p. 112)."""
    if (order.do == "stand") != ("prone" in who.form.suffers):
        raise Refusal(f"{who.name} is {'not' if order.do == 'stand' else 'already'} Prone.")
    budget.pay(bout, who, go, "maneuver")
    go.stayed = True
    if enemies := space.engaged(bout, who):
        enemy = max(enemies, key=lambda each: rolling.score(bout, each, "reflexes"))
        if not rolling.contest(bout, who, "agility", enemy, "reflexes", order.modifier, hurts=True):
            health.wound(bout, who, 1, f"off guard against {enemy.name}", enemy)
    if order.do == "stand":
        marks.cure(bout, who, "prone")
    else:
        marks.inflict(bout, who, Mark(condition="prone"))


def stance(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    budget.pay(bout, who, go, "maneuver")
    go.stayed = True
    taking = "defensive" not in who.postures
    who.set_posture("defensive", taking)
    bout.say(f"{who.name} {'takes' if taking else 'leaves'} a Defensive Stance.")


def aim(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    budget.pay(bout, who, go, "maneuver")
    go.aimed = go.stayed = True
    bout.say(f"{who.name} aims.")


def reload(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Clear a jam if there is one. A gun takes two whole rounds running (p. 142)."""
    arm = readiness.arm_of(who, order.using)
    if readiness.unusable(who, arm) == "jammed":
        budget.pay(bout, who, go, "action")
        if not who.rolls:
            gear.unjam(bout, who)
            return
        test = rolling.skill_test(bout, who, "handicraft", ammunition.UNJAM_DIFFICULTY, order.modifier)
        roll = rolling.roll(bout, who, replace(test, unproficient=not ammunition.clears_jams(who.sheet)))
        rolling.leave_open(bout, Twist(who, roll), own_opportunity=roll.test.unproficient)
        if roll.success:
            who.keep(ammunition.unjam(who.character, arm.possession), same_gear=True)
            bout.say(f"{who.name} clears the jam.")
        return
    if arm.weapon is None or not readiness.needs_reloading(who, arm):
        raise Refusal(f"The {arm.name} needs no reloading.")
    time = arm.weapon.reload
    if time is None and arm.weapon.form != "thrown":
        bout.forbid(f"The {arm.name} is refilled at a laboratory.", 151)
    quick = time == "two-rounds" and facts.rule(bout, who, "quick-reload", arm=arm)
    budget.pay(
        bout, who, go, "action" if quick or who.master else "maneuver" if time in ("maneuver", None) else "round"
    )
    if time == "two-rounds" and not quick and who.reloading != f"{arm.id}/{bout.round - 1}":
        who.reloading = f"{arm.id}/{bout.round}"
        bout.say(f"{who.name} starts to reload the {arm.name}: it takes the next round too.")
        return
    who.reloading = ""
    readiness.reload(who, arm)
    bout.say(f"{who.name} {'reloads' if time else 'picks up'} the {arm.name}.")


def cover_fire(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Aggression against the best Discipline among them. Those with no cover to get behind drop Prone."""
    arm, targets = readiness.arm_of(who, order.using), [bout[id] for id in order.targets]
    if aim := bout.field and (order.at or space.square_of(bout, next(iter(targets), None))):
        targets = space.covered(bout, who, COVER_FIRE_AREA, aim)
    targets = [each for each in targets if each.side != who.side and each.standing]
    if not (targets and arm.ranged):
        raise Refusal("Cover Fire needs a ranged weapon and an enemy in its area.", 114)
    budget.require_nerve(bout, who)
    readiness.require_usable(bout, who, arm, loaded=False)
    if space.engaged(bout, who) and not facts.rule(bout, who, "shoots-from-melee", arm=arm):
        bout.forbid(f"{who.name} is in melee and cannot shoot.", 115)
    if aim and not space.sees_square(bout, who, aim):
        bout.forbid(f"{who.name} has no line of sight to that square.", 115)
    if aim and bout.field and arm.range and distance(bout.field.positions[who.id], aim) > arm.range:
        bout.forbid(f"That is beyond the {arm.name}'s range of {arm.range}.", 114)
    budget.pay(bout, who, go, "free" if facts.rule(bout, who, "free-cover-fire", arm=arm) else "round")
    if who.stats:
        readiness.spend_shots(bout, who, arm, ammunition.COVER_FIRE_SHOTS)
    elif weapon := readiness.owned(who, arm):
        who.keep(ammunition.fire(who.sheet, weapon, ammunition.COVER_FIRE_SHOTS))
    bout.say(f"{who.name} lays down Cover Fire.")
    if who.rolls:
        difficulty = max(rolling.score(bout, each, "discipline") for each in targets)
        roll = rolling.roll(bout, who, rolling.skill_test(bout, who, "aggression", difficulty, order.modifier))
        rolling.leave_open(bout, Twist(who, roll, targets[0], gun=arm), own_opportunity=True)
        targets = targets if roll.success else []
        for each in recipients.pick_one(bout, Cast("Cover Fire", who), targets) if roll.opportunity else ():
            health.wound(bout, each, 1, "Cover Fire", who)
    else:
        targets = [each for each in targets if rolling.contest(bout, who, "aggression", each, "discipline")]
    exposed = [each for each in targets if each.standing and not space.cover(bout, who, each)]
    for each in recipients.pick_many(bout, who, "Who drops Prone? The rest get behind cover.", exposed, exposed):
        marks.inflict(bout, each, Mark(condition="prone"))


def grapple(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """A hold lasts until the end of the holder's next turn, so it has to be rolled for again in each (p. 115)."""
    target = target_of(bout, who, order)
    if "braced" in target.form.rules:
        bout.forbid(f"{target.name} is Braced and cannot be grappled.", 350)
    budget.require_nerve(bout, who)
    held = any(captive is target for captive, _ in marks.captives(bout, who, "source-turns"))
    budget.pay(bout, who, go, "action", holding=held)
    moving.close_in(bout, who, go, target, 1)
    if moving.stopped_short(bout, who, target, 1):
        return
    space.engage(who, target)
    against = max(("strength", "agility"), key=lambda skill: rolling.score(bout, target, skill)) if held else "brawl"
    bout.say(f"{who.name} {'keeps hold of' if held else 'grapples'} {target.name}.")
    if rolling.contest(bout, who, "brawl", target, against, order.modifier):
        hold = Mark(condition="immobilized", source=who.id, rounds=1 + bout.in_own_slot(who), until="source-turns")
        marks.inflict(bout, target, replace(hold, within=1))
    elif held:
        marks.cure(bout, target, "immobilized")


def sneak(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    """Stealth against Senses. With training it is part of the move, so the blow can follow at once (pp. 109, 123)."""
    target, trained = target_of(bout, who, order), facts.rule(bout, who, "stealth-while-moving") is not None
    moving.require_free(bout, who)
    if target in space.engaged(bout, who):
        bout.forbid(f"{target.name} is in melee with {who.name}, and cannot be sneaked up on.", 109)
    budget.pay(bout, who, go, "maneuver" if trained else "action")
    go.steps += moving.speed(bout, who) if trained and bout.field else 0
    bout.say(f"{who.name} sneaks up on {target.name}.")
    if rolling.contest(bout, who, "stealth", target, "senses", order.modifier):
        marks.inflict(
            bout, target, Mark(condition="surprised", source=who.id, rounds=2 - trained, until="source-turns")
        )


def test(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    if order.using not in SKILLS or not who.rolls:
        raise Refusal("Only characters roll Tests, each with a Skill.", 108)
    on_the_move = (order.using == "agility" and facts.rule(bout, who, "agility-while-moving")) or (
        order.using == "stealth" and facts.rule(bout, who, "stealth-while-moving")
    )
    budget.pay(bout, who, go, "maneuver" if on_the_move else "action")
    go.steps += moving.speed(bout, who) if on_the_move and bout.field else 0
    rolling.skill_roll(bout, who, order.using, order.amount, order.modifier)


def revive(bout: Bout, who: Fighter, go: Go, order: Order) -> None:
    target = target_of(bout, who, order)
    if target.status != "dying":
        raise Refusal(f"{target.name} is not Dying.", 121)
    budget.pay(bout, who, go, "action")
    moving.close_in(bout, who, go, target, 1)
    if moving.stopped_short(bout, who, target, 1):
        return
    difficulty = health.REVIVE_DIFFICULTY + target.wounds_lost
    bout.say(f"{who.name} tends to {target.name}.")
    if rolling.passes(bout, who, "handicraft", difficulty, order.modifier):
        health.stabilize(bout, target)

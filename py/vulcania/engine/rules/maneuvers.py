"""The Maneuvers and Actions that anyone can take, apart from attacking (pp. 111-115, 121)."""

from dataclasses import replace

from vulcania.battlefield.grid import distance
from vulcania.catalogue.effects import Area
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory import ammunition, stacks
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import LADDER
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, conditions, equipment, health, moving, readiness, recipients, rolling
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import OpenOutcome, Scene, Turn

COVER_FIRE_AREA = Area(shape="square", size=3)
WINDED = -2


def target_of(scene: Scene, who: Fighter, order: Order) -> Fighter:
    if not order.targets or order.targets[0] == who.id:
        raise Refusal("Choose whom.")
    return scene[order.targets[0]]


def move(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    if scene.field and order.at:
        moving.spend_steps(scene, who, turn, moving.way_to(scene, who, order.at))
    elif scene.field and not order.targets and "flees" in who.stats.rules:
        moving.require_free(scene, who)
        action_costs.pay(scene, who, turn, "maneuver")
        _cover_ground(scene, who, turn, order, 1)
    elif scene.field:
        moving.close_in(scene, who, turn, target_of(scene, who, order), 1)
    else:
        moving.require_free(scene, who)
        action_costs.pay(scene, who, turn, "maneuver")
        moving.count_move(scene, who)
        if moving.slips(scene, who):
            return
        if order.targets:  # the same Maneuver Disengages, as it does on a map
            space.leave_melee(scene, who)
        _leave(scene, who)
        scene.say(f"{who.name} moves.", "move", who)
        if order.targets:
            space.engage(who, target_of(scene, who, order))


def _leave(scene: Scene, who: Fighter) -> None:
    enemies = space.engaged(scene, who)
    space.leave_melee(scene, who)
    moving.parting_blows(scene, who, enemies)


def disengage(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Leave melee unharmed: a Maneuver that includes a move (p. 111), or a Free Action that does not (p. 101)."""
    moving.require_free(scene, who)
    free = facts.rule(scene, who, "free-disengage")
    action_costs.pay(scene, who, turn, "free" if free else "maneuver")
    if not free:
        moving.count_move(scene, who)
    if moving.slips(scene, who):
        return
    scene.say(f"{who.name} disengages.", "move", who)
    space.leave_melee(scene, who)
    if not free:
        turn.slips = bool(scene.field)
        _cover_ground(scene, who, turn, order, 1)
    elif scene.field and order.at:
        move(scene, who, turn, order)


def run(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Run for twice their Movement, or sprint with an Athletics Test for a third (p. 66)."""
    moving.require_footing(scene, who)
    action_costs.pay(scene, who, turn, "round")
    if moving.slips(scene, who):
        return
    who.sprinted = who.sprinted + 1 if order.do == "sprint" and _keeps_sprinting(scene, who, order) else 0
    times = 3 if who.sprinted else 2
    scene.say(
        f"{who.name} runs up to {times * moving.speed(scene, who)} cubitus: "
        "+2 Evade and −2 Dodge until their next turn.",
        "move",
        who,
        told=f"{who.name} runs.",
    )
    who.set_posture("running", True)
    if not scene.field:
        _leave(scene, who)
        conditions.got_away(scene, who, running=True)
    _cover_ground(scene, who, turn, order, times)


def _keeps_sprinting(scene: Scene, who: Fighter, order: Order) -> bool:
    """One Test covers as many rounds as their Resistance. Each round after those takes another, at −2 (p. 66)."""
    if 0 < who.sprinted < who.endurance:
        return True
    difficulty, penalty = order.amount or LADDER["Routine"], WINDED if who.sprinted else 0
    if not who.rolls:
        return rolling.passes(scene, who, "athletics", difficulty - penalty)
    test = rolling.skill_test(scene, who, "athletics", difficulty, order.modifier).plus("Sprinting on", penalty)
    roll = rolling.roll(scene, who, test)
    rolling.leave_open(scene, OpenOutcome(who, roll))
    return bool(roll.success)


def _cover_ground(scene: Scene, who: Fighter, turn: Turn, order: Order, times: int) -> None:
    if scene.field:
        turn.steps += times * moving.speed(scene, who)
        if order.at:
            moving.spend_steps(scene, who, turn, moving.way_to(scene, who, order.at))
        else:
            moving.flee(scene, who, turn)


def draw(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    readiness.draw(scene, who, turn, order.possession, off_hand="off-hand" in order.ways)


def stow(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Stow a thing for a Maneuver, or drop it for free. What is dropped stays on the sheet."""
    if not who.is_character:
        equipment.trouble(scene, who, readiness.arm_of(who, order.possession), "dropped")
        return
    name = who.stats.catalogue.equipment[who.character.possession(order.possession).item].name
    if order.do == "stow":
        action_costs.pay(scene, who, turn, "maneuver")
        turn.steps += moving.speed(scene, who) // 2 if scene.field else 0
    who.keep(stacks.change(who.character, order.possession, place="carried"))
    scene.say(f"{who.name} {order.do}s the {name}.", "equipment", who)


def change_footing(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Drop Prone or stand up. In melee it takes an Agility Test, or costs a Wound (p. 112)."""
    if (order.do == "stand") != ("prone" in who.stats.suffers):
        raise Refusal(f"{who.name} is {'not' if order.do == 'stand' else 'already'} Prone.")
    action_costs.pay(scene, who, turn, "maneuver")
    turn.stayed = True
    if enemies := space.engaged(scene, who):
        enemy = max(enemies, key=lambda each: rolling.score(scene, each, "reflexes"))
        if not rolling.contest(scene, who, "agility", enemy, "reflexes", order.modifier, hurts=True):
            health.wound(scene, who, 1, f"off guard against {enemy.name}", enemy)
    if order.do == "stand":
        conditions.cure(scene, who, "prone")
    else:
        conditions.inflict(scene, who, ActiveCondition(condition="prone"))


def stance(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    action_costs.pay(scene, who, turn, "maneuver")
    turn.stayed = True
    taking = "defensive" not in who.postures
    who.set_posture("defensive", taking)
    scene.say(f"{who.name} {'takes' if taking else 'leaves'} a Defensive Stance.", "maneuver", who)


def aim(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    action_costs.pay(scene, who, turn, "maneuver")
    turn.aimed = turn.stayed = True
    scene.say(f"{who.name} aims.", "maneuver", who)


def reload(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Clear a jam if there is one. A gun takes two whole rounds running (p. 142)."""
    arm = readiness.arm_of(who, order.arm)
    if readiness.unusable(who, arm) == "jammed":
        action_costs.pay(scene, who, turn, "action")
        if who.rolls:
            equipment.clear_jam(scene, who, arm.possession, order.modifier)
        else:
            equipment.unjam(scene, who)
        return
    if arm.weapon is None or not readiness.needs_reloading(who, arm):
        raise Refusal(f"The {arm.name} needs no reloading.")
    time = arm.weapon.reload
    if time is None and arm.weapon.form != "thrown":
        scene.forbid(f"The {arm.name} is refilled at a laboratory.", 151)
    if arm.weapon.form != "thrown" and readiness.must_draw(scene, who, arm):
        scene.forbid(f"{who.name} has yet to draw the {arm.name}.", 112)
    quick = time == "two-rounds" and facts.rule(scene, who, "quick-reload", arm=arm)
    action_costs.pay(
        scene, who, turn, "action" if quick or who.master else "maneuver" if time in ("maneuver", None) else "round"
    )
    if time == "two-rounds" and not quick and (who.reloading, who.reloading_since) != (arm.id, scene.round - 1):
        who.reloading, who.reloading_since = arm.id, scene.round
        scene.say(f"{who.name} starts to reload the {arm.name}: it takes the next round too.", "equipment", who)
        return
    who.reloading = ""
    readiness.reload(who, arm)
    scene.say(f"{who.name} {'reloads' if time else 'picks up'} the {arm.name}.", "equipment", who)


def cover_fire(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Lay down Cover Fire (p. 114).

    It is Aggression against the best Discipline among them. Those with no cover to get behind drop Prone.
    """
    arm, targets = readiness.arm_of(who, order.arm), [scene[id] for id in order.targets]
    if aim := scene.field and (order.at or space.square_of(scene, next(iter(targets), None))):
        targets = space.covered(scene, who, COVER_FIRE_AREA, aim)
    targets = [each for each in targets if each.side != who.side and each.standing]
    if not (targets and arm.ranged):
        raise Refusal("Cover Fire needs a ranged weapon and an enemy in its area.", 114)
    action_costs.require_nerve(scene, who)
    readiness.require_usable(scene, who, arm, loaded=False)
    if space.engaged(scene, who) and not facts.rule(scene, who, "shoots-from-melee", arm=arm):
        scene.forbid(f"{who.name} is in melee and cannot shoot.", 115)
    if aim and not space.sees_square(scene, who, aim):
        scene.forbid(f"{who.name} has no line of sight to that square.", 115)
    if aim and scene.field and arm.range and distance(scene.field.positions[who.id], aim) > arm.range:
        scene.forbid(f"That is beyond the {arm.name}'s range of {arm.range}.", 114)
    free = facts.rule(scene, who, "free-cover-fire", arm=arm)
    if readiness.must_draw(scene, who, arm) and not (free or scene.paper) and turn.maneuvers < 2:
        scene.forbid(f"Cover Fire takes the whole round, and {who.name} has yet to draw the {arm.name}.", 114)
    arm = readiness.take_in_hand(scene, who, turn, arm)
    action_costs.pay(scene, who, turn, "free" if free else "round")
    if who.stat_block:
        readiness.spend_shots(scene, who, arm, ammunition.COVER_FIRE_SHOTS)
    elif weapon := readiness.owned(who, arm):
        who.keep(ammunition.fire(who.sheet, weapon, ammunition.COVER_FIRE_SHOTS))
    scene.say(f"{who.name} lays down Cover Fire.", "attack", who)
    if who.rolls:
        difficulty = None if scene.paper else max(rolling.score(scene, each, "discipline") for each in targets)
        roll = rolling.roll(scene, who, rolling.skill_test(scene, who, "aggression", difficulty, order.modifier))
        rolling.leave_open(scene, OpenOutcome(who, roll, targets[0], gun=arm), own_opportunity=True)
        if scene.paper:
            if roll.success is not False:
                scene.say("On a Success, those in the area get behind cover or drop Prone (p. 114).", "attack")
                if roll.opportunity:
                    scene.say("The Opportunity deals one of them 1 damage.", "attack")
            return
        targets = targets if roll.success else []
        for each in recipients.pick_one(scene, EffectContext("Cover Fire", who), targets) if roll.opportunity else ():
            health.wound(scene, each, 1, "Cover Fire", who)
    else:
        targets = [each for each in targets if rolling.contest(scene, who, "aggression", each, "discipline")]
    exposed = [each for each in targets if each.standing and not space.cover(scene, who, each)]
    for each in recipients.pick_many(scene, who, "Who drops Prone? The rest get behind cover.", exposed, exposed):
        conditions.inflict(scene, each, ActiveCondition(condition="prone"))


def grapple(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Seize someone, or keep hold of them.

    A hold lasts until the end of the holder's next turn, so it has to be rolled for again in each (p. 115).
    """
    target = target_of(scene, who, order)
    if "braced" in target.stats.rules:
        scene.forbid(f"{target.name} is Braced and cannot be grappled.", 350)
    action_costs.require_nerve(scene, who)
    held = any(captive is target for captive, _ in conditions.captives(scene, who, "source-turns"))
    action_costs.pay(scene, who, turn, "action", holding=held)
    moving.close_in(scene, who, turn, target, 1)
    if moving.stopped_short(scene, who, target, 1):
        return
    space.engage(who, target)
    against = max(("strength", "agility"), key=lambda skill: rolling.score(scene, target, skill)) if held else "brawl"
    scene.say(f"{who.name} {'keeps hold of' if held else 'grapples'} {target.name}.", "maneuver", who)
    if rolling.contest(scene, who, "brawl", target, against, order.modifier):
        hold = ActiveCondition(
            condition="immobilized", source=who.id, rounds=1 + scene.in_own_slot(who), until="source-turns"
        )
        conditions.inflict(scene, target, replace(hold, within=1))
    elif held:
        conditions.cure(scene, target, "immobilized")


def sneak(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    """Sneak up on someone, to Surprise them.

    It is Stealth against Senses. With training it is part of the move, so the blow can follow at once (pp. 109, 123).
    """
    target, trained = target_of(scene, who, order), facts.rule(scene, who, "stealth-while-moving") is not None
    moving.require_free(scene, who)
    if target in space.engaged(scene, who):
        scene.forbid(f"{target.name} is in melee with {who.name}, and cannot be sneaked up on.", 109)
    action_costs.pay(scene, who, turn, "maneuver" if trained else "action")
    turn.steps += moving.speed(scene, who) if trained and scene.field else 0
    scene.say(f"{who.name} sneaks up on {target.name}.", "maneuver", who)
    if rolling.contest(scene, who, "stealth", target, "senses", order.modifier):
        conditions.inflict(
            scene,
            target,
            ActiveCondition(condition="surprised", source=who.id, rounds=2 - trained, until="source-turns"),
        )


def test(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    if order.skill is None or not who.rolls:
        raise Refusal("Only characters roll Tests, each with a Skill.", 108)
    on_the_move = (order.skill == "agility" and facts.rule(scene, who, "agility-while-moving")) or (
        order.skill == "stealth" and facts.rule(scene, who, "stealth-while-moving")
    )
    action_costs.pay(scene, who, turn, "maneuver" if on_the_move else "action")
    turn.steps += moving.speed(scene, who) if on_the_move and scene.field else 0
    rolling.skill_roll(scene, who, order.skill, order.amount, order.modifier)


def revive(scene: Scene, who: Fighter, turn: Turn, order: Order) -> None:
    rescue(scene, who, turn, target_of(scene, who, order), order.modifier)


def rescue(scene: Scene, who: Fighter, turn: Turn, patient: Fighter, modifier: int = 0) -> None:
    """Go to someone Dying, and spend the Action on reviving them (p. 121)."""
    health.require_dying(patient)
    action_costs.pay(scene, who, turn, "action")
    moving.close_in(scene, who, turn, patient, 1)
    if not moving.stopped_short(scene, who, patient, 1):
        health.tend(scene, who, patient, modifier)

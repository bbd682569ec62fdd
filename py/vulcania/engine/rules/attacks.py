"""Getting an attack under way: what it costs, what must be true, and whom it is really aimed at (pp. 114-115)."""

from vulcania.catalogue.effects import Area, Step
from vulcania.character.inventory import ammunition
from vulcania.core.refusal import Refusal
from vulcania.engine.queries import circumstances, facts, space
from vulcania.engine.rules import (
    action_costs,
    conditions,
    equipment,
    health,
    moving,
    readiness,
    recipients,
    strikes,
)
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn
from vulcania.engine.state.script import Ask, Option

FROM_MELEE = -3
_PLAIN = Order(do="attack")


def attack(scene: Scene, who: Fighter, order: Order) -> None:
    """Make an attack, from its cost to its Wounds (pp. 114-115).

    Drawing the weapon, closing in, nocking an arrow and aiming past a friend each take their Maneuver unasked.
    """
    arm, targets = readiness.arm_of(who, order.arm), [scene[id] for id in dict.fromkeys(order.targets)]
    if who in targets or not (targets or (order.at and scene.field)):
        raise Refusal("Choose whom to attack.")
    turn, charging = action_costs.turn_for(scene, who), "charge" in order.ways and not arm.ranged and bool(targets)
    _require_able(scene, who, turn, arm, targets)
    if turn.attacks and not charging and "no-actions" not in who.stats.rules:
        turn.attacks -= 1
    else:
        action_costs.pay(scene, who, turn, "round" if charging else "action")
        turn.attacks = facts.bonus(scene, who, "attacks")
    arm = _ready(scene, who, turn, arm, order)
    blow = _blow(scene, who, arm, order, targets)
    if len(targets) > 1 and not blow.area:
        raise Refusal(f"{arm.name} strikes one target at a time.")
    targets = _caught(scene, blow, targets)
    if not targets:
        raise Refusal("Nobody is there to attack.")
    targets = _line_up(scene, turn, blow, targets) if arm.ranged else _step_up(scene, turn, blow, targets[0], charging)
    if who.standing and targets:
        turn.attacked = True
        scene.chooser.about_to_strike(scene, blow, targets[0])
        strikes.strike(scene, blow, targets)


def _caught(scene: Scene, blow: Blow, aimed_at: list[Fighter]) -> list[Fighter]:
    """On a map, an area takes in everyone under it: those aimed at first, and friends last."""
    who = blow.attacker
    if not (blow.area and blow.aim):
        return aimed_at
    under = (each for each in space.covered(scene, who, blow.area, blow.aim) if each is not who)
    return sorted(under, key=lambda each: (each not in aimed_at, each.side == who.side))


def _require_able(scene: Scene, who: Fighter, turn: Turn, arm: Arm, targets: list[Fighter]) -> None:
    action_costs.require_nerve(scene, who)
    if (goader := readiness.goaded_by(scene, who)) and (arm.ranged or targets != [goader]):
        scene.forbid(f"{who.name} has to attack {goader.name} in melee.", 93)
    if turn.shots_only and not arm.ranged:
        scene.forbid(f"{who.name} was given a ranged attack, and no other.", None)
    readiness.require_usable(scene, who, arm)
    if readiness.repeats(who, turn, arm):
        scene.forbid(f"{who.name}'s next attack is with another of its weapons.", 351)
    if who.master and who.wounds is None and who.wounds_lost:
        scene.forbid(f"{who.name} can only move until it has repaired itself.", 163)
    for target in targets:
        if target.status in ("out", "dead"):
            scene.forbid(f"{target.name} is already {health.STATUS_NAMES[target.status]}.", 124)
    if targets and "hunts-the-wounded" in who.stats.rules and targets[0] not in readiness.likely_targets(scene, who):
        scene.forbid(f"{who.name} attacks whoever has lost the most Wounds.", 351)


def _ready(scene: Scene, who: Fighter, turn: Turn, arm: Arm, order: Order) -> Arm:
    arm = readiness.take_in_hand(scene, who, turn, arm, off_hand="off-hand" in order.ways)
    if arm.weapon and arm.weapon.reload == "maneuver" and readiness.shots_left(who, arm) == 0:
        action_costs.pay(scene, who, turn, "maneuver")
        readiness.reload(who, arm)
    return arm


def area_of(scene: Scene, who: Fighter, order: Order) -> Area | None:
    """Give the area of the order's weapon, or of the round or Bomb in it."""
    return _blow(scene, who, readiness.arm_of(who, order.arm), order, [who]).area


def _blow(scene: Scene, who: Fighter, arm: Arm, order: Order, targets: list[Fighter]) -> Blow:
    blow = Blow(who, arm, order, {**arm.facts}, arm.area)
    ways = order.ways
    blow.facts["non-lethal"] = arm.id == UNARMED or ("non-lethal" in ways and not arm.ranged)
    if "close" in ways:
        blow.facts["within-3"] = True
    load(blow)
    if blow.area and facts.rule(scene, who, "bursts-around", arm=arm):
        blow.aim = space.square_of(scene, who)
    elif scene.field:
        blow.aim = order.at or space.square_of(scene, targets[0])
    return blow


def load(blow: Blow) -> None:
    """Give the attack the Bomb, dose or special round that its weapon holds."""
    who, arm, order = blow.attacker, blow.arm, blow.order
    if arm.attack and arm.attack.delivers:
        choice = (
            order.item
            if order.item in arm.attack.delivers
            else (readiness.deliverable(who, arm) or arm.attack.delivers)[0]
        )
        blow.payload = who.stats.catalogue.items[choice]
    elif arm.ranged and (weapon := readiness.owned(who, arm)):
        loaded = weapon.possession.loaded or "launches-bombs" in who.stats.rules
        if loaded and (special := ammunition.loaded_round(who.sheet, weapon)):
            blow.payload, blow.round = (
                (special.entry, None) if special.entry.category == "bomb" else (None, special.entry)
            )
            blow.area = special.entry.area or blow.area
    if blow.payload and (held := equipment.action_of(blow.payload)):
        blow.area = held.effect.area or blow.area


def _step_up(scene: Scene, turn: Turn, blow: Blow, target: Fighter, charging: bool) -> list[Fighter]:
    who, arm = blow.attacker, blow.arm
    reach = circumstances.reach_of(scene, who, arm) if who.stats.modified or who.stats.rules else arm.range or 1
    if step := facts.rule(scene, who, "step-with-attack", arm=arm):
        turn.steps += step.amount if scene.field else 0
    if charging:
        moving.charge(scene, who, target)
        blow.facts["charging"] = True
    elif not target.on_paper:
        moving.close_in(scene, who, turn, target, reach)
    if facts.rule(scene, who, "not-adjacent", arm=arm):
        if space.within(scene, who, target, 1):
            scene.forbid(f"The {arm.name} cannot strike someone adjacent.", arm.weapon.page if arm.weapon else None)
    elif not scene.field:
        space.engage(who, target)
    if moving.stopped_short(scene, who, target, reach):
        return []
    if facts.rule(scene, who, "attacks-all-in-reach", arm=arm):
        return [target, *(e for e in scene.enemies(who) if e is not target and space.within(scene, who, e, reach))]
    return [target]


def _line_up(scene: Scene, turn: Turn, blow: Blow, targets: list[Fighter]) -> list[Fighter]:
    who, arm, ways, target = blow.attacker, blow.arm, blow.order.ways, targets[0]
    near, page = readiness.in_the_way(scene, who, arm), arm.weapon.page if arm.weapon else None
    if facts.rule(scene, who, "not-prone-or-engaged", arm=arm) and (near or "prone" in who.stats.suffers):
        scene.forbid(f"The {arm.name} cannot be shot while Prone or in melee.", page)
    if target in near and facts.rule(scene, who, "not-adjacent", arm=arm):
        scene.forbid(f"The {arm.name} cannot be fired at someone in melee with the shooter.", page)
    if target in near or (near and not facts.rule(scene, who, "shoots-from-melee", arm=arm)):
        if "from-melee" not in ways:
            scene.forbid(f"{who.name} is in melee and cannot shoot.", 115)
        else:
            blow.penalty = () if target in near else (("Shooting from melee", FROM_MELEE),)
            for enemy in [target] if target in near else near:
                health.wound(scene, who, 1, f"shooting in melee with {enemy.name}", enemy)
    past_allies = bool(blow.area or facts.rule(scene, who, "shoots-past-allies", arm=arm))
    if (
        scene.field
        and "blind" not in ways
        and not blow.area
        and not circumstances.rule(scene, blow, "ignores-cover")
        and not space.sees(scene, who, target, past_allies=past_allies)
    ):
        friend = None if past_allies else space.friend_in_the_way(scene, who, target)
        why = f"{friend.name} is in the way: " if friend else ""
        scene.forbid(f"{why}{who.name} has no line of sight to {target.name}, and can only shoot blind.", 115)
    if blow.bursts_at and "blind" not in ways and not space.sees_square(scene, who, blow.bursts_at):
        scene.forbid(f"{who.name} has no line of sight to that square, and can only shoot blind.", 115)
    friends = [] if blow.area else [each for each in space.engaged(scene, target) if each is not who]
    risky = bool(friends) and not facts.rule(scene, who, "shoots-into-melee", arm=arm)
    if not turn.aimed and (
        "aim" in ways or (risky and "no-aim" not in ways and action_costs.maneuvers_left(who, turn))
    ):
        action_costs.pay(scene, who, turn, "maneuver")
        scene.say(f"{who.name} aims.", "attack", who)
        turn.aimed = True
    blow.facts["aimed"], blow.aim_bonus = turn.aimed, int(turn.aimed and not risky)
    if risky and not turn.aimed:
        involved = [target, *friends]
        target = involved[scene.dice.roll("Whom the shot into melee finds", len(involved)) - 1]
        scene.say(f"Shot into a melee without aiming, it goes for {target.name}.", "attack", target)
        targets = [target]
    turn.aimed = False
    _fire(scene, blow)
    return targets


def _fire(scene: Scene, blow: Blow) -> None:
    who, arm = blow.attacker, blow.arm
    if blow.payload and who.stat_block:
        equipment.use_up(who, blow.payload.id)
    elif who.stat_block:
        readiness.spend_shots(scene, who, arm)
    elif (weapon := readiness.owned(who, arm)) and not readiness.unusable(who, arm):
        shots = None
        if "unload" in blow.order.ways:
            rule, shots = facts.rule(scene, who, "may-unload", arm=arm), ammunition.shots_left(weapon)
            if rule is None or (shots or 0) < rule.amount:
                scene.forbid(f"{who.name} cannot unload the {arm.name}: it takes the Art and enough shots.", 96)
            blow.facts["unloading"] = True
        who.keep(ammunition.fire(who.sheet, weapon, shots), same_gear=not (blow.round or blow.payload))


def further(scene: Scene, who: Fighter, step: Step, target: Fighter, after: Blow | None) -> None:
    """Make the free attacks of an Opportunity or a power, which ignore the limits on shooting in melee."""
    busy = len(conditions.captives(scene, who, "source-is-out")) if "holds-with-limbs" in who.stats.rules else 0
    hurled = step.within if step.who == "target" else 0
    past_the_first = step.within if step.who == "another" else 0
    for _ in range(step.amount - busy):
        if not who.standing or "no-maneuvers" in who.stats.rules or not target.standing or who is target:
            return
        if step.using == "firearm":
            arm = _quick_draw(scene, who)
        else:
            arm = _further_arm(scene, who, step, after.arm if after and after.attacker is who else None)
        if arm is None or not _gets_there(scene, who, arm, target, hurled, past_the_first):
            scene.say(f"{who.name} has nothing ready that reaches {target.name}.", "attack", who)
            return
        blow = _blow(scene, who, arm, _PLAIN, [target])
        if step.charging:
            blow.facts["charging"] = True
        if arm.ranged:
            _fire(scene, blow)
        elif not (scene.field or hurled):
            space.engage(who, target)
        if caught := _caught(scene, blow, [target]) if scene.field else recipients.caught_with(scene, blow, target):
            strikes.strike(scene, blow, caught)


def _gets_there(scene: Scene, who: Fighter, arm: Arm, target: Fighter, hurled: int, past_the_first: int) -> bool:
    if (arm.ranged or hurled) and "shots-fail" in who.stats.rules:
        return False
    reach = hurled or circumstances.reach_of(scene, who, arm) + past_the_first
    if not arm.ranged and space.within(scene, who, target, reach) is False:
        return False
    return space.sees(scene, who, target) or facts.rule(scene, who, "ignores-cover", arm=arm) is not None


def _is_ready(who: Fighter, arm: Arm) -> bool:
    """Whether it can attack with no more ado than being drawn."""
    if arm.weapon and who.rolls and ammunition.own_rule(arm.weapon, "launches-bombs"):
        return False
    return not readiness.unusable(who, arm) and readiness.shots_left(who, arm) != 0 and arm.id not in who.troubles


def _quick_draw(scene: Scene, who: Fighter) -> Arm | None:
    """Have them choose a loaded firearm, and put it in their hand for free (p. 18)."""
    guns = {arm.id: arm for arm in readiness.arms(who) if arm.facts["firearm"] and _is_ready(who, arm)}
    if not guns:
        return None
    id = next(iter(guns))
    if len(guns) > 1:
        options = tuple(Option(key=arm.id, label=arm.name) for arm in guns.values())
        id = scene.ask(Ask(about="weapon", prompt="With which gun?", options=options, default=id, who=who.id))
    return readiness.take_in_hand(scene, who, Turn(who.id, maneuvers=1), guns[id])


def _further_arm(scene: Scene, who: Fighter, step: Step, last: Arm | None) -> Arm | None:
    drawn = (arm for arm in readiness.arms(who) if not readiness.must_draw(scene, who, arm))
    arms = sorted(drawn, key=lambda arm: not arm.at_hand)
    ready = [arm for arm in arms if _is_ready(who, arm)]
    if step.attack:
        return next((arm for arm in ready if arm.id == step.attack), None)
    if step.using == "ranged":
        shots = [arm for arm in ready if arm.ranged]
        return next(
            (arm for arm in shots if last and last.possession and arm.possession == last.possession),
            next(iter(shots), None),
        )
    same = [arm for arm in ready if arm.id == (last.id if last else who.wielding)]
    melee = [arm for arm in ready if not arm.ranged and arm.at_hand]
    if step.using == "off-hand":
        return next((arm for arm in melee if arm not in same and arm.brawl is None), next(iter(same), None))
    return next(iter([*same, *melee] if step.using == "same" else melee), None)

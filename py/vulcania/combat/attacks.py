"""Getting an attack under way: what it costs, what must be true, and whom it is really aimed at (pp. 114-115)."""

from vulcania.belongings import ammunition
from vulcania.catalogue.effects import Area, Step
from vulcania.combat import (
    budget,
    circumstances,
    facts,
    gear,
    health,
    marks,
    moving,
    powers,
    readiness,
    recipients,
    space,
    strikes,
)
from vulcania.combat.arms import UNARMED, Arm
from vulcania.combat.bout import Bout, Go
from vulcania.combat.cast import Blow
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.refusal import Refusal

FROM_MELEE = -3
_PLAIN = Order(do="attack")


def attack(bout: Bout, who: Fighter, order: Order) -> None:
    """Drawing the weapon, closing in, nocking an arrow and aiming past a friend each take their Maneuver unasked."""
    arm, targets = readiness.arm_of(who, order.using), [bout[id] for id in dict.fromkeys(order.targets)]
    if who in targets or not (targets or (order.at and bout.field)):
        raise Refusal("Choose whom to attack.")
    go, charging = budget.turn_for(bout, who), "charge" in order.ways and not arm.ranged and bool(targets)
    _require_able(bout, who, go, arm, targets)
    if go.attacks and not charging and "no-actions" not in who.form.rules:
        go.attacks -= 1
    else:
        budget.pay(bout, who, go, "round" if charging else "action")
        go.attacks = facts.bonus(bout, who, "attacks")
    arm = _ready(bout, who, go, arm, order)
    blow = _blow(bout, who, arm, order, targets)
    if len(targets) > 1 and not blow.area:
        raise Refusal(f"{arm.name} strikes one target at a time.")
    targets = _caught(bout, blow, targets)
    if not targets:
        raise Refusal("Nobody is there to attack.")
    targets = _line_up(bout, go, blow, targets) if arm.ranged else _step_up(bout, go, blow, targets[0], charging)
    if who.standing and targets:
        go.attacked = True
        if order.reaction and not strikes.stand_in(targets[0], order.reaction):
            powers.use(bout, targets[0], Order(do="use", using=order.reaction, targets=(who.id,)))
        strikes.strike(bout, blow, targets)


def _caught(bout: Bout, blow: Blow, aimed_at: list[Fighter]) -> list[Fighter]:
    """On a map, an area takes in everyone under it: those aimed at first, and friends last."""
    who = blow.attacker
    if not (blow.area and blow.aim):
        return aimed_at
    under = (each for each in space.covered(bout, who, blow.area, blow.aim) if each is not who)
    return sorted(under, key=lambda each: (each not in aimed_at, each.side == who.side))


def _require_able(bout: Bout, who: Fighter, go: Go, arm: Arm, targets: list[Fighter]) -> None:
    budget.require_nerve(bout, who)
    if (goader := readiness.goaded_by(bout, who)) and (arm.ranged or targets != [goader]):
        bout.forbid(f"{who.name} has to attack {goader.name} in melee.", 93)
    if go.shots_only and not arm.ranged:
        bout.forbid(f"{who.name} was given a ranged attack, and no other.", None)
    readiness.require_usable(bout, who, arm)
    if readiness.repeats(who, go, arm):
        bout.forbid(f"{who.name}'s next attack is with another of its weapons.", 351)
    if who.master and who.wounds is None and who.wounds_lost:
        bout.forbid(f"{who.name} can only move until it has repaired itself.", 163)
    for target in targets:
        if target.status in ("out", "dead"):
            bout.forbid(f"{target.name} is already {health.STATUS_NAMES[target.status]}.", 124)
    if targets and "hunts-the-wounded" in who.form.rules and targets[0] not in readiness.likely_targets(bout, who):
        bout.forbid(f"{who.name} attacks whoever has lost the most Wounds.", 351)


def _ready(bout: Bout, who: Fighter, go: Go, arm: Arm, order: Order) -> Arm:
    if not arm.at_hand or arm.id in who.troubles:
        readiness.draw(bout, who, go, arm.possession or arm.id, off_hand="off-hand" in order.ways)
        arm = who.form.arms[arm.id]
    if arm.weapon and arm.weapon.reload == "maneuver" and readiness.shots_left(who, arm) == 0:
        budget.pay(bout, who, go, "maneuver")
        readiness.reload(who, arm)
    return arm


def area_of(bout: Bout, who: Fighter, order: Order) -> Area | None:
    """Of the weapon, or of the round or Bomb in it."""
    return _blow(bout, who, readiness.arm_of(who, order.using), order, [who]).area


def _blow(bout: Bout, who: Fighter, arm: Arm, order: Order, targets: list[Fighter]) -> Blow:
    blow = Blow(who, arm, order, {**arm.facts}, arm.area)
    ways = order.ways
    blow.facts["non-lethal"] = arm.id == UNARMED or ("non-lethal" in ways and not arm.ranged)
    if "close" in ways:
        blow.facts["within-3"] = True
    if arm.attack and arm.attack.delivers:
        choice = (
            order.item
            if order.item in arm.attack.delivers
            else (readiness.deliverable(who, arm) or arm.attack.delivers)[0]
        )
        blow.payload = who.form.catalogue.items[choice]
    elif arm.ranged and (weapon := readiness.owned(who, arm)):
        loaded = weapon.possession.loaded or "launches-bombs" in who.form.rules
        if loaded and (special := ammunition.loaded_round(who.sheet, weapon)):
            blow.payload, blow.round = (
                (special.entry, None) if special.entry.category == "bomb" else (None, special.entry)
            )
            blow.area = special.entry.area or blow.area
    if blow.payload and (held := gear.action_of(blow.payload)):
        blow.area = held.effect.area or blow.area
    if blow.area and facts.rule(bout, who, "bursts-around", arm=arm):
        blow.aim = space.square_of(bout, who)
    elif bout.field:
        blow.aim = order.at or space.square_of(bout, targets[0])
    return blow


def _step_up(bout: Bout, go: Go, blow: Blow, target: Fighter, charging: bool) -> list[Fighter]:
    who, arm = blow.attacker, blow.arm
    reach = readiness.reach_of(bout, who, arm) if who.form.modified or who.form.rules else arm.range or 1
    if step := facts.rule(bout, who, "step-with-attack", arm=arm):
        go.steps += step.amount if bout.field else 0
    if charging:
        moving.charge(bout, who, target)
        blow.facts["charging"] = True
    else:
        moving.close_in(bout, who, go, target, reach)
    if facts.rule(bout, who, "not-adjacent", arm=arm):
        if space.within(bout, who, target, 1):
            bout.forbid(f"The {arm.name} cannot strike someone adjacent.", arm.weapon.page if arm.weapon else None)
    elif not bout.field:
        space.engage(who, target)
    if moving.stopped_short(bout, who, target, reach):
        return []
    if facts.rule(bout, who, "attacks-all-in-reach", arm=arm):
        return [target, *(e for e in bout.enemies(who) if e is not target and space.within(bout, who, e, reach))]
    return [target]


def _line_up(bout: Bout, go: Go, blow: Blow, targets: list[Fighter]) -> list[Fighter]:
    who, arm, ways, target = blow.attacker, blow.arm, blow.order.ways, targets[0]
    near, page = readiness.in_the_way(bout, who, arm), arm.weapon.page if arm.weapon else None
    if facts.rule(bout, who, "not-prone-or-engaged", arm=arm) and (near or "prone" in who.form.suffers):
        bout.forbid(f"The {arm.name} cannot be shot while Prone or in melee.", page)
    if target in near and facts.rule(bout, who, "not-adjacent", arm=arm):
        bout.forbid(f"The {arm.name} cannot be fired at someone in melee with the shooter.", page)
    if target in near or (near and not facts.rule(bout, who, "shoots-from-melee", arm=arm)):
        if "from-melee" not in ways:
            bout.forbid(f"{who.name} is in melee and cannot shoot.", 115)
        else:
            blow.penalty = () if target in near else (("Shooting from melee", FROM_MELEE),)
            for enemy in [target] if target in near else near:
                health.wound(bout, who, 1, f"shooting in melee with {enemy.name}", enemy)
    past_allies = bool(blow.area or facts.rule(bout, who, "shoots-past-allies", arm=arm))
    if (
        bout.field
        and "blind" not in ways
        and not blow.area
        and not circumstances.rule(bout, blow, "ignores-cover")
        and not space.sees(bout, who, target, past_allies=past_allies)
    ):
        bout.forbid(f"{who.name} has no line of sight to {target.name}, and can only shoot blind.", 115)
    if blow.bursts_at and "blind" not in ways and not space.sees_square(bout, who, blow.bursts_at):
        bout.forbid(f"{who.name} has no line of sight to that square, and can only shoot blind.", 115)
    friends = [] if blow.area else [each for each in space.engaged(bout, target) if each is not who]
    risky = bool(friends) and not facts.rule(bout, who, "shoots-into-melee", arm=arm)
    if not go.aimed and ("aim" in ways or (risky and "no-aim" not in ways and budget.maneuvers_left(who, go))):
        budget.pay(bout, who, go, "maneuver")
        bout.say(f"{who.name} aims.")
        go.aimed = True
    blow.facts["aimed"], blow.aim_bonus = go.aimed, int(go.aimed and not risky)
    if risky and not go.aimed:
        involved = [target, *friends]
        target = involved[bout.dice.roll("Whom the shot into melee finds", len(involved)) - 1]
        bout.say(f"Shot into a melee without aiming, it goes for {target.name}.")
        targets = [target]
    go.aimed = False
    _fire(bout, blow)
    return targets


def _fire(bout: Bout, blow: Blow) -> None:
    who, arm = blow.attacker, blow.arm
    if blow.payload and who.stats:
        gear.use_up(who, blow.payload.id)
    elif who.stats:
        readiness.spend_shots(bout, who, arm)
    elif (weapon := readiness.owned(who, arm)) and not readiness.unusable(who, arm):
        shots = None
        if "unload" in blow.order.ways:
            rule, shots = facts.rule(bout, who, "may-unload", arm=arm), ammunition.shots_left(weapon)
            if rule is None or (shots or 0) < rule.amount:
                bout.forbid(f"{who.name} cannot unload the {arm.name}: it takes the Art and enough shots.", 96)
            blow.facts["unloading"] = True
        who.keep(ammunition.fire(who.sheet, weapon, shots), same_gear=not (blow.round or blow.payload))


def further(bout: Bout, who: Fighter, step: Step, target: Fighter, after: Blow | None) -> None:
    """The free attacks of an Opportunity or a power. They ignore the limits on shooting in and into melee."""
    busy = len(marks.captives(bout, who, "source-is-out")) if "holds-with-limbs" in who.form.rules else 0
    hurled = step.within if step.who == "target" else 0
    past_the_first = step.within if step.who == "another" else 0
    for _ in range(step.amount - busy):
        if not who.standing or "no-maneuvers" in who.form.rules or not target.standing or who is target:
            return
        arm = _further_arm(bout, who, step, after.arm if after and after.attacker is who else None)
        if arm is None or not _gets_there(bout, who, arm, target, hurled, past_the_first):
            bout.say(f"{who.name} has nothing ready that reaches {target.name}.")
            return
        blow = _blow(bout, who, arm, _PLAIN, [target])
        if step.charging:
            blow.facts["charging"] = True
        if arm.ranged:
            _fire(bout, blow)
        elif not (bout.field or hurled):
            space.engage(who, target)
        if caught := _caught(bout, blow, [target]) if bout.field else recipients.caught_with(bout, blow, target):
            strikes.strike(bout, blow, caught)


def _gets_there(bout: Bout, who: Fighter, arm: Arm, target: Fighter, hurled: int, past_the_first: int) -> bool:
    if (arm.ranged or hurled) and "shots-fail" in who.form.rules:
        return False
    reach = hurled or readiness.reach_of(bout, who, arm) + past_the_first
    if not arm.ranged and space.within(bout, who, target, reach) is False:
        return False
    return space.sees(bout, who, target) or facts.rule(bout, who, "ignores-cover", arm=arm) is not None


def _further_arm(bout: Bout, who: Fighter, step: Step, last: Arm | None) -> Arm | None:
    drawn = (arm for arm in readiness.arms(who) if not readiness.must_draw(bout, who, arm))
    arms = sorted(drawn, key=lambda arm: not arm.at_hand)
    ready = [
        arm
        for arm in arms
        if not readiness.unusable(who, arm) and readiness.shots_left(who, arm) != 0 and arm.id not in who.troubles
    ]
    ready = [
        arm for arm in ready if not (arm.weapon and ammunition.own_rule(arm.weapon, "launches-bombs") and who.rolls)
    ]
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

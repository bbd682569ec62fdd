"""Rounds and turns: who is next, and what the clock does (pp. 108-113, 119-120)."""

from vulcania.character.character import ActiveCondition
from vulcania.dice.tests import LADDER
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import clock, conditions, health, rigging, rolling, zones
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn


def end_turn(scene: Scene) -> None:
    turn = scene.turns.pop()
    if not turn.extra:
        _close(scene, scene[turn.who])


def keep_going(scene: Scene) -> None:
    """Drop the turns that are over after a command, and start the next if nobody is acting."""
    rigging.tread(scene)
    if scene.field and scene.phase == "rounds":
        scene.effects.come_near(scene)
    for each in scene.fighters.values():
        if each.conditions:
            conditions.got_away(scene, each)
            zones.got_clear(scene, each)
    for _ in range(len(scene.fighters) * (clock.ROUNDS_A_MINUTE + 2) + len(scene.turns) + 1):
        if scene.turns:
            turn = scene.turns[-1]
            who = scene.fighters[turn.who]
            if who.standing and not who.is_vehicle and not (turn.extra and turn.used_up):
                return
            if not turn.extra and not any(each.standing and not each.master for each in scene.fighters.values()):
                return
            end_turn(scene)
        elif scene.phase == "rounds" and scene.order:
            _begin_next(scene)
        else:
            break
    if scene.phase == "surprise":
        scene.phase = "opening"
        for each in scene.fighters.values():
            conditions.cure(scene, each, "surprised")


def _begin_next(scene: Scene) -> None:
    acted = set(scene.acted)
    for next_up in scene.order:
        if next_up not in acted:
            break
    else:
        new_round(scene)
        next_up = scene.order[0]
    who = scene.fighters[next_up]
    turn = Turn(who.id)
    scene.turns.append(turn)
    resumed = "delayed" in who.postures or "yielded" in who.postures
    if not resumed:
        who.sprinted *= "running" in who.postures
        zones.age(scene, who)
        rigging.tick(scene, who)
        for each in scene.companions.get(who.id, ()):
            each.controlled = False
    if who.status == "dying":
        health.bleed(scene, who)
    if not who.standing or who.is_vehicle:
        return
    turn.actions, turn.maneuvers = 1 + facts.bonus(scene, who, "actions"), 1 + facts.bonus(scene, who, "maneuvers")
    postures = who.postures
    if postures:
        turn.maneuvers += ("quick" in postures) - ("delayed" in postures)
        turn.actions *= "faltering" not in postures and "watching" not in postures
        who.postures = tuple(each for each in postures if each not in ("running", "prepared", "delayed", "yielded"))
    if scene.unready and scene.round == 1:
        turn.maneuvers = 0
    if not resumed:
        if who.stats.responses:
            scene.effects.arrive(scene, who)
            scene.effects.come_near(scene)
        for each in (who, *scene.companions.get(who.id, ())):
            if each.standing:
                scene.effects.fire(scene, each, "turn-start")
        if scene.underwater:
            _hold_breath(scene, who)
        zones.feel(scene, who, arriving=False)


def _close(scene: Scene, who: Fighter) -> None:
    scene.acted += (who.id,)
    conditions.turn_ends(scene, who)
    for each in scene.companions.get(who.id, ()):
        conditions.turn_ends(scene, each)
    if who.last_stand:
        who.last_stand -= 1
        health.settle(scene, who)


def new_round(scene: Scene) -> None:
    scene.round += 1
    scene.acted = ()
    scene.say(f"Round {scene.round}.", "turn")
    _shift_slots(scene)
    for who in scene.fighters.values() if scene.round > 1 else ():
        who.moved, who.activated = 0, False
        if who.postures:
            who.postures = tuple(
                each for each in who.postures if each not in ("prepared", "quick", "faltering", "watching")
            )
        clock.round_begins(scene, who)


def _shift_slots(scene: Scene) -> None:
    """Those who sink go from the last up, so that neighbours do not undo each other. The slain hold no slot."""
    if not any(each.shift for each in scene.fighters.values()):
        return
    living = space.present(scene.fighters[id] for id in scene.order)
    order = [*living]
    for who in [each for each in living if each.shift > 0] + [each for each in reversed(living) if each.shift < 0]:
        slot = order.index(who)
        order.insert(max(0, slot - who.shift), order.pop(slot))
    moved = iter(order)
    scene.order = tuple(next(moved).id if scene.fighters[id] in living else id for id in scene.order)
    for who in scene.fighters.values():
        who.shift = 0


def submerge(scene: Scene, who: Fighter) -> None:
    """Bring someone in line with a scene that has gone under water, or come up."""
    if scene.underwater and not who.master and "breathes-water" not in who.stats.rules:
        conditions.inflict(scene, who, ActiveCondition(condition="blinded", until="surfacing"))
    elif not scene.underwater:
        who.rounds_submerged = 0
        who.set_posture("drowning", False)
        for active in who.conditions:
            if active.until == "surfacing":
                conditions.cure(scene, who, active.condition)


def _hold_breath(scene: Scene, who: Fighter) -> None:
    """A Resistance Test each round, a step harder each time. A minute of drowning kills (p. 119)."""
    if "breathes-water" in who.stats.rules or not who.standing:
        return
    who.rounds_submerged += 1
    if "drowning" in who.postures:
        if who.rounds_submerged > clock.ROUNDS_A_MINUTE:
            health.die(scene, who)
        return
    difficulty = LADDER["Easy"] + 2 * (who.rounds_submerged - 1)
    if not rolling.passes(scene, who, "resistance", difficulty):
        scene.say(f"{who.name} is drowning.", "condition", who)
        who.rounds_submerged = 0
        who.set_posture("drowning", True)
        conditions.inflict(scene, who, ActiveCondition(condition="vulnerable", until="surfacing"))

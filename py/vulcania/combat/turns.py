"""Rounds and turns: who is next, and what the clock does (pp. 108-113, 119-120)."""

from dataclasses import replace

from vulcania.combat import facts, health, marks, responses, rolling, space, zones
from vulcania.combat.bout import Bout, Go
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import CONTROLLED, Fighter
from vulcania.dice.tests import LADDER

ROUND_SECONDS = 6
"""A house value: the book says only that a round is a few seconds (p. 108)."""
ROUNDS_A_MINUTE = 60 // ROUND_SECONDS


def end_turn(bout: Bout) -> None:
    go = bout.turns.pop()
    if not go.extra:
        _close(bout, bout[go.who])


def keep_going(bout: Bout) -> None:
    """After every order: drop the turns that are over, and start the next if nobody is acting."""
    if bout.field and bout.phase == "rounds":
        responses.come_near(bout)
    for each in bout.fighters.values():
        if each.marks:
            marks.got_away(bout, each)
            zones.got_clear(bout, each)
    for _ in range(len(bout.fighters) * (ROUNDS_A_MINUTE + 2) + len(bout.turns) + 1):
        if bout.turns:
            go = bout.turns[-1]
            who = bout.fighters[go.who]
            if who.standing and not who.is_vehicle and not (go.extra and go.used_up):
                return
            if not go.extra and not any(each.standing and not each.master for each in bout.fighters.values()):
                return
            end_turn(bout)
        elif bout.phase == "rounds" and bout.order:
            _begin_next(bout)
        else:
            break
    if bout.phase == "surprise":
        bout.phase = "opening"
        for each in bout.fighters.values():
            marks.cure(bout, each, "surprised")


def _begin_next(bout: Bout) -> None:
    acted = set(bout.acted)
    next_up = next((id for id in bout.order if id not in acted), None)
    if next_up is None:
        new_round(bout)
        next_up = bout.order[0]
    who = bout.fighters[next_up]
    go = Go(who.id)
    bout.turns.append(go)
    resumed = "delayed" in who.postures or "yielded" in who.postures
    if not resumed:
        zones.age(bout, who)
        for each in bout.companions.get(who.id, ()):
            each.used = tuple(key for key in each.used if key != CONTROLLED)
    if who.status == "dying":
        health.bleed(bout, who)
    if not who.standing or who.is_vehicle:
        return
    go.actions, go.maneuvers = 1 + facts.bonus(bout, who, "actions"), 1 + facts.bonus(bout, who, "maneuvers")
    postures = who.postures
    if postures:
        go.maneuvers += ("quick" in postures) - ("delayed" in postures)
        go.actions *= "faltering" not in postures and "watching" not in postures
        who.postures = tuple(each for each in postures if each not in ("running", "prepared", "delayed", "yielded"))
    if bout.unready and bout.round == 1:
        go.maneuvers = 0
    if not resumed:
        if who.form.responses:
            responses.arrive(bout, who)
            responses.come_near(bout)
        for each in (who, *bout.companions.get(who.id, ())):
            if each.standing:
                responses.fire(bout, each, "turn-start")
        if bout.underwater:
            _hold_breath(bout, who)
        zones.feel(bout, who, arriving=False)


def _close(bout: Bout, who: Fighter) -> None:
    bout.acted += (who.id,)
    marks.turn_ends(bout, who)
    for each in bout.companions.get(who.id, ()):
        marks.turn_ends(bout, each)
    if who.last_stand:
        who.last_stand -= 1
        health.settle(bout, who)


def new_round(bout: Bout) -> None:
    bout.round += 1
    bout.acted = ()
    bout.say(f"Round {bout.round}.")
    _shift_slots(bout)
    for who in bout.fighters.values() if bout.round > 1 else ():
        if who.postures:
            who.postures = tuple(
                each for each in who.postures if each not in ("prepared", "quick", "faltering", "watching")
            )
        who.next_test, who.next_round = max(-99, min(99, who.next_test + who.next_round)), 0
        if who.used:
            who.used = tuple(key for key in who.used if not key.startswith("round/"))
        if who.joined:
            _build_pressure(who)
        if bout.round % ROUNDS_A_MINUTE == 1:
            marks.minute_passes(bout, who)


def _shift_slots(bout: Bout) -> None:
    """Those who sink go from the last up, so that neighbours do not undo each other. The slain hold no slot."""
    if not any(each.shift for each in bout.fighters.values()):
        return
    living = space.present(bout.fighters[id] for id in bout.order)
    order = [*living]
    for who in [each for each in living if each.shift > 0] + [each for each in reversed(living) if each.shift < 0]:
        slot = order.index(who)
        order.insert(max(0, slot - who.shift), order.pop(slot))
    moved = iter(order)
    bout.order = tuple(next(moved).id if bout.fighters[id] in living else id for id in bout.order)
    for who in bout.fighters.values():
        who.shift = 0


def _build_pressure(who: Fighter) -> None:
    character = who.character
    if any(each.recharging for each in character.equipment):
        later = ((each, max(0, each.recharging - ROUND_SECONDS)) for each in character.equipment)
        equipment = (
            replace(e, recharging=left, kicked=e.kicked and left > 0) if e.recharging else e for e, left in later
        )
        who.keep(replace(character, equipment=tuple(equipment)), same_gear=True)


def submerge(bout: Bout, who: Fighter) -> None:
    """Going under, or coming up."""
    if bout.underwater and not who.master and "breathes-water" not in who.form.rules:
        marks.inflict(bout, who, Mark(condition="blinded", until="surfacing"))
    elif not bout.underwater:
        who.rounds_submerged = 0
        who.set_posture("drowning", False)
        for mark in who.marks:
            if mark.until == "surfacing":
                marks.cure(bout, who, mark.condition)


def _hold_breath(bout: Bout, who: Fighter) -> None:
    """A Resistance Test each round, a step harder each time. A minute of drowning kills (p. 119)."""
    if "breathes-water" in who.form.rules or not who.standing:
        return
    who.rounds_submerged += 1
    if "drowning" in who.postures:
        if who.rounds_submerged > ROUNDS_A_MINUTE:
            who.wounds_lost = who.wounds or 0
            health.fall(bout, who, "dead" if who.joined else "out")
        return
    difficulty = LADDER["Easy"] + 2 * (who.rounds_submerged - 1)
    if not rolling.passes(bout, who, "resistance", difficulty):
        bout.say(f"{who.name} is drowning.")
        who.rounds_submerged = 0
        who.set_posture("drowning", True)
        marks.inflict(bout, who, Mark(condition="vulnerable", until="surfacing"))

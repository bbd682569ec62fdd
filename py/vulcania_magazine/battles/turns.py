"""Beginning a battle, and fighting it turn by turn (pp. 55-56)."""

from dataclasses import replace

from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.total import Total, signed
from vulcania_magazine.battles.battle import Battle
from vulcania_magazine.battles.traps import spring_traps
from vulcania_magazine.throws import Throw, throw

SIDES = (0, 1)
BOARDING, MEDICS, ARTILLERY, SCOUTS = 9, 10, 8, 10
MINUTES_PER_PIP = {"minutes": 10, "hours": 60}


def begin(battle: Battle, dice: Dice) -> Battle:
    """Fix each Force Strength and throw Leadership. In an ambush only the ambusher throws."""
    if battle.turn:
        raise Refusal("The battle has already begun.")
    if not (battle.size(0) and battle.size(1)):
        raise Refusal("A battle needs a force on each side.")
    forces = tuple(
        replace(force, strength=battle.scaled(side), by_turn=(battle.scaled(side),))
        for side, force in enumerate(battle.forces)
    )
    battle = replace(battle, forces=forces).noting(f"Strength is {forces[0].strength} against {forces[1].strength}.")
    for side, force in enumerate(forces):
        if force.leadership is not None and battle.ambusher in (None, side):
            speech = throw(dice, f"{force.name}, Leadership", force.leadership)
            battle = battle.with_force(side, inspiration=speech.effect).noting(f"{force.name}, Leadership: {speech}.")
    return battle


def fight_turn(battle: Battle, dice: Dice) -> Battle:
    """Fight one turn: scouts and traps, both Tactics throws, artillery, losses, then medics."""
    battle.require_fighting()
    if waiting := [hero.name for hero in battle.heroes if hero.facing]:
        raise Refusal(f"Settle the encounter of {waiting[0]} first.")
    for side in SIDES:
        battle = _scout(battle, side, dice)
    battle = spring_traps(battle, dice)
    tactics = [
        throw(dice, f"{force.name}, Tactics", force.tactics + force.conditions + force.reports.value)
        for force in battle.forces
    ]
    totals = [tactics[side].total + battle.effectiveness(side).value for side in SIDES]
    for side, force in enumerate(battle.forces):
        battle = battle.noting(f"{force.name}, Tactics: {tactics[side]}; {totals[side]} with Effectiveness.")
    shelling = [0, 0]
    for side, force in enumerate(battle.forces):
        if force.fields("artillery"):
            barrage = throw(dice, f"{force.name}, artillery", target=ARTILLERY)
            shelling[1 - side] = max(0, barrage.effect)
            battle = battle.noting(f"{force.name}, artillery: {barrage}.")
    for side in SIDES:
        shield = battle.tech_lead(side) if battle.tech_defense else 0
        losses = _losses(tactics[side], tactics[1 - side], totals[side] - totals[1 - side], shelling[side], shield)
        reasons = ", ".join(f"{term.name} {signed(term.value)}" for term in losses.terms)
        battle = _suffer(battle, side, losses.value)
        battle = battle.noting(f"{battle.forces[side].name}, losses: {losses.value}{reasons and f' ({reasons})'}.")
    for side in SIDES:
        battle = _mend(battle, side, dice)
    return _next_turn(battle, dice)


def reach_for_boarding(battle: Battle, side: int, dice: Dice) -> tuple[Battle, bool]:
    """Whether the boarding craft arrives. The fight on board follows Traveller's core book."""
    battle.require_fighting()
    force = battle.forces[side]
    if not force.fields("boarders"):
        raise Refusal(f"No boarding team of {force.name} can act this turn.")
    approach = throw(dice, f"{force.name}, boarding craft", target=BOARDING)
    battle = battle.with_force(side, boarded=True)
    outcome = "It reaches its target" if approach.succeeded else "It falls short"
    return battle.noting(f"{force.name}, boarding craft: {approach}. {outcome}."), approach.succeeded


def capture(battle: Battle, side: int, structure: int) -> Battle:
    """This side takes a ship. The enemy loses what that Structure was worth at the battle's scale."""
    enemy = battle.forces[1 - side]
    if not 1 <= structure <= (left := enemy.all_structure - enemy.captured):
        raise Refusal(f"The enemy has {left:,} Structure to capture.")
    lost = battle.scaled(1 - side, enemy.captured) - battle.scaled(1 - side, enemy.captured + structure)
    battle = battle.with_force(1 - side, captured=enemy.captured + structure, strength=max(0, enemy.strength - lost))
    return battle.noting(f"Boarders capture {structure:,} Structure, worth {lost} Strength, from {enemy.name}.")


def retreat(battle: Battle, side: int) -> Battle:
    battle.require_fighting()
    return replace(battle, retreated=side).noting(f"{battle.forces[side].name}: retreat.")


def _losses(own: Throw, enemy: Throw, lead: int, shelling: int, shield: int) -> Total:
    """What a side loses this turn.

    A higher total softens what Tactics cost, but not artillery. Tech Level softens only the enemy's fire.
    """
    blow, blunder = max(0, enemy.effect), max(0, -own.effect)
    parried = min(max(0, lead), blow + blunder)
    return (
        Total()
        .plus("enemy Tactics", blow)
        .plus("own blunder", blunder)
        .plus("higher total", -parried)
        .plus("artillery", shelling)
        .plus("Tech Level", -min(shield, max(0, blow - parried) + shelling))
    )


def _suffer(battle: Battle, side: int, losses: int) -> Battle:
    force = battle.forces[side]
    lost = min(losses, force.strength)
    return battle.with_force(side, strength=force.strength - lost, damage=force.damage + lost)


def _scout(battle: Battle, side: int, dice: Dice) -> Battle:
    force = battle.forces[side]
    if not force.fields("scouts"):
        return battle
    scouting = throw(dice, f"{force.name}, scouts", target=SCOUTS)
    battle = battle.noting(f"{force.name}, scouts: {scouting}.")
    return battle.with_report(side, "Scouts", sabotage=force.sabotage) if scouting.succeeded else battle


def _mend(battle: Battle, side: int, dice: Dice) -> Battle:
    """Let the medics work. Each success restores 1, up to the starting Strength and half of all damage taken."""
    force = battle.forces[side]
    room = min(force.by_turn[0] - force.strength, force.damage // 2 - force.restored)
    if room <= 0 or not force.strength:
        return battle
    successes = force.repairs
    if force.fields("medics"):
        care = throw(dice, f"{force.name}, medics", target=MEDICS)
        successes += care.succeeded
        battle = battle.noting(f"{force.name}, medics: {care}.")
    if not (gain := min(room, successes)):
        return battle
    battle = battle.with_force(side, strength=force.strength + gain, restored=force.restored + gain)
    return battle.noting(f"{force.name}: {gain} Strength restored.")


def _next_turn(battle: Battle, dice: Dice) -> Battle:
    per_pip = MINUTES_PER_PIP.get(battle.turn_length)
    minutes = per_pip * dice.roll("The length of the turn", 6) if per_pip else 0
    first, second = battle.forces
    battle = battle.noting(f"After turn {battle.turn}, Strength is {first.strength} against {second.strength}.")
    forces = tuple(
        replace(
            force,
            by_turn=(*force.by_turn, force.strength),
            openings=Total(),
            reports=Total(),
            repairs=0,
            suppressed=(),
            boarded=False,
        )
        for force in battle.forces
    )
    heroes = tuple(replace(hero, busy=False) for hero in battle.heroes)
    return replace(battle, forces=forces, heroes=heroes, minutes=battle.minutes + minutes)

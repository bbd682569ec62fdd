"""Sky battles against p. 189. The bar used here is made up, and rises by one every three faces."""

import json
import random
from dataclasses import replace
from typing import get_args

import pytest

from characters import pregen, sheet_of
from vulcania.activities.skies.arcs import bears
from vulcania.activities.skies.battle import Maneuver, ShipOrder, SkyBattle
from vulcania.activities.skies.commands import CrewAction, NextSkyRound, SeizeOpening, Steer, scene_for
from vulcania.activities.skies.flight import Helm, courses, fly_to, squares_left, steer
from vulcania.activities.skies.launch import launch, the_red_kite
from vulcania.activities.skies.orders import opportunity
from vulcania.activities.skies.rolls import test_for as planned
from vulcania.activities.skies.rounds import next_round
from vulcania.catalogue.airships import Mount, airship, airships
from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania.dice.dice import RealDice
from vulcania.engine.state.command import SpendGear
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR, Seat


def bars(bar):
    return DamageBar(bar.id, bar.name, bar.page, (1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4), house=False)


def given(battle, command, dice=(), waived=False):
    state = State(catalogue=BOOK, saved=scene_for(battle.id), matter=battle)
    return apply(state, NARRATOR, command, RealDice(dice), waived=waived, settle=bars).state.matter


def duel(ours="black-bolt", theirs="red-kite", gap=2, **options):
    """Head on. Both crews are of Difficulty 9, so the players' rolls at +5."""
    battle = launch(airship(ours), airship(theirs), [], **options)
    us, them = battle.ships
    return replace(battle, battlefield=battle.battlefield.placed(us.id, (5, 7)).placed(them.id, (5 + gap, 7)))


def shot(battle, ship=0, **aim):
    return ShipOrder(ship=battle.ships[ship].id, hand="gunner", target=battle.ships[1 - ship].id, **aim)


def fire(battle, die, ship=0, **aim):
    return given(battle, CrewAction(order=shot(battle, ship, **aim)), [die])


def attempt(battle, hand, maneuver, *dice, ship=0):
    return given(battle, CrewAction(order=ShipOrder(ship=battle.ships[ship].id, hand=hand, maneuver=maneuver)), dice)


def fly(battle, *helms, ship=0):
    for helm in helms:
        battle = steer(battle, battle.ships[ship].id, helm)
    return battle


def seized(battle):
    return given(battle, SeizeOpening())


def test_the_sheets_are_the_books():
    numbers = {
        each.id: (each.difficulty, each.speed, each.movement, each.damage_reduction, each.hull) for each in airships()
    }
    assert numbers == {
        "cargo": (8, 160, None, 2, 6), "cruiser": (9, 150, None, 2, 12), "fighter": (14, 340, None, 1, 4),
        "frigate": (10, 200, None, 2, 8), "raider": (12, 260, None, 1, 6), "crotalus": (14, 370, 8, 1, 5),
        "hyttineen": (10, 150, 3, 2, 5), "luciernaga": (11, 200, 4, 2, 7), "mautojin": (9, 280, 6, 1, 6),
        "savannah": (11, 210, 5, 2, 9), "kalasas": (10, 140, 4, 2, 16), "black-bolt": (11, 200, 4, 2, 7),
        "red-kite": (9, 280, 6, 2, 6),
    }  # fmt: skip


def test_a_ship_turns_45_degrees_after_half_its_movement():
    with pytest.raises(Refusal, match="2 squares straight") as refused:
        fly(duel(), "ahead", "port")
    assert refused.value.waivable
    battle = fly(duel(), "ahead", "ahead", "port", "ahead", "ahead", "port")
    assert (battle.square(battle.ships[0]), battle.ships[0].facing) == ((9, 5), 0)
    for helm in ("ahead", "port"):
        with pytest.raises(Refusal):
            fly(battle, helm)


def test_the_squares_in_reach():
    battle = duel()
    us = battle.ships[0].id
    assert set(courses(battle, us)) == {(6, 7), (7, 7), (8, 7), (9, 7), (8, 6), (9, 5), (8, 8), (9, 9), (9, 6), (9, 8)}
    assert fly_to(battle, us, (9, 9)).ships[0].facing == 3
    assert fly_to(battle, us, (0, 0), waived=True).lines[-1].override


def test_changing_altitude_halves_movement_unless_the_machinist_helps():
    assert squares_left(fly(duel(), "climb").ships[0], 1) == 2
    with pytest.raises(Refusal, match="half its Movement"):
        fly(duel(), "ahead", "ahead", "ahead", "dive")
    assert squares_left(fly(attempt(duel(), "machinist", "altitude-change", 7), "climb").ships[0], 1) == 4
    assert squares_left(fly(attempt(duel(), "machinist", "altitude-change", 6), "climb").ships[0], 1) == 2


def test_full_steam_stall_and_tight_turn():
    assert squares_left(attempt(duel(), "machinist", "full-steam", 5).ships[0], 1) == 5
    assert squares_left(attempt(duel(), "machinist", "full-steam", 4).ships[0], 1) == 4
    stalled = next_round(attempt(duel(), "machinist", "stall", 5))
    assert stalled.battlefield.distance(*(ship.id for ship in stalled.ships)) == 6 - 2
    assert squares_left(stalled.ships[0], 2) == 4
    assert fly(attempt(duel(), "pilot", "tight-turn", 6), "ahead", "ahead", "hard-port").ships[0].facing == 0
    with pytest.raises(Refusal, match="Tight Turn"):
        fly(attempt(duel(), "pilot", "tight-turn", 5), "ahead", "ahead", "hard-port")


def numbers(battle):
    """Our attack bonus and our Evade bonus."""
    close = replace(battle, battlefield=battle.battlefield.placed(battle.ships[1].id, battle.square(battle.ships[0])))
    return tuple(planned(close, shot(close, ship), {}).bonus.value for ship in (0, 1))


def test_the_pilots_maneuvers_change_attack_and_evade():
    steady, evasive = attempt(duel(), "pilot", "stay-on-target", 6), attempt(duel(), "pilot", "evasive", 6)
    assert [numbers(steady), numbers(next_round(steady))] == [(7, 4), (5, 5)]
    assert [numbers(evasive), numbers(next_round(evasive)), numbers(next_round(next_round(evasive)))] == [
        (5, 5),
        (3, 8),
        (5, 5),
    ]
    stunting = attempt(duel("crotalus"), "pilot", "aerobatics", 9)
    gunning = replace(shot(stunting), hand="pilot")
    assert given(stunting, CrewAction(order=gunning), [5]).lines[-1].roll.total == 12


@pytest.mark.parametrize(
    ("weapon", "at", "offset", "levels", "expected"),
    [
        ("cannons", "fore", (3, -3), 0, True), ("cannons", "fore", (3, -2), 0, False),
        ("machine-guns", "aft", (2, 0), 0, True), ("machine-guns", "aft", (2, -1), 0, False),
        ("torpedoes", "fore", (0, -6), 0, True), ("torpedoes", "fore", (1, -6), 0, False),
        ("torpedoes", "fore", (0, 6), 0, False), ("torpedoes", "broadside", (-4, 0), 0, True),
        ("cannons", "dorsal", (0, 3), 1, True), ("cannons", "dorsal", (0, -3), -1, False),
        ("machine-guns", "ventral", (0, 2), -2, True), ("cannons", "fore", (0, -1), 1, False),
    ],
)  # fmt: skip
def test_arcs_of_a_ship_heading_north(weapon, at, offset, levels, expected):
    assert bears(Mount(weapon=weapon, at=at), 0, (0, 0), offset, levels) == expected


def test_a_shot():
    assert [fire(duel(), die).ships[1].damage for die in (3, 4, 7, 10)] == [0, 0, 1, 2]
    with pytest.raises(Refusal, match="outside the arc"):
        fire(duel(), 9, mount=1)
    with pytest.raises(Refusal, match="have fired"):
        fire(fire(duel(), 9), 9)
    with pytest.raises(Refusal, match="before its ship moves"):
        fire(fly(duel(), "ahead"), 9)
    assert seized(fire(duel(), 11)).ships[1].damage == 4


def test_range_and_handling():
    battle = duel("red-kite", gap=7)
    assert [planned(battle, shot(battle, mount=mount), {}).bonus.value for mount in (0, 2, 3)] == [3, 0, 3]


def test_an_enemy_never_rolls():
    battle = duel()
    assert planned(battle, shot(battle, 1, mount=3, component="thrusters"), {}).difficulty == 9 - 2 - 3
    assert [fire(battle, die, 1).ships[0].damage for die in (3, 4)] == [2, 0]
    assert opportunity(fire(battle, 1, 1, component="rudder")) == "Spin it around"
    assert attempt(battle, "pilot", "tight-turn", ship=1).ships[1].has("tight-turn", 1)
    with pytest.raises(Refusal, match="Difficulty 10"):
        attempt(battle, "machinist", "stall", ship=1)


def test_a_hit_on_the_thrusters():
    assert not fire(duel(), 6, component="thrusters").ships[1].statuses
    hit = fire(duel(), 7, component="thrusters")
    later = [hit, next_round(hit), next_round(next_round(hit))]
    assert [squares_left(each.ships[1], each.round) for each in later] == [6, 0, 6]
    burning = next_round(seized(fire(duel(), 12, component="thrusters")))
    assert burning.ships[1].damage == 2 + 1
    assert next_round(attempt(burning, "machinist", "douse", ship=1)).ships[1].damage == 3


def test_a_hit_on_the_rudder():
    with pytest.raises(Refusal, match="jammed"):
        fly(next_round(fire(duel(), 6, component="rudder")), "ahead", "ahead", "ahead", "port", ship=1)
    assert seized(fire(duel(), 11, component="rudder")).ships[1].facing == 2


def test_a_hit_on_the_tanks():
    battle = fire(duel(), 10, component="tanks")
    assert battle.ships[1].damage == 4 - 2 - 1
    for altitude in (2, 1, 0):
        assert not battle.over
        battle = next_round(battle)
        assert battle.ships[1].altitude == altitude
    assert battle.over
    assert seized(fire(duel(), 11, component="tanks")).over
    with pytest.raises(Refusal, match="no tanks"):
        fire(duel(theirs="crotalus"), 11, component="tanks")


def test_surprise():
    battle = duel(surprised="enemy")
    with pytest.raises(Refusal, match="surprised"):
        fire(battle, 5, 1)
    assert fire(battle, 7).ships[1].damage == 3 + 1 - 2


def test_the_aviator_takes_the_helm_of_the_black_bolt():
    sheets = {sheet.character.id: sheet for sheet in (sheet_of(pregen(id)) for id in ("rafo-poznak", "xyiu-hunda"))}
    battle = the_red_kite(list(sheets.values()))
    bolt = battle.ships[0]
    assert [(hand.role, bool(hand.character)) for hand in bolt.hands] == [
        ("pilot", True),
        ("machinist", False),
        ("gunner", True),
    ]
    turn = planned(battle, ShipOrder(ship=bolt.id, hand=bolt.pilot.id, maneuver="tight-turn"), sheets)
    assert (turn.difficulty, turn.unproficient) == (11, False)
    assert ("Ace", 2) in [(term.name, term.value) for term in turn.bonus.applied]
    assert "Sixth Sense" in [term.name for term in planned(battle, shot(battle, 1), sheets).bonus.applied]


@pytest.mark.parametrize("seed", range(8))
def test_any_battle_saves_exactly_and_keeps_its_ships_on_the_map(seed):
    chance = random.Random(seed)
    models = [each.id for each in airships() if not each.is_class]
    battle = duel(chance.choice(models), chance.choice(models))
    for _ in range(150):
        side = chance.randrange(2)
        ship, dice = battle.ships[side], [chance.randint(1, 12)]
        aim = shot(
            battle, side, mount=chance.randrange(len(ship.model.mounts)), component=chance.choice([None, "rudder"])
        )
        order = replace(
            aim,
            hand=chance.choice(ship.hands).id,
            maneuver=chance.choice([None, None, chance.choice(get_args(Maneuver))]),
        )
        try:
            match chance.randrange(12):
                case 0:
                    battle = next_round(battle)
                case 1 | 2 | 3:
                    battle = steer(battle, ship.id, chance.choice(get_args(Helm)))
                case _:
                    battle = given(battle, CrewAction(order=order), dice, waived=chance.random() < 0.2)
        except Refusal:
            continue
        assert read(json.loads(json.dumps(write(battle))), SkyBattle) == battle


def crewed(**changes):
    """Xyiu pilots the Black Bolt, and Rafo is at its guns. `changes` are to Xyiu."""
    party = {"rafo": replace(pregen("rafo-poznak"), id="rafo"), "xyiu": replace(pregen("xyiu-hunda"), id="xyiu")}
    battle = launch(airship("black-bolt"), airship("red-kite"), [*map(sheet_of, party.values())])
    us, them = battle.ships
    battle = battle.remapped(battle.battlefield.placed(us.id, (5, 7)).placed(them.id, (7, 7)))
    party["xyiu"] = replace(party["xyiu"], **changes)
    return State(
        catalogue=BOOK,
        settings=Table(starting_gears=2),
        saved=scene_for(battle.id),
        matter=battle,
        characters=party,
        party=tuple(party),
    )


def from_seat(state, who, command, *dice):
    seat = Seat(id=who, characters=(who,)) if who else NARRATOR
    return apply(state, seat, command, RealDice(dice), settle=bars).state


def test_an_order_belongs_to_whoever_holds_the_post():
    state = crewed()
    bolt, guns = state.matter.ships[0].id, replace(shot(state.matter), hand="rafo")
    for who, command in [
        ("xyiu", CrewAction(who="xyiu", order=guns)),
        ("xyiu", CrewAction(who="rafo", order=guns)),
        ("xyiu", CrewAction(order=shot(state.matter, 1))),
        ("rafo", Steer(who="rafo", ship=bolt, helm="ahead")),
        ("xyiu", NextSkyRound()),
    ]:
        with pytest.raises(Refusal, match=r"to decide|Only the Narrator"):
            from_seat(state, who, command, 12)
    assert from_seat(state, "rafo", CrewAction(who="rafo", order=guns), 12).matter.ships[1].damage == 4 - 2


def test_a_gunners_gear_outlasts_the_pilots_steering_but_not_the_round():
    state = crewed()
    state = from_seat(state, "rafo", CrewAction(who="rafo", order=replace(shot(state.matter), hand="rafo")), 2)
    reroll = SpendGear(roll=state.saved.script.thrown[0].key, use="reroll")
    state = from_seat(state, "xyiu", Steer(who="xyiu", ship=state.matter.ships[0].id, helm="ahead"))
    after = from_seat(state, "rafo", reroll, 10)
    bolt, kite = after.matter.ships
    assert (kite.damage, after.matter.square(bolt), after.characters["rafo"].gears_spent) == (4 - 2, (6, 7), 1)
    assert [line.roll.die for line in after.matter.lines if line.roll] == [10]
    with pytest.raises(Refusal):
        from_seat(from_seat(state, "", NextSkyRound()), "rafo", reroll, 10)


def test_a_dying_pilot_tries_no_maneuver_and_the_crew_evades():
    state = crewed(wounds_lost=99)
    turn = ShipOrder(ship=state.matter.ships[0].id, hand="xyiu", maneuver="tight-turn")
    with pytest.raises(Refusal, match="Dying"):
        from_seat(state, "", CrewAction(order=turn), 12)
    evade = from_seat(state, "", CrewAction(order=shot(state.matter, 1)), 6).matter.lines[-1].roll
    assert evade.total == 6 + 5  # half of the crew's 9, rounded up (p. 64)

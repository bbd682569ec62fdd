"""Mass battles, against the article's examples and sums worked from its text."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania_magazine.battles import encounters, traps, turns
from vulcania_magazine.battles.battle import Battle, Force, Hero, Squadron

ULRICH = Force(name="Sword Worlders", structure=1000, tech_level=11, training=1, tactics=2)
DARRIANS = Force(name="Darrians", structure=500, tech_level=16, training=3, tactics=5)
EXAMPLE = Battle(name="Laboratory", forces=(ULRICH, DARRIANS), ambusher=0)
STALEMATE = [4, 4, 4, 4]


def between(first, second, **options):
    return Battle(name="Test", forces=(Force(name="A", structure=first), Force(name="B", structure=second)), **options)


def even(role=None, first=None, second=None, **options):
    """Ten against ten, with nothing to either side's Effectiveness."""
    battle = between(1000, 1000, heroes=(Hero(id="h", name="Vas", side=0, role=role),) if role else (), **options)
    return turns.begin(battle.with_force(0, **first or {}).with_force(1, **second or {}), RealDice(STALEMATE))


def strengths(battle):
    return battle.strength(0), battle.strength(1)


def effectiveness(battle):
    return battle.effectiveness(0).value, battle.effectiveness(1).value


def fight(battle, *dice):
    return turns.fight_turn(battle, RealDice(dice))


def encounter(role, row, *dice, modifiers=(0,), battle=None, **choices):
    met = encounters.meet(battle or even(role), "h", RealDice([row]))
    return encounters.settle(met, "h", modifiers, RealDice(dice), **choices)


@pytest.mark.parametrize(
    ("sizes", "longer", "scaled"),
    [
        ((990, 670), False, (10, 7)),
        ((990, 670), True, (99, 67)),
        ((1000, 500), False, (10, 5)),
        ((1000, 400), False, (100, 40)),
        ((1000, 401), False, (10, 5)),
        ((3, 2), True, (3, 2)),
    ],
)
def test_scaling(sizes, longer, scaled):
    assert strengths(between(*sizes, longer=longer)) == scaled


def test_vehicles_count_a_fifth_on_the_ground_and_hull_counts_as_structure():
    assert between(104, 1, ground=True).with_force(0, soldiers=30).size(0) == 50
    assert between(5, 1).with_force(0, fleet=(Squadron(name="Sloop", hull=20, count=3),)).size(0) == 65


def test_the_worked_example():
    battle = turns.begin(EXAMPLE, RealDice([4, 5]))
    assert (strengths(battle), effectiveness(battle)) == ((10, 5), (4, 8))
    battle = fight(battle, 4, 4, 4, 5)
    assert strengths(battle) == (4, 5)
    assert effectiveness(battle) == (2, 9), "the ratio has passed to the Darrians"
    assert [force.by_turn for force in battle.forces] == [(10, 4), (5, 5)]


def test_a_tech_level_left_blank_gives_the_other_side_nothing():
    assert effectiveness(even(first={"tech_level": 12})) == (0, 0)


def test_an_empty_force_cannot_fight():
    with pytest.raises(Refusal):
        turns.begin(between(10, 0), RealDice())


def test_a_botched_speech_and_a_blunder_cost_their_own_side():
    assert effectiveness(turns.begin(between(50, 50), RealDice([1, 2, 4, 4]))) == (-5, 0)
    assert strengths(fight(even(), 2, 3, 5, 5)) == (5, 10)


def test_artillery_passes_a_higher_total_but_not_a_lead_in_tech_level():
    guns, advanced, dice = {"units": ("artillery",), "tech_level": 9}, {"tech_level": 12}, (*STALEMATE, 6, 6)
    assert strengths(fight(even(first=guns, second=advanced), *dice)) == (10, 6)
    assert strengths(fight(even(first=guns, second=advanced, tech_defense=True), *dice)) == (10, 9)


def test_medics_restore_no_more_than_half_the_damage():
    battle = fight(even(first={"units": ("medics",)}), 4, 4, 5, 6, 5, 5)
    assert strengths(battle) == (8, 10)
    assert strengths(fight(battle, 4, 4, 4, 4)) == (8, 10)


@pytest.mark.parametrize("sabotage", [False, True])
def test_scouts_shift_one_tactics_throw(sabotage):
    battle = fight(even(first={"units": ("scouts",), "sabotage": sabotage}), 5, 5, *STALEMATE)
    assert strengths(battle) == (10, 9)
    assert ("own blunder" in battle.log[-2].text) == sabotage


def test_boarders_need_a_9_and_captures_add_up_at_the_battles_scale():
    battle = even(first={"units": ("boarders",)})
    assert [turns.reach_for_boarding(battle, 0, RealDice(dice))[1] for dice in ([4, 4], [4, 5])] == [False, True]
    assert strengths(turns.capture(turns.capture(battle, 0, 150), 0, 150)) == (10, 7)
    with pytest.raises(Refusal):
        turns.capture(battle, 0, 1001)


def test_a_trap_hides_by_its_effect_and_helps_for_one_turn():
    battle = traps.set_trap(even("infantry"), 1, 2, 0, RealDice([5, 5]))
    (trap,) = battle.traps
    assert traps.search(battle, trap.id, 0, RealDice([4, 5])).traps[0].state == "hidden"
    found = traps.search(battle, trap.id, 0, RealDice([5, 5]), hero="h")
    assert found.traps[0].state == "found"
    with pytest.raises(Refusal, match="already acted"):
        encounters.meet(found, "h", RealDice([1]))
    sprung = fight(traps.deploy(battle, trap.id), 6, 6, 6, 6, 4, 4)
    assert strengths(sprung) == (10, 8), "the trap's Effect of 6 gives a lead of 2 against an Effect of 4"
    assert (sprung.traps, effectiveness(sprung)) == ((), (1, 0))


@pytest.mark.parametrize("role", ["infantry", "marine", "gunner", "warship-pilot", "fighter-pilot"])
def test_each_table_has_one_row_for_each_face(role):
    assert [row.roll for row in encounters.table(role)] == [1, 2, 3, 4, 5, 6]


def test_an_opening_lasts_a_turn_and_half_its_effect_carries_to_the_next_task():
    battle = encounter("gunner", 6, 6, 6, modifiers=(3,))
    assert (effectiveness(battle), battle.hero("h").carried) == ((5, 0), 2)
    battle = fight(battle, *STALEMATE)
    assert effectiveness(battle) == (0, 0)
    assert encounter("gunner", 2, 4, 4, battle=battle).hero("h").marks == ("A Contact",)


@pytest.mark.parametrize(
    ("role", "row", "dice", "marks", "after"),
    [
        ("infantry", 3, (3, 3, 3, 2), ("Injured",), (0, 0)),
        ("infantry", 3, (3, 3, 4, 4), ("A Rival",), (0, 0)),
        ("infantry", 3, (3, 3, 4, 5), ("Accolades",), (0, 0)),
        ("fighter-pilot", 1, (3, 4), ("Ship hit",), (0, 0)),
        ("warship-pilot", 1, (3, 4), (), (0, 3)),
        ("warship-pilot", 2, (3, 4, 2), (), (0, 2)),
        ("warship-pilot", 2, (3, 4, 3), (), (0, 0)),
        ("medic", 1, (5, 5, 1, 2), ("Injured",), (0, 0)),
        ("medic", 1, (5, 5, 2, 2), (), (0, 0)),
    ],
)
def test_encounter_outcomes(role, row, dice, marks, after):
    battle = encounter(role, row, *dice)
    assert (battle.hero("h").marks, effectiveness(battle)) == (marks, after)


def test_suppressed_artillery_holds_its_fire():
    battle = encounter("gunner", 5, 5, 4, battle=even("gunner", second={"units": ("artillery",)}), unit="artillery")
    assert strengths(fight(battle, *STALEMATE, 6, 6)) == (10, 10)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(1, 10**6), st.integers(1, 10**6), st.randoms(use_true_random=False))
def test_strength_stays_between_nothing_and_its_start(first, second, random):
    dice = RealDice(iter(lambda: random.randint(1, 6), None))
    battle = between(first, second, tech_defense=True)
    battle = replace(battle, forces=tuple(replace(f, units=("medics", "artillery", "scouts")) for f in battle.forces))
    battle = turns.begin(battle, dice)
    while not battle.result and battle.turn < 8:
        battle = turns.fight_turn(battle, dice)
    for force in battle.forces:
        assert all(0 <= strength <= force.by_turn[0] for strength in force.by_turn)
        assert force.restored * 2 <= force.damage

"""Damage, Dying and time are the same in a fight as out of one. Adoorn has 7 Wounds, Resistance 6 and Luck 2."""

from dataclasses import replace

import pytest

from characters import sheet_of
from downtime import after, alone, asked
from fights import Table, hero, played
from vulcania.activities.recovery.aid import FirstAid, ReviveFriend
from vulcania.activities.recovery.conditions import Suffer
from vulcania.activities.recovery.fate import Indulge
from vulcania.activities.recovery.passing import PassRound
from vulcania.activities.recovery.rest import Sleep
from vulcania.activities.recovery.wounds import LuckTest, SetWounds, TakeDamage
from vulcania.activities.sheet.tests import SkillTest
from vulcania.activities.skies.launch import hand_for, suggested_roles
from vulcania.character.character import ActiveCondition, Possession
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.state.orders import Order

DYING = {"wounds_lost": 7, "luck_tested": True}


def fight(**changes):
    """Adoorn acts first, then Bea, and then a Brute."""
    return Table([hero(), hero("Bea")], "brute-newbie").start(10, 9).edit("adoorn", **changes)


def next_turn(table, *dice):
    return table.end().skip_to(table.fight.progress.order[-1]).end(dice=dice)


@pytest.mark.parametrize(("luck", "stable"), [(9, False), (10, True)])
def test_the_last_wound_tests_luck_once_and_more_damage_kills(luck, stable):
    hit = TakeDamage(who="adoorn", amount=3, piercing=True)
    table, fallen = fight(wounds_lost=5).give(hit, [luck]), after(hero(wounds_lost=5), hit, luck)
    assert (fallen.wounds_lost, fallen.stable, fallen.dead) == (7, stable, False)
    assert table.character("adoorn") == fallen
    with pytest.raises(Refusal):
        after(fallen, LuckTest())
    assert after(fallen, hit).dead
    assert table.give(hit)["adoorn"].status == "dead"


def test_wounds_set_to_none_by_hand_leave_the_luck_test_to_the_player():
    fallen = after(hero(), SetWounds(left=0))
    assert (asked(fallen, LuckTest()).difficulty, after(fallen, LuckTest(), 10).stable) == (12, True)
    assert after(after(fallen, LuckTest(), 9), SetWounds(left=1)) == hero(wounds_lost=6)


def test_deadly_poison_deals_more_with_each_failed_test():
    poison = (ActiveCondition(condition="deadly-poison", difficulty=20),)
    tough = {"conditions": poison, "wounds_lost": -10}
    table, on_sheet, lost = fight(**tough), hero(**tough), []
    for _ in range(3):
        on_sheet = after(on_sheet, PassRound(), 5)
        assert next_turn(table, 5).character("adoorn") == on_sheet
        lost.append(on_sheet.wounds_lost + 10)
    assert lost == [2, 2 + 3, 2 + 3 + 4]


def test_ten_rounds_are_a_minute_for_gizmos_doses_and_conditions():
    running = {
        "equipment": (Possession(id="b", item="brachium", recharging=300),),
        "recent_doses": {"impetus": 60},
        "conditions": (ActiveCondition(condition="duravia-poisoning", minutes=30),),
    }
    table, state = fight(**running), alone(hero(**running))
    for _ in range(10):
        next_turn(table)
        state = played(state, PassRound(who="adoorn"), RealDice())
    for later in (table.character("adoorn"), state.characters["adoorn"]):
        assert (later.equipment[0].recharging, later.recent_doses) == (240, {"impetus": 59})
        assert later.conditions[0].minutes == 29


@pytest.mark.parametrize("down", [DYING, {**DYING, "stable": True}, {**DYING, "dead": True}, {"non_lethal": 7}])
@pytest.mark.parametrize(
    "command",
    [SkillTest(skill="luck"), FirstAid(), ReviveFriend(), Indulge(), Order(do="attack", arm="unarmed")],
)
def test_whoever_is_down_does_nothing(down, command):
    with pytest.raises(Refusal, match=r"Adoorn is .*p\. 121"):
        after(hero(**down), command)
    with pytest.raises(Refusal, match=r"Adoorn is .*p\. 121"):
        fight(**down).give(replace(command, who="adoorn"))


@pytest.mark.parametrize("command", [Sleep(who="adoorn"), PassRound(who="adoorn"), FirstAid(who="adoorn")])
def test_a_fight_keeps_its_own_time(command):
    with pytest.raises(Refusal, match=r"by turns|after the fight"):
        fight().give(command)


def test_reviving_from_the_sheet_takes_the_action_in_a_fight():
    table = fight().edit("bea", **DYING).give(ReviveFriend(who="adoorn", patient="bea"), [10])
    assert (table.roll.test.difficulty, table.fight.progress.turns[0].actions) == (8 + 7, 0)


@pytest.mark.parametrize(("lost", "bruises", "grave"), [(0, 5, False), (0, 6, True), (4, 2, True), (4, 1, False)])
def test_non_lethal_damage_counts_toward_gravely_wounded(lost, bruises, grave):
    hit = TakeDamage(who="adoorn", amount=bruises, piercing=True, lethal=False)
    bruised, table = after(hero(wounds_lost=lost), hit), fight(wounds_lost=lost).give(hit)
    assert (sheet_of(bruised).gravely_wounded, sheet_of(bruised).movement.value) == (grave, 2 if grave else 4)
    assert asked(bruised, SkillTest(skill="luck")).bonus.value == 2 - grave
    assert table.do("test", skill="luck", dice=[5]).roll.total == 5 + 2 - grave


def test_non_lethal_damage_turns_lethal_only_after_lethal_damage_has_left_one_wound():
    punch = TakeDamage(amount=1, piercing=True, lethal=False)
    knocked_out = after(hero(non_lethal=6), punch)
    assert (sheet_of(knocked_out).knocked_out, knocked_out.wounds_lost) == (True, 0)
    assert sheet_of(after(hero(wounds_lost=6), punch, 5)).dying


@pytest.mark.parametrize("afloat", [True, False])
def test_the_drowning_have_a_test_for_each_point_of_resistance(afloat):
    """P. 74. With no Swimming Proficiency it takes a natural 11 or 12."""
    swimmer = after(hero(), Suffer(condition="drowning"))
    for _ in range(5):
        swimmer = after(swimmer, PassRound(), 2)
    assert not swimmer.dead
    swimmer = after(swimmer, PassRound(), 11 if afloat else 10)
    assert (swimmer.dead, swimmer.conditions) == (not afloat, ())


def test_one_sprint_test_covers_as_many_rounds_as_resistance_and_the_next_are_at_minus_two():
    """P. 66. Athletics 7, Movement 4."""

    def sprint(*dice):
        table.do("sprint", dice=dice)
        said = next(line.text for line in reversed(table.fight.log) if "runs up to" in line.text)
        totals = [each.roll.total for each in table.fight.script.thrown] if dice else []
        next_turn(table)
        return int(said.split()[4]), totals

    table = fight()
    assert [sprint(5), *(sprint() for _ in range(5))] == [(12, [12]), *[(12, [])] * 5]
    assert [sprint(5), sprint(4), sprint(4)] == [(12, [10]), (8, [9]), (12, [11])]
    next_turn(table)
    assert sprint(2) == (8, [9])


@pytest.mark.parametrize("down", [DYING, {**DYING, "dead": True}, {"non_lethal": 7}])
def test_whoever_is_down_is_given_no_station(down):
    flier = hero("Bea", arts=("aviator",), **down)
    assert [hand.character for hand in suggested_roles([sheet_of(flier), sheet_of(hero())])] == ["adoorn"]
    with pytest.raises(Refusal, match="Bea is"):
        hand_for(sheet_of(flier), "pilot")


def test_a_character_whose_id_has_a_space_is_found_in_their_fight():
    table = Table([hero("Old Tom")], "brute-newbie").give(SetWounds(who="old tom", left=3))
    assert table.character("old tom").wounds_lost == 4

"""Adoorn has 7 Wounds, Resistance 6, Handicraft 2 and Luck 2."""

import pytest

from characters import resolved, sheet_of
from vulcania.activities.recovery.passing import elapse, next_round
from vulcania.activities.recovery.rest import Linger, Sleep, new_session, rest
from vulcania.activities.recovery.wounds import CheatDeath, FirstAid, Revive, require_treatable
from vulcania.character.character import ActiveCondition
from vulcania.character.mutilations import roll_lasting
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice

NO_DICE = RealDice()


def conditions(result):
    return [(each.condition, each.minutes) for each in result.character.conditions]


def test_first_aid_is_against_11_plus_the_wounds_lost_and_harder_on_oneself():
    sheet = sheet_of(wounds_lost=1)
    on_self, on_friend = FirstAid().test(sheet), FirstAid(3).test(sheet)
    assert (on_self.difficulty, on_friend.difficulty, Revive(5).test(sheet).difficulty) == (12, 14, 13)
    assert on_self.bonus.value == on_friend.bonus.value - 2
    assert resolved(FirstAid(), sheet, 12).character.wounds_lost == 0


def test_only_medicine_treats_the_gravely_wounded():
    with pytest.raises(Refusal, match=r"p\. 121"):
        require_treatable(sheet_of(wounds_lost=6))
    surgeon = sheet_of(wounds_lost=6, arts=("surgeon",))
    require_treatable(surgeon)
    assert "First Aid" in [term.name for term in FirstAid(1).test(surgeon).bonus.applied]


@pytest.mark.parametrize(("die", "lost"), [(2, 4), (10, 3), (11, 2)])
def test_a_nights_sleep_heals_one_wound_or_two_on_an_opportunity(die, lost):
    assert Sleep().test(sheet_of(wounds_lost=4)).difficulty == 12
    assert resolved(Sleep(), sheet_of(wounds_lost=4), die).character.wounds_lost == lost


def test_the_brew_heals_one_more_and_is_then_gone():
    slept = resolved(Sleep(), sheet_of(wounds_lost=4, suffering=["salamander-and-snail-brew"]), 10)
    assert (slept.character.wounds_lost, conditions(slept)) == (2, [])


def test_rest_clears_a_point_of_non_lethal_damage_an_hour_and_fatigue_in_four():
    tired = sheet_of(non_lethal=5, suffering=["fatigued"])
    three, four = rest(tired, 3, NO_DICE), rest(tired, 4, NO_DICE)
    assert (three.character.non_lethal, conditions(three)) == (2, [("fatigued", None)])
    assert (four.character.non_lethal, conditions(four)) == (1, [])


def test_each_day_without_care_is_harder_and_a_failure_is_dying():
    held_on = sheet_of(resolved(Linger(), sheet_of(wounds_lost=6), 10).character)
    assert (Linger().test(held_on).difficulty, held_on.wounds_left) == (10, 1)
    assert sheet_of(resolved(Linger(), held_on, 2).character).dying


def test_the_dying_last_as_many_rounds_as_their_resistance_unless_luck_saves_them():
    sheet = sheet_of(wounds_lost=7)
    saved = sheet_of(resolved(CheatDeath(), sheet, 10).character)
    for _ in range(sheet.skills["resistance"].value):
        assert not sheet.character.dead
        sheet = sheet_of(next_round(sheet, NO_DICE).character)
    assert sheet.character.dead
    assert not elapse(saved, 600, NO_DICE).character.dead
    assert elapse(sheet_of(wounds_lost=7), 1, NO_DICE).character.dead


def test_one_stage_of_a_poison_follows_another():
    poisoned = sheet_of(conditions=(ActiveCondition(condition="duravia-poisoning", minutes=30),))
    assert conditions(elapse(poisoned, 29, NO_DICE)) == [("duravia-poisoning", 1)]
    assert conditions(elapse(poisoned, 90, NO_DICE)) == [("full-paralysis", 300)]
    assert conditions(elapse(poisoned, 390, NO_DICE)) == []


def test_burning_costs_a_wound_each_round_and_cannot_be_slept_off():
    with pytest.raises(Refusal, match="Burning acts every round"):
        rest(sheet_of(suffering=["burning"]), 1, NO_DICE)
    assert next_round(sheet_of(suffering=["burning"]), NO_DICE).character.wounds_lost == 1


def test_a_new_session_returns_gears_and_session_features_but_not_daily_ones():
    quick, prayer = "quick-draw/quick-draw", "ritual-prayer/ritual-prayer"
    renewed = new_session(sheet_of(trait="quick-draw", used=(quick,), gears_spent=2))
    assert (renewed.used, renewed.gears_spent) == ((), 0)
    prayed = sheet_of(trait="ritual-prayer", used=(prayer,))
    assert (new_session(prayed).used, rest(prayed, 6, NO_DICE).character.used) == ((prayer,), ())


def test_the_meat_grinder_rolls_twice_and_a_prosthesis_mends_a_limb():
    whole = sheet_of()
    maimed = roll_lasting(whole, "mutilations", RealDice([1, 2, 8])).character
    assert maimed.mutilations == ("wooden-leg", "pig-faced")
    assert sheet_of(maimed).skills["athletics"].value == whole.skills["athletics"].value - 1
    mended = sheet_of(maimed, holding={"prosthesis-fortem-leg": "worn"})
    assert mended.skills["athletics"].value == whole.skills["athletics"].value + 1
    assert mended.skills["charm"].value == whole.skills["charm"].value - 2


def test_a_mutation_gained_in_play_works_at_once():
    mutated = sheet_of(roll_lasting(sheet_of(), "mutations", RealDice([1, 3, 3])).character)
    assert (mutated.character.mutations, mutated.weapons[-1].entry.id) == (("beak",), "beak")

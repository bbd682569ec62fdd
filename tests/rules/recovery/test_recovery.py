"""Adoorn has 7 Wounds, Resistance 6, Handicraft 2 and Luck 2."""

import pytest

from characters import sheet_of
from downtime import after, asked, waited
from vulcania.activities.recovery.aid import FirstAid, ReviveFriend
from vulcania.activities.recovery.fate import NewSession
from vulcania.activities.recovery.passing import PassRound
from vulcania.activities.recovery.rest import PassTime, Rest, RestADay, Sleep
from vulcania.activities.recovery.wounds import LuckTest
from vulcania.character.character import ActiveCondition
from vulcania.character.mutilations import roll_lasting
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice

ON_SELF = FirstAid(patient=sheet_of().character.id)


def adoorn(**changes):
    return sheet_of(**changes).character


def timed(condition, minutes=None, rounds=None):
    return (ActiveCondition(condition=condition, minutes=minutes, rounds=rounds),)


def conditions(character):
    return [(each.condition, each.minutes) for each in character.conditions]


def test_first_aid_is_against_11_plus_the_wounds_lost_and_harder_on_oneself():
    hurt = adoorn(wounds_lost=1)
    on_self, on_friend = asked(hurt, ON_SELF), asked(hurt, FirstAid(wounds_lost=3))
    assert (on_self.difficulty, on_friend.difficulty) == (12, 14)
    assert asked(hurt, ReviveFriend(wounds_lost=5)).difficulty == 13
    assert on_self.bonus.value == on_friend.bonus.value - 2
    assert after(hurt, ON_SELF, 12).wounds_lost == 0


def test_only_medicine_treats_the_gravely_wounded():
    with pytest.raises(Refusal, match=r"p\. 121"):
        after(adoorn(wounds_lost=6), ON_SELF)
    surgeon = adoorn(wounds_lost=6, arts=("surgeon",))
    for aid in (ON_SELF, ReviveFriend()):
        assert "First Aid" in [term.name for term in asked(surgeon, aid).bonus.applied]


@pytest.mark.parametrize(("die", "lost"), [(2, 4), (10, 3), (11, 2)])
def test_a_nights_sleep_heals_one_wound_or_two_on_an_opportunity(die, lost):
    assert asked(adoorn(wounds_lost=4), Sleep()).difficulty == 12
    assert after(adoorn(wounds_lost=4), Sleep(), die).wounds_lost == lost


def test_the_brew_heals_one_more_and_is_then_gone():
    slept = after(adoorn(wounds_lost=4, suffering=["salamander-and-snail-brew"]), Sleep(), 10)
    assert (slept.wounds_lost, conditions(slept)) == (2, [])


@pytest.mark.parametrize(
    "over_by_morning",
    [timed("exhausted", 155), timed("filistrana-poisoning", 10), timed("impetus", rounds=1), timed("fatigued")],
)
def test_sleep_is_rolled_without_what_ended_during_it(over_by_morning):
    assert asked(adoorn(wounds_lost=4, conditions=over_by_morning), Sleep()).bonus.value == 6


def test_sleep_is_rolled_with_what_began_during_it_or_outlasts_it():
    assert asked(adoorn(wounds_lost=4, conditions=timed("exhausted", 361)), Sleep()).bonus.value == 6 - 5
    assert asked(adoorn(wounds_lost=4, suffering=["on-antibiotics"]), Sleep()).bonus.value == 6 + 1


@pytest.mark.parametrize("command", [Sleep(), RestADay(), RestADay(cared_for=True)])
def test_someone_who_dies_in_the_fourth_hour_neither_rolls_nor_heals(command):
    dead = after(adoorn(wounds_lost=2, conditions=timed("widows-kiss-poisoning", 240)), command)
    assert (dead.dead, sheet_of(dead).wounds_left) == (True, 0)


@pytest.mark.parametrize("command", [Rest(hours=4), Sleep(), RestADay(), PassTime(minutes=24 * 60)])
def test_the_unconscious_come_round(command):
    assert conditions(after(adoorn(suffering=["unconscious"]), command)) == []


def test_the_knocked_out_come_round_in_an_hour_of_waiting():
    assert not sheet_of(waited(adoorn(non_lethal=7), 60)).knocked_out


def test_a_drug_that_ends_at_no_wounds_leaves_its_taker_to_luck():
    spent = adoorn(wounds_lost=7, conditions=timed("otherworld", 10))
    assert after(spent, Rest(hours=1), 2).dead
    assert after(spent, Rest(hours=1), 10).stable


def test_rest_clears_a_point_of_non_lethal_damage_an_hour_and_fatigue_in_four():
    tired = adoorn(non_lethal=5, suffering=["fatigued"])
    three, four = after(tired, Rest(hours=3)), after(tired, Rest(hours=4))
    assert (three.non_lethal, conditions(three)) == (2, [("fatigued", None)])
    assert (four.non_lethal, conditions(four)) == (1, [])


def test_each_day_without_care_is_harder_and_a_failure_is_dying():
    held_on = after(adoorn(wounds_lost=6), RestADay(), 10)
    assert (asked(held_on, RestADay()).difficulty, sheet_of(held_on).wounds_left) == (10, 1)
    fallen = after(held_on, RestADay(), 2, 5)
    assert (sheet_of(fallen).dying, fallen.luck_tested, fallen.stable) == (True, True, False)


def test_the_dying_last_as_many_rounds_as_their_resistance_unless_luck_saves_them():
    saved, unlucky = (after(adoorn(wounds_lost=7), LuckTest(), die) for die in (10, 9))
    assert not waited(saved, 600).dead
    assert waited(unlucky, 1).dead
    for _ in range(6):
        assert not unlucky.dead
        unlucky = after(unlucky, PassRound())
    assert unlucky.dead


def test_one_stage_of_a_poison_follows_another():
    poisoned = adoorn(conditions=timed("duravia-poisoning", 30))
    assert conditions(waited(poisoned, 29)) == [("duravia-poisoning", 1)]
    assert conditions(waited(poisoned, 90)) == [("full-paralysis", 300)]
    assert conditions(waited(poisoned, 390)) == []


def test_burning_costs_a_wound_each_round_and_cannot_be_slept_off():
    with pytest.raises(Refusal, match="Burning acts every round"):
        after(adoorn(suffering=["burning"]), Rest(hours=1))
    assert after(adoorn(suffering=["burning"]), PassRound()).wounds_lost == 1


def test_a_new_session_returns_gears_and_session_features_but_not_daily_ones():
    quick, prayer = "quick-draw/quick-draw", "ritual-prayer/ritual-prayer"
    renewed = after(adoorn(trait="quick-draw", used=(quick,), gears_spent=2), NewSession())
    assert (renewed.used, renewed.gears_spent) == ((), 0)
    prayed = adoorn(trait="ritual-prayer", used=(prayer,))
    assert (after(prayed, NewSession()).used, after(prayed, Rest(hours=6)).used) == ((prayer,), ())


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

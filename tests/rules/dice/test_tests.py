from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vulcania.dice.dice import FairDice, RealDice
from vulcania.dice.tests import Test
from vulcania.dice.total import Total
from vulcania.dice.variants import extended, helped, item_test


def scored(score, difficulty, **more):
    return Test(name="Test", bonus=Total().plus("Score", score), difficulty=difficulty, **more)


@pytest.mark.parametrize(
    ("score", "difficulty", "die", "outcome"),
    [
        (7, 13, 6, "success"),  # Adoorn's jump, p. 59
        (7, 13, 5, "failure"),
        (7, 13, 11, "success-with-opportunity"),
        (2, 18, 12, "failure-with-opportunity"),
        (9, 6, 1, "catastrophe"),
        (9, None, 1, "catastrophe"),
        (9, None, 5, None),
    ],
)
def test_the_five_outcomes(score, difficulty, die, outcome):
    assert scored(score, difficulty).roll(RealDice([die])).outcome == outcome


@settings(derandomize=True)
@given(st.integers(-6, 16), st.integers(1, 30), st.booleans())
def test_the_chance_is_the_share_of_faces_from_the_lowest_that_passes(score, difficulty, unproficient):
    lowest = max(difficulty - score, 11 if unproficient else 2)
    assert scored(score, difficulty, unproficient=unproficient).chance == Fraction(max(0, 13 - lowest), 12)


def test_friends_give_2_then_1_each():
    assert [helped(scored(0, 10), friends).bonus.value for friends in range(4)] == [0, 2, 3, 4]


def test_akanes_climb_on_page_64():
    assert extended(scored(7, 12), 0).roll(RealDice([5])).success
    assert extended(scored(7, 14), 2).roll(RealDice([5])).total == 10


def test_chanas_bonomella_on_page_61():
    assert item_test(15).roll(RealDice([7])).total == 15


def test_a_roll_spells_out_its_arithmetic():
    roll = scored(7, 13).plus("Fatigue", -2).roll(RealDice([6]))
    assert roll.arithmetic == "Rolled 6 + 7 Score − 2 Fatigue = 11 against 13"


def test_the_apps_die_has_twelve_faces():
    assert {FairDice().roll("") for _ in range(2000)} == set(range(1, 13))

"""The quick `replace` against the standard library's."""

import dataclasses

import pytest

from characters import pregen
from vulcania.core.bounds import OutOfRange
from vulcania.core.replacing import replace
from vulcania.dice.total import Term, Total


def test_it_gives_what_the_standard_one_does_and_leaves_the_original():
    aziz = pregen("aziz-jabhar")
    assert replace(aziz, wounds_lost=2, notes="Hurt") == dataclasses.replace(aziz, wounds_lost=2, notes="Hurt")
    assert aziz.wounds_lost == 0


def test_what_the_original_had_worked_out_is_not_carried_over():
    total = Total(terms=(Term(name="Luck", value=3),))
    assert total.value == 3
    assert replace(total, terms=()).value == 0


def test_bounds_and_names_are_checked():
    with pytest.raises(OutOfRange):
        replace(pregen("aziz-jabhar"), non_lethal=100)
    with pytest.raises(TypeError, match="no field wounds"):
        replace(pregen("aziz-jabhar"), wounds=1)

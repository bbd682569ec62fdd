"""What Piercing passes and what it leaves (p. 131), and what Damage Reduction is no help against (p. 118)."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.activities.calls.calling import Befall
from vulcania.activities.calls.hazards import props
from vulcania.activities.recovery.wounds import TakeDamage
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Step
from vulcania.character.character import ActiveCondition

MAILED = hero(holding={"mail": "worn"}, conditions=(ActiveCondition(condition="cortex"),))
"""Damage Reduction 2 from armor (p. 158), and 1 from a Mutagen (p. 172)."""


@pytest.mark.parametrize(
    ("command", "lost"),
    [
        (TakeDamage(who="adoorn", amount=4), 1),
        (TakeDamage(who="adoorn", amount=4, piercing=True), 3),
        (TakeDamage(who="adoorn", amount=4, hazard=True), 4),
        (Befall(who="adoorn", name="Trap", steps=(Step(do="damage", amount=4),)), 4),
    ],
)
def test_mail_and_a_cortex_against_four_damage(command, lost):
    assert Table([MAILED], "brute-newbie").give(command)["adoorn"].wounds_lost == lost


@pytest.mark.parametrize(("dosed", "lost"), [(False, 1), (True, 0)])
def test_a_bullet_passes_an_adversarys_armor_but_not_its_cortex(dosed, lost):
    armored = replace(BOOK.adversaries["brute-newbie"], evade=2, damage_reduction=2, features=())
    table = Table([hero(holding={"pistol": "main-hand"})], armored).start(10)
    if dosed:
        table.do("inflict", who="a1", condition="cortex")
    assert table.attack("pistol", "a1", dice=[6])["a1"].wounds_lost == lost  # a pistol's 6 deals 1 (p. 123)


def test_metal_takes_two_off_any_blow():
    iron = next(each for each in props().values() if (each.name, each.sort) == ("Iron", "door"))
    assert [iron.lost_after(0, damage) for damage in (1, 2, 3)] == [0, 0, 1]  # p. 213

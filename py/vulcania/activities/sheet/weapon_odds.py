"""What a weapon would do in one character's hands: exact odds over the twelve faces of the die."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from vulcania.activities.sheet.strikes import Strike
from vulcania.catalogue.equipment import Weapon
from vulcania.character.character import Possession
from vulcania.character.sheet import Sheet
from vulcania.dice.tests import FACES, Roll, Test


class Prospect(NamedTuple):
    weapon: Weapon
    test: Test
    chance: Fraction
    damage: Fraction
    """The average for each attack, a miss counting as 0."""
    house: bool
    """It rests on a house bar."""


@lru_cache(maxsize=256)
def prospect(sheet: Sheet, weapon: Weapon, difficulty: int, reduction: int) -> Prospect:
    """For the character at their best, with their own one and its Array if they have it."""
    rested = sheet.rested().character
    own = next((each for each in rested.equipment if each.item == weapon.id), None) or Possession(item=weapon.id)
    equipment = rested.equipment if own in rested.equipment else (*rested.equipment, own)
    blow = Strike(own.id).of(Sheet(replace(rested, equipment=equipment, next_test=0), sheet.catalogue, sheet.build))
    test, stopped = blow.test.against(difficulty), 0 if blow.piercing else reduction
    hits = [max(0, blow.damage(Roll(test=test, die=die)).value - stopped) for die in FACES if test.passes(die)]
    return Prospect(weapon, test, Fraction(len(hits), 12), Fraction(sum(hits), 12), bool(blow.bar and blow.bar.house))

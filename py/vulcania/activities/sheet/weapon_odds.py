"""What a weapon would do in one character's hands: exact odds over the twelve faces of the die."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from vulcania.activities.sheet import tiles
from vulcania.catalogue.equipment import Weapon
from vulcania.character.character import Possession
from vulcania.character.sheet import Sheet
from vulcania.dice.tests import FACES, Test
from vulcania.engine.queries import circumstances
from vulcania.engine.rules import attacks, damage, paper, rolling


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
    scene, who = tiles.by_themselves(
        Sheet(replace(rested, equipment=equipment, next_test=0), sheet.catalogue, sheet.build)
    )
    blow, hits = tiles.plain_blow(who, own.id), []
    attacks.load(blow)
    bar, stopped = damage.bar_of(blow), 0 if damage.pierces(scene, blow) else reduction
    with paper.foe(scene) as foe:
        test = rolling.attack_test(scene, blow, foe, difficulty)
        for die in filter(test.passes, FACES):
            overload = die == 12 and circumstances.rule(scene, blow, "overloads")
            blow.die, blow.bonus = die, overload.amount if overload else 0
            parts = () if blow.payload else damage.parts(scene, blow, foe, bar)
            hits.append(max(0, sum(value for _, value in parts) - stopped))
    return Prospect(weapon, test, Fraction(len(hits), 12), Fraction(sum(hits), 12), bool(bar and bar.house))

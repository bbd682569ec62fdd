"""What a weapon would do in one character's hands: exact odds over the twelve faces of the die."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from vulcania.activities.sheet import tiles
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Exemption, Opportunity
from vulcania.catalogue.equipment import Weapon
from vulcania.character.character import Possession
from vulcania.character.sheet import Sheet
from vulcania.core.replacing import replace
from vulcania.dice.tests import FACES, Test
from vulcania.engine.queries import circumstances
from vulcania.engine.rules import attacks, damage, paper, rolling
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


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
    scene, who = _carrying(sheet, _likeness(weapon))
    own = next(each for each in scene.state.characters[who.id].equipment if each.item == weapon.id)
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


def _likeness(weapon: Weapon) -> object:
    """Weapons that are alike in this can be carried together without changing each other's odds."""
    effects = [each for feature in weapon.features for each in feature.effects if not isinstance(each, Opportunity)]
    rules = tuple(each.rule for each in effects if isinstance(each, Exemption))
    return (weapon.family, rules) if len(rules) == len(effects) else weapon.id


@lru_cache(maxsize=4)
def _by_likeness(catalogue: Catalogue) -> dict[object, list[str]]:
    alike: dict[object, list[str]] = {}
    for weapon in catalogue.weapons:
        alike.setdefault(_likeness(weapon), []).append(weapon.id)
    return alike


@lru_cache(maxsize=32)
def _carrying(sheet: Sheet, likeness: object) -> tuple[Scene, Fighter]:
    """The rested character with every weapon of this likeness, as a shop's aisle is too long for a scene apiece."""
    rested = sheet.rested().character
    owned = {each.item for each in rested.equipment}
    lent = (Possession(item=id) for id in _by_likeness(sheet.catalogue)[likeness] if id not in owned)
    carrying = replace(rested, equipment=(*rested.equipment, *lent), next_test=0)
    return tiles.by_themselves(Sheet(carrying, sheet.catalogue, sheet.build))

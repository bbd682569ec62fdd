"""Damage bars (p. 130). The book prints them in colour, so each is either entered by the table or a house bar."""

from collections.abc import Sequence
from typing import NamedTuple

from vulcania.catalogue.adversaries import Adversary, Attack
from vulcania.catalogue.airships import Armament
from vulcania.catalogue.book import book
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Family, Weapon
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import FACES

# The lowest die that deals 2, 3 and 4, for a medium weapon of middling price.
_STARTS: dict[Family, tuple[int, ...]] = {
    "unarmed": (8, 12),
    "knife": (7, 10),
    "sword": (6, 10),
    "axe": (8, 10, 12),
    "club": (7, 11),
    "flexible": (7, 11),
    "thrown": (7, 11),
    "bow": (7, 10),
    "firearm": (7, 10, 12),
    "tormentum": (6, 10, 12),
    "alchem": (7, 10, 12),
    "markon": (7, 11),
}
_BY_SIZE = {"small": 1, "large": -1}
_CHEAP_BELOW, _DEAR_FROM = 200, 700

# The highest Dodge or Evade die on which an adversary deals 2. It deals 3 from two lower, and 4 from four lower.
_BY_ROLE = {"add": 2, "antagonist": 2, "villain": 4}
_BY_RANK = {"veteran": 1, "heroic": 1, "legendary": 2, "too-cool-to-care": 2}
_HEAVY = ("large", "enormous", "colossal")


class DamageBar(NamedTuple):
    """The damage for each natural die.

    `defended` marks an adversary's, which is read with the defender's die, so that low numbers hurt more.
    """

    id: str
    name: str
    page: int | None
    damage: tuple[int, ...]
    house: bool
    defended: bool = False

    def at(self, die: int) -> int:
        return self.damage[max(1, min(die, 12)) - 1]


def bar_for(catalogue: Catalogue, id: str) -> DamageBar:
    """The bar of a weapon, a special round or a ship's gun by its id, or of an "adversary/attack"."""
    house = _house_bar(catalogue, id)
    entered = catalogue.bars.get(id)
    return house._replace(damage=entered.damage, house=False) if entered else house


def attack_bar(catalogue: Catalogue, block: Adversary, attack: Attack) -> DamageBar:
    """As `bar_for`, for a block that the catalogue may not hold."""
    id = f"{block.id}/{attack.id}"
    name = f"{block.name}{f' ({block.rank.title()})' if block.rank else ''}: {attack.name}"
    if entered := catalogue.bars.get(id):
        return DamageBar(id, name, block.page, entered.damage, house=False, defended=True)
    weapon = catalogue.weapons.get(attack.weapon)
    heavy = block.size in _HEAVY or (weapon is not None and weapon.size == "large")
    green = _BY_ROLE.get(block.role or "", 2) + _BY_RANK.get(block.rank or "", 0) + heavy
    damage = tuple(1 + sum(die <= green - below for below in (0, 2, 4)) for die in FACES)
    return DamageBar(id, name, block.page, damage, house=True, defended=True)


def has_bar(attack: Weapon | Attack) -> bool:
    """Whether the die decides its damage."""
    if attack.fixed_damage is not None:
        return False
    return not attack.delivers if isinstance(attack, Attack) else True


def repainted(damage: Sequence[int], die: int, value: int, *, defended: bool) -> tuple[int, ...]:
    """The bar with the colour for `value` starting at `die` and running on to the bar's painful end."""
    return tuple(
        value if (face <= die if defended else face >= die) else min(cell, max(1, value - 1))
        for face, cell in zip(FACES, damage, strict=True)
    )


def _house_bar(catalogue: Catalogue, id: str) -> DamageBar:
    if weapon := catalogue.weapons.get(id):
        price = _CHEAP_BELOW if weapon.price is None else weapon.price
        shift = _BY_SIZE.get(weapon.size or "", 0) + (price < _CHEAP_BELOW) - (price >= _DEAR_FROM)
        return DamageBar(id, weapon.name, weapon.page, _rising(_STARTS[weapon.family], shift), house=True)
    block_id, _, attack_id = id.rpartition("/")
    block = catalogue.adversaries.get(block_id) if block_id else None
    for attack in block.attacks if block else ():
        if block and attack.id == attack_id:
            return attack_bar(catalogue, block, attack)
    if gun := catalogue.items.get(id) or next((each for each in book("armaments", Armament) if each.id == id), None):
        return DamageBar(id, gun.name, gun.page, _rising(_STARTS["firearm"], 0), house=True)
    raise Refusal(f"\u201c{id}\u201d has no damage bar.")


def _rising(starts: Sequence[int], shift: int) -> tuple[int, ...]:
    """Put the starts of the colours in order. Every colour keeps at least one cell."""
    moved = [min(start + shift, 13 - len(starts) + n) for n, start in enumerate(starts)]
    return tuple(1 + sum(die >= start for start in moved) for die in FACES)

"""What adds up when two devices change it: money, Growth Points, Wounds and stacks of goods."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache

from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.character.inventory.stacks import stackable
from vulcania.character.lineage import Lineage

MONEY, POINTS, WOUNDS = "money", "growth_points", "wounds_lost"
GROWTH, GOODS = "growth/", "goods/"
OWED = (MONEY, POINTS)
"""Spent on two devices at once, these go below 0, and the next gain pays that back. The character shows 0."""


def amounts_of(character: Character) -> Counter[str]:
    """The amounts that a character shows."""
    amounts = Counter({MONEY: character.money, POINTS: character.growth_points, WOUNDS: character.wounds_lost})
    amounts.update({GROWTH + skill: points for skill, points in character.growth.items()})
    for each in character.equipment:
        if is_counted(each.item):
            amounts[GOODS + each.item] += each.quantity
    return amounts


def totals_of(lineage: Lineage) -> Counter[str]:
    """The sum of each amount over all devices, which may be beyond what a character can show."""
    totals = Counter(lineage.start)
    for added in (lineage.excused, *(writer.added for writer in lineage.writers.values())):
        totals.update(added)
    totals.subtract(lineage.doubled)
    return totals


def owed(character: Character, amount: str) -> int:
    """How much more money, or how many more Growth Points, were spent than the character had."""
    return max(0, -totals_of(character.lineage)[amount])


@lru_cache(maxsize=1024)
def is_counted(item: str) -> bool:
    """Whether these are counted, and not followed one by one as a sword or a piece of loot is."""
    thing = BOOK.equipment.get(item)
    return stackable(thing) if thing else not item.startswith("loot-")


def plus(amounts: Mapping[str, int], more: Mapping[str, int]) -> dict[str, int]:
    """The sums, without those that are 0."""
    return {name: total for name in sorted({*amounts, *more}) if (total := amounts.get(name, 0) + more.get(name, 0))}

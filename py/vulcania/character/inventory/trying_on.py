"""What something would do to a character's numbers, before they buy it."""

from functools import lru_cache
from typing import NamedTuple

from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.character import Possession
from vulcania.character.inventory.places import places_for, put
from vulcania.character.sheet import Sheet
from vulcania.core.replacing import replace
from vulcania.core.skills import INDICATORS


class Change(NamedTuple):
    number: str
    before: int
    after: int


@lru_cache(maxsize=256)
def changes(sheet: Sheet, thing: Weapon | Armor | Item) -> tuple[Change, ...]:
    """The numbers that move once it is worn or in hand, in place of whatever is there now."""
    places = places_for(thing)
    if not places:
        return ()
    new = Possession(item=thing.id)
    character = replace(sheet.character, equipment=(*sheet.character.equipment, new))
    tried = Sheet(put(character, sheet.catalogue, new.id, places[0]), sheet.catalogue, sheet.build)
    before = _numbers(sheet)
    return tuple(Change(name, before[name], after) for name, after in _numbers(tried).items() if after != before[name])


@lru_cache(maxsize=2)
def _numbers(sheet: Sheet) -> dict[str, int]:
    """Dodge is as it is rolled, with the Defense of weapon and shield (p. 130)."""
    numbers = {"reduction": sheet.damage_reduction.value} | {name: sheet.indicator(name).value for name in INDICATORS}
    return numbers | {"dodge": numbers["dodge"] + sheet.defense.value}

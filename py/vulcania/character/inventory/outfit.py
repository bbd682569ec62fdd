"""A new character's equipment, packed and ready for the first fight (p. 47)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import permutations

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.character import Character, Possession
from vulcania.character.inventory.places import places_for, put
from vulcania.character.inventory.stacks import add
from vulcania.character.sheet import Sheet
from vulcania.core.names import new_id


def outfitted(character: Character, catalogue: Catalogue, items: Iterable[str]) -> Character:
    """The character `dressed` in these items, with the best weapons in hand."""
    sheet = Sheet(dressed(character, catalogue, items), catalogue)
    return max(_grips(sheet), key=lambda armed: _readiness(Sheet(armed, catalogue, sheet.build)))


def dressed(character: Character, catalogue: Catalogue, items: Iterable[str]) -> Character:
    """The character owning these items: what can be worn is worn, and grafts are on the drone."""
    character = replace(character, equipment=())
    for id, count in Counter(id for id in items if id in catalogue.equipment).items():
        character = add(character, catalogue, id, count)
    equipment = character.equipment
    drone = next((each.id for each in equipment if getattr(catalogue.items.get(each.item), "movement", None)), "")
    fitted = (replace(each, fitted_to=drone) if _is_simple_graft(each, catalogue) else each for each in equipment)
    character = replace(character, equipment=tuple(fitted))
    for each in equipment:
        if "worn" in places_for(catalogue.equipment[each.item]):
            character = put(character, catalogue, each.id, "worn")
    return character


def fresh_copy(character: Character) -> Character:
    """The same character under new ids."""
    ids = {each.id: new_id() for each in character.equipment}
    equipment = (replace(each, id=ids[each.id], fitted_to=ids.get(each.fitted_to, "")) for each in character.equipment)
    return replace(character, id=new_id(), equipment=tuple(equipment))


def _is_simple_graft(possession: Possession, catalogue: Catalogue) -> bool:
    item = catalogue.items.get(possession.item)
    return item is not None and item.grade == "simple"


def _grips(sheet: Sheet) -> Iterator[Character]:
    """Every way to fill the two hands."""
    character, catalogue = sheet.character, sheet.catalogue
    yield character
    held = [(each.id, places) for each, thing in sheet.owned if (places := places_for(thing)) and "worn" not in places]
    for id, places in held:
        yield put(character, catalogue, id, places[0])
    for (main, main_places), (off, off_places) in permutations(held[:8], 2):
        if main_places[0] == "main-hand" and "off-hand" in off_places:
            yield put(put(character, catalogue, main, "main-hand"), catalogue, off, "off-hand")


def _readiness(sheet: Sheet) -> tuple[int, ...]:
    """Rank a way of filling the hands.

    First the grip that the combat Arts ask for, then Defense, then the finest weapon with the fewest besides.
    """
    arts = sheet.build.entries.get("arts", [])
    served = sum(all(sheet.facts.get(fact) for fact in art.when) for art in arts if art.when)
    prices = [entry.price or 0 for possession, entry in sheet.wielded if possession.place != "off-hand"]
    return served, bool(prices), sheet.defense.value, sum(prices), -len(sheet.wielded)

"""A new character's equipment, packed and ready for the first fight (p. 47)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Item
from vulcania.character.character import Character
from vulcania.character.inventory.fitting import GRADES, fit, hosts_for, obstacle
from vulcania.character.inventory.places import places_for, put
from vulcania.character.inventory.stacks import add
from vulcania.character.lineage import Lineage
from vulcania.character.sheet import Sheet
from vulcania.core.names import new_id
from vulcania.core.replacing import replace


def outfitted(
    character: Character, catalogue: Catalogue, items: Iterable[str], *, as_listed: bool = False
) -> Character:
    """The character `dressed` in these items, with the best weapons in hand."""
    sheet = Sheet(dressed(character, catalogue, items, as_listed=as_listed), catalogue)
    return max(_grips(sheet), key=lambda armed: _readiness(Sheet(armed, catalogue, sheet.build)))


def dressed(character: Character, catalogue: Catalogue, items: Iterable[str], *, as_listed: bool = False) -> Character:
    """The character owning these items: what can be worn is worn, and grafts are on the drone.

    `as_listed` takes a paper sheet at its word: nothing comes packed inside anything, and no Art is needed for a graft.
    """
    character = replace(character, equipment=())
    for id, count in Counter(id for id in items if id in catalogue.equipment).items():
        character = add(character, catalogue, id, count, full=not as_listed)
    character = _assembled(Sheet(character, catalogue), waived=as_listed)
    for each in character.equipment:
        if "worn" in places_for(catalogue.equipment[each.item]):
            character = put(character, catalogue, each.id, "worn")
    return character


def fresh_copy(character: Character) -> Character:
    """The same character under new ids."""
    ids = {each.id: new_id() for each in character.equipment}
    equipment = (replace(each, id=ids[each.id], fitted_to=ids.get(each.fitted_to, "")) for each in character.equipment)
    return replace(character, id=new_id(), equipment=tuple(equipment), lineage=Lineage())


def _assembled(sheet: Sheet, *, waived: bool) -> Character:
    """Put each graft on the first drone that can take it, the lower grades first. A spare stays loose."""
    grafts = [(each.id, item) for each, item in sheet.owned if isinstance(item, Item) and item.category == "graft"]
    for id, graft in sorted(grafts, key=lambda each: GRADES[each[1].grade or "simple"]):
        for drone, _ in hosts_for(sheet, graft):
            refusal = obstacle(sheet, graft, drone.id)
            if refusal is None or (refusal.waivable and (waived or graft.grade == "simple")):
                sheet = Sheet(fit(sheet, id, drone.id, waived=True), sheet.catalogue, sheet.build)
                break
    return sheet.character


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

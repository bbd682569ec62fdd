"""Fitting a Tormentum Array to a weapon (p. 146), and grafts to a drone (pp. 163-165)."""

from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.character import Character
from vulcania.character.inventory.stacks import change, split
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.refusal import Refusal

TRADITIONAL_MELEE = ("axe", "knife", "sword", "club", "flexible")
GRADES = {"simple": 1, "complex": 2, "superior": 3}


def is_drone(thing: Weapon | Armor | Item) -> bool:
    return isinstance(thing, Item) and thing.category == "remote" and thing.wounds is not None


def fitted(sheet: Sheet, host_id: str) -> list[Owned[Item]]:
    return [Owned(each, item) for each, item in sheet.owned if each.fitted_to == host_id and isinstance(item, Item)]


def hosts_for(sheet: Sheet, part: Weapon | Armor | Item) -> list[Owned[Weapon | Armor | Item]]:
    """The character's possessions of the kind that this part fits."""
    category = part.category if isinstance(part, Item) else None
    if category == "array":
        return [
            each for each in sheet.owned if isinstance(each.entry, Weapon) and each.entry.family in TRADITIONAL_MELEE
        ]
    return [each for each in sheet.owned if is_drone(each.entry)] if category == "graft" else []


def obstacle(sheet: Sheet, part: Item, host_id: str) -> Refusal | None:
    """Why this part cannot go on that weapon or drone now."""
    present = [each.entry for each in fitted(sheet, host_id)]
    if all(host.possession.id != host_id for host in hosts_for(sheet, part)):
        if part.category == "array":
            return Refusal("An Array fits a traditional melee weapon.", 146)
        return Refusal("Only a graft fits a drone, and a swarm takes none.", 163)
    if part.category == "array":
        return Refusal(f"That weapon already carries the {present[0].name}.", 146, waivable=True) if present else None
    if part in present:
        return Refusal(f"That drone already has the {part.name}.", 163)
    if part.upgrades and not any(each.id in part.upgrades for each in present):
        names = " or ".join(sheet.catalogue.items[id].name for id in part.upgrades)
        return Refusal(f"The {part.name} goes over the {names}, so fit that first.", part.page, waivable=True)
    training = sheet.in_force.rule("uses-grafts", sheet.facts)
    if GRADES[part.grade or "simple"] > (training.effect.amount if training else 0):
        return Refusal(f"None of {sheet.character.name}'s Arts can work a {part.grade} graft.", 88, waivable=True)
    return None


def fit(sheet: Sheet, part_id: str, host_id: str, *, waived: bool = False) -> Character:
    refusal = obstacle(sheet, sheet.catalogue.items[sheet.character.possession(part_id).item], host_id)
    if refusal and not (waived and refusal.waivable):
        raise refusal
    return change(split(split(sheet.character, host_id), part_id), part_id, fitted_to=host_id)


def unfit(sheet: Sheet, part_id: str) -> Character:
    """Take a part off its weapon or drone. Any graft that stood only on this one comes off with it."""
    part = sheet.character.possession(part_id)
    character = change(sheet.character, part_id, fitted_to="")
    staying = (
        [each for each in fitted(sheet, part.fitted_to) if each.possession.id != part_id] if part.fitted_to else []
    )
    for possession, item in staying:
        if part.item in item.upgrades and not any(each.entry.id in item.upgrades for each in staying):
            character = unfit(Sheet(character, sheet.catalogue, sheet.build), possession.id)
    return character

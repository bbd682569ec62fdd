"""What is loaded with doses beforehand: a Lacerta (p. 159), a drone's capsules (pp. 163-164), a Cingulum (p. 168)."""

from typing import NamedTuple

from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import InForce, Source
from vulcania.character.character import Character, Possession
from vulcania.character.inventory import stacks
from vulcania.character.inventory.companions import companions
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal


class Injector(NamedTuple):
    possession: Possession
    room: int
    loaded: list[Item]
    spare: list[Item]
    """The kinds of dose that it takes and that the character has loose."""


def injector(sheet: Sheet, possession_id: str) -> Injector | None:
    character, items = sheet.character, sheet.catalogue.items
    possession = character.possession(possession_id)
    drone = next((each for each in companions(sheet) if each.id == possession_id), None)
    own = drone.in_force if drone else InForce([Source(sheet.catalogue.equipment[possession.item])])
    rule = own.rule("holds-doses" if drone else "free-mutagens", {})
    if rule is None:
        return None
    kinds = ("mutagen", "toxin") if drone else ("mutagen",)
    owned = filter(None, map(items.get, dict.fromkeys(each.item for each in character.equipment)))
    spare = [item for item in owned if item.category in kinds and stacks.loose(character, item.id) > 0]
    return Injector(possession, rule.effect.amount, [*filter(None, map(items.get, possession.doses))], spare)


def load(sheet: Sheet, possession_id: str, item: str) -> Character:
    found, thing = (
        injector(sheet, possession_id),
        sheet.catalogue.equipment[sheet.character.possession(possession_id).item],
    )
    if found is None or all(each.id != item for each in found.spare):
        raise Refusal(f"{sheet.character.name} has no such dose to put in the {thing.name}.", thing.page)
    if len(found.loaded) >= found.room:
        raise Refusal(f"The {thing.name} holds {found.room}, and is full.", thing.page)
    return stacks.change(sheet.character, possession_id, doses=(*found.possession.doses, item))


def worn_with(character: Character, item: str) -> str:
    """The worn possession from which this Mutagen is taken as a Free Action, if there is one."""
    worn = (each for each in character.equipment if each.place == "worn" and not each.broken)
    return next((each.id for each in worn if item in each.doses), "")

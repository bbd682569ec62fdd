"""Wielding, wearing and stowing what a character owns."""

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.character import HANDS, Character, Place, Possession
from vulcania.character.inventory.stacks import split, stackable
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace


def places_for(thing: Weapon | Armor | Item) -> tuple[Place, ...]:
    """Where it can be, besides carried. The first is where it usually goes."""
    if isinstance(thing, Weapon):
        if thing.form in ("graft", "ammunition"):
            return ()
        return ("both-hands",) if thing.two_handed else ("main-hand", "off-hand")
    if isinstance(thing, Armor) or thing.worn:
        return ("worn",)
    return ("off-hand", "main-hand") if thing.category == "shield" else ()


def put(character: Character, catalogue: Catalogue, possession_id: str, place: Place) -> Character:
    """Wield, wear or stow something: one of a stack, or a handful to throw. Whatever was in the way is stowed."""
    thing = catalogue.equipment[character.possession(possession_id).item]
    if place != "carried" and not stackable(thing):
        character = split(character, possession_id)
    moved = character.possession(possession_id)
    if place != "carried" and place not in places_for(thing):
        raise Refusal(f"{thing.name} cannot go there.")

    def in_the_way(other: Possession) -> bool:
        if place in HANDS:
            return other.place == place or (other.place in HANDS and "both-hands" in (place, other.place))
        return place == "worn" and isinstance(thing, Armor) and other.item in catalogue.armors

    equipment = (
        replace(each, place=place) if each is moved else replace(each, place="carried") if in_the_way(each) else each
        for each in character.equipment
    )
    return replace(character, equipment=tuple(equipment))

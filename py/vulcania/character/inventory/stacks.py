"""Adding, using up and splitting what a character owns. No stack ever holds less than one."""

from typing import Any

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.character import Character, Possession
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

LARGEST_STACK = 9_999
MOST_POSSESSIONS = 500


def stackable(thing: Weapon | Armor | Item) -> bool:
    """Whether several of these make one stack. Things that keep no state of their own share one line."""
    if isinstance(thing, Weapon):
        return thing.form == "thrown"
    return isinstance(thing, Item) and (thing.consumed or thing.category in ("goods", "service"))


def change(character: Character, possession_id: str, **changes: Any) -> Character:
    changed = character.possession(possession_id)
    equipment = (replace(each, **changes) if each is changed else each for each in character.equipment)
    return replace(character, equipment=tuple(equipment))


def stack_of(character: Character, item: str) -> Possession | None:
    """The first possession of this catalogue item that is loose and whole."""
    return next(
        (each for each in character.equipment if each.item == item and not (each.fitted_to or each.broken)), None
    )


def add(character: Character, catalogue: Catalogue, item: str, quantity: int = 1, *, full: bool = True) -> Character:
    """The character with more of something and, if it comes `full`, with whatever is packed inside it."""
    thing = catalogue.equipment[item]
    stack = stack_of(character, item) if stackable(thing) else None
    if not 1 <= quantity <= LARGEST_STACK - (stack.quantity if stack else 0):
        raise Refusal(f"A stack holds from 1 to {LARGEST_STACK:,}.")
    if stack:
        character = change(character, stack.id, quantity=stack.quantity + quantity)
    else:
        sizes = [quantity] if stackable(thing) else [1] * quantity
        if len(character.equipment) + len(sizes) > MOST_POSSESSIONS:
            raise Refusal(f"A sheet lists at most {MOST_POSSESSIONS} things.")
        added = (Possession(item=item, quantity=size) for size in sizes)
        character = replace(character, equipment=(*character.equipment, *added))
    for inside in thing.contains if full and isinstance(thing, Item) else ():
        packed = catalogue.equipment[inside]
        if not (isinstance(packed, Item) and packed.contains):
            character = add(character, catalogue, inside, quantity)
    return character


def consume(character: Character, possession_id: str, quantity: int = 1) -> Character:
    """The character with fewer of something. When the last one goes, whatever was fitted to it comes loose."""
    possession = character.possession(possession_id)
    if not 1 <= quantity <= possession.quantity:
        raise Refusal(f"{character.name} has only {possession.quantity} of that.")
    if left := possession.quantity - quantity:
        thrown = min(possession.shots_fired, left)
        return _within_stock(change(character, possession_id, quantity=left, shots_fired=thrown), possession.item)
    kept = (each for each in character.equipment if each is not possession)
    loosened = (replace(each, fitted_to="") if each.fitted_to == possession_id else each for each in kept)
    return _within_stock(replace(character, equipment=tuple(loosened)), possession.item)


def loose(character: Character, item: str) -> int:
    """How many of these doses are in no injector."""
    return sum(each.quantity * (each.item == item) - each.doses.count(item) for each in character.equipment)


def unload(character: Character, possession_id: str, item: str) -> Character:
    """The character with one dose out of that injector, if it is there. It stays in the stock."""
    doses = [*character.possession(possession_id).doses]
    if item in doses:
        doses.remove(item)
    return change(character, possession_id, doses=tuple(doses))


def _within_stock(character: Character, item: str) -> Character:
    """Hold the loaded doses to what is owned.

    Once the loose doses are gone, the next ones come out of the injectors.
    """
    while loose(character, item) < 0:
        character = unload(character, next(each.id for each in character.equipment if item in each.doses), item)
    return character


def split(character: Character, possession_id: str) -> Character:
    """Take one thing off a stack. This id keeps one of the stack, and the rest are carried under a new id."""
    possession = character.possession(possession_id)
    if possession.quantity == 1:
        return character
    rest = replace(possession, id=new_id(), quantity=possession.quantity - 1, place="carried", shots_fired=0)
    character = change(character, possession_id, quantity=1)
    return replace(character, equipment=(*character.equipment, rest))

"""What is on sale, by aisle."""

from functools import cache

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.core.names import fold, has_words

Thing = Weapon | Armor | Item

AISLES = {
    "melee": "Melee weapons",
    "ranged": "Ranged weapons",
    "armor": "Armor and shields",
    "array": "Tormentum Arrays",
    "ammunition": "Special rounds",
    "gizmo": "Gizmos",
    "remote": "Remotes and drones",
    "graft": "Grafts",
    "bomb": "Bombs",
    "kit": "Special kit",
    "spare-bit": "Spare Bits",
    "mutagen": "Mutagens",
    "toxin": "Toxins",
    "poison": "Natural poisons",
    "drug": "Drugs",
    "remedy": "Remedies and vials",
    "mount": "Mounts",
    "vehicle": "Vehicles",
    "goods": "Goods and services",
}
_SHELVED_WITH = {"shield": "armor", "vial": "remedy", "service": "goods"}


def aisle_of(thing: Thing) -> str:
    if isinstance(thing, Weapon):
        return "ranged" if thing.ranged else "melee"
    return "armor" if isinstance(thing, Armor) else _SHELVED_WITH.get(thing.category, thing.category)


def stock(catalogue: Catalogue, words: str = "", aisle: str = "") -> list[Thing]:
    """Those that match every word, in name, kind or summary; a match in the name comes first."""
    first = fold(words).partition("-")[0]
    found = [
        thing
        for thing in catalogue.equipment
        if _sold(thing) and aisle in ("", aisle_of(thing)) and (not words or has_words(_text(thing), words))
    ]
    return sorted(found, key=lambda thing: first not in fold(thing.name)) if words else found


def _sold(thing: Thing) -> bool:
    """Whether it can be had on its own. A body's own weapons cannot be owned, and a graft's is bought as the graft."""
    return not isinstance(thing, Weapon) or (thing.price is not None and thing.form != "graft")


def _text(thing: Thing) -> str:
    kind = f"{thing.family} {thing.skill}" if isinstance(thing, Weapon) else ""
    return _folded(" ".join([thing.name, *thing.aliases, kind, AISLES[aisle_of(thing)], thing.summary]))


_folded = cache(fold)

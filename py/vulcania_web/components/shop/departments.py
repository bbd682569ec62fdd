"""The catalogue's departments, and its words for each thing."""

from typing import NamedTuple

from vulcania.catalogue.equipment import Item, Weapon
from vulcania_web.components.belongings.stock import Thing
from vulcania_web.components.sheet.labels import joined, profile


class Department(NamedTuple):
    name: str
    boast: str
    engraving: str
    aisles: dict[str, str]
    """With the short name of each, for its tab."""


DEPARTMENTS = (
    Department(
        "The Cutler", "Swords, axes, knives and clubs", "game-sparkling-sabre", {"melee": "Melee", "array": "Arrays"}
    ),
    Department(
        "The Gunsmith",
        "Guns, bows, rounds and bombs",
        "game-revolver",
        {"ranged": "Ranged", "bomb": "Bombs", "ammunition": "Rounds"},
    ),
    Department(
        "The Outfitter",
        "Armor, kit, goods and lodging",
        "game-breastplate",
        {"armor": "Armor", "kit": "Kit", "goods": "Goods"},
    ),
    Department(
        "The Machinist",
        "Gizmos, drones, grafts and limbs",
        "game-gears",
        {"gizmo": "Gizmos", "remote": "Remotes", "graft": "Grafts", "spare-bit": "Spare Bits"},
    ),
    Department(
        "The Apothecary",
        "Mutagens, cures, toxins and drugs",
        "game-round-bottom-flask",
        {"mutagen": "Mutagens", "remedy": "Remedies", "toxin": "Toxins", "poison": "Poisons", "drug": "Drugs"},
    ),
    Department("The Livery", "Mounts and vehicles", "game-horse-head", {"mount": "Mounts", "vehicle": "Vehicles"}),
)
DEPARTMENT_OF = {aisle: department for department in DEPARTMENTS for aisle in department.aisles}

_KNOWN_BY_EFFECT = ("array", "gizmo", "bomb", "mutagen", "toxin", "remedy", "vial")


def purpose(thing: Thing) -> str:
    """One line on what it does. An item's summary may only describe it, so its first feature speaks too."""
    does = next((feature.summary for feature in thing.features if feature.summary), "")
    if not isinstance(thing, Item) or not does or does == thing.summary:
        return thing.summary or does
    return does if thing.category in _KNOWN_BY_EFFECT else f"{thing.summary} {does}"


def particulars(thing: Thing) -> str:
    """A weapon's Skill, range and shots, or an armor's two numbers."""
    if isinstance(thing, Item):
        return ""
    if isinstance(thing, Weapon):
        shots = f"{thing.shots} shot{'s' * (thing.shots > 1)}" if thing.shots else ""
        return joined(profile(thing), shots, "two hands" * thing.two_handed)
    return profile(thing)

"""What is wielded, and what that means to the combat schools (pp. 95-101)."""

from collections.abc import Sequence

from vulcania.catalogue.equipment import Weapon
from vulcania.catalogue.vocabulary import Fact


def weapon_facts(weapon: Weapon | None) -> dict[Fact, bool]:
    """What is true of an attack with this weapon, or with bare hands."""
    ranged, form = (weapon.ranged, weapon.form) if weapon else (False, None)
    return {
        "melee": not ranged,
        "ranged": ranged,
        "firearm": weapon is not None and weapon.family == "firearm",
        "pistol": form == "pistol",
        "rifle": form == "rifle",
        "thrown": form == "thrown",
        "unarmed": weapon is None or weapon.family == "unarmed",
    }


def hands_facts(wielded: Sequence[Weapon], shield: bool) -> dict[Fact, bool]:
    weapons = [weapon for weapon in wielded if weapon.family != "unarmed"]
    sizes = [weapon.size for weapon in weapons if not weapon.ranged]
    alone = len(weapons) == 1 and not shield
    return {
        "shield": shield,
        "empty-hands": not weapons,
        "one-small-melee": alone and sizes == ["small"],
        "one-medium-sword": alone and sizes == ["medium"] and weapons[0].form == "sword",
        "two-medium-melee": sizes == ["medium", "medium"],
        "large-melee": "large" in sizes,
        "pistol-and-melee": bool(sizes) and any(weapon.form == "pistol" for weapon in weapons),
        "medium-and-shield": shield and sizes == ["medium"],
    }

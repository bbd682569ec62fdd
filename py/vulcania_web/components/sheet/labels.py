"""A few words on what a thing is, and on the state it is in."""

from vulcania.activities.sheet.turn_options import Damage
from vulcania.catalogue.equipment import Armor, Item, Weapon
from vulcania.character.character import HANDS
from vulcania.character.inventory.ammunition import capacity, loaded_round, shots_left
from vulcania.character.inventory.fitting import fitted
from vulcania.character.inventory.gizmos import duration
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.names import title


def joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def profile(thing: Weapon | Armor | Item) -> str:
    if isinstance(thing, Armor):
        return f"Reduction {thing.damage_reduction} · Encumbrance {thing.encumbrance}"
    if isinstance(thing, Item):
        return joined(title(thing.category), thing.grade or "")
    return joined(
        thing.skill.title(),
        f"{thing.area.shape} {thing.area.size}" if thing.area else "",
        f"range {thing.range}" if thing.range else "",
        "Piercing" * thing.piercing,
    )


def damage_words(damage: Damage | None) -> str:
    if damage is None:
        return ""
    span = f"{damage.least}–{damage.most}" if damage.most > damage.least else damage.most
    return f"{span} damage{' (house)' * damage.house}"


def weapon_state(sheet: Sheet, weapon: Owned[Weapon]) -> str:
    left, full, special = shots_left(weapon), capacity(weapon), loaded_round(sheet, weapon)
    return joined(
        profile(weapon.entry),
        f"{left}/{full} {'to throw' if weapon.entry.form == 'thrown' else 'shots'}" if full else "empty" * (left == 0),
        f"{special.entry.name} loaded" if special else "",
        *(each.entry.name for each in fitted(sheet, weapon.possession.id)),
        "jammed" * weapon.possession.jammed,
        "broken" * weapon.possession.broken,
    )


def state_of(sheet: Sheet, owned: Owned[Weapon | Armor | Item]) -> str:
    possession, thing = owned
    hand = possession.place.replace("-", " ") if possession.place in HANDS else ""
    if isinstance(thing, Weapon):
        return joined(hand, weapon_state(sheet, Owned(possession, thing)))
    return joined(
        hand,
        profile(thing),
        ", ".join(each.entry.name for each in fitted(sheet, possession.id)),
        ", ".join(item.name for item in map(sheet.catalogue.items.get, possession.doses) if item),
        f"ready in {duration(possession.recharging)}" if possession.recharging else "",
        "broken" * possession.broken,
    )

"""Shots, reloading and jams (pp. 140-157). Ordinary ammunition is never counted beyond what is in the weapon."""

from vulcania.catalogue.effects import Exemption
from vulcania.catalogue.equipment import Item, Weapon
from vulcania.character.character import Character
from vulcania.character.inventory.stacks import change, consume, stack_of
from vulcania.character.sheet import Owned, Sheet
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

UNJAM_DIFFICULTY = 10
COVER_FIRE_SHOTS = 3


def own_rule(weapon: Weapon, rule: str) -> Exemption | None:
    """A rule that the weapon itself declares."""
    for feature in weapon.features:
        for each in feature.effects:
            if isinstance(each, Exemption) and each.rule == rule:
                return each
    return None


def capacity(weapon: Owned[Weapon]) -> int | None:
    """A magazine, or a stack of thrown weapons. None if it never runs out in ordinary use."""
    return weapon.possession.quantity if weapon.entry.form == "thrown" else weapon.entry.shots


def shots_left(weapon: Owned[Weapon]) -> int | None:
    """The shots left before reloading.

    An alchem weapon has no count, but is at 0 once an overload has emptied it (p. 151).
    """
    full = capacity(weapon)
    if full is None:
        return 0 if weapon.possession.shots_fired else None
    return max(0, full - weapon.possession.shots_fired)


def shots_per_attack(weapon: Weapon) -> int:
    burst = own_rule(weapon, "burst")
    return max(1, burst.amount) if burst else 1


def rounds_for(sheet: Sheet, weapon: Weapon) -> list[Owned[Item]]:
    """The special rounds or Bombs that the character carries and this weapon can fire."""
    if weapon.family != "firearm":
        return []
    category = "bomb" if own_rule(weapon, "launches-bombs") else "ammunition"
    return [Owned(each, item) for each, item in sheet.owned if isinstance(item, Item) and item.category == category]


def loaded_round(sheet: Sheet, weapon: Owned[Weapon]) -> Owned[Item] | None:
    """What the next shot fires, if not a plain bullet. A launcher with nothing chosen takes the first Bomb."""
    rounds = rounds_for(sheet, weapon.entry)
    chosen = next((each for each in rounds if each.entry.id == weapon.possession.loaded), None)
    return chosen or (rounds[0] if rounds and own_rule(weapon.entry, "launches-bombs") else None)


def require_ready(sheet: Sheet, weapon: Owned[Weapon], shots: int | None = None) -> None:
    """Refuse if it cannot attack now."""
    possession, entry = weapon
    left = shots_left(weapon)
    if possession.broken:
        raise Refusal(f"The {entry.name} is broken and needs repair.", 129)
    if possession.jammed:
        raise Refusal(f"The {entry.name} is jammed: clear it with a Handicraft Test.", 142)
    if left is not None and left < (shots or shots_per_attack(entry)):
        if entry.form == "thrown":
            raise Refusal(f"No {entry.name} is left to throw: pick them up first.", entry.page)
        if entry.shots is None:
            raise Refusal(f"The {entry.name} is empty until it is refilled at a laboratory.", 151)
        raise Refusal(f"The {entry.name} has {left or 'no'} shot{'s' * (left != 1)} left: reload it.", 113)
    if own_rule(entry, "launches-bombs") and loaded_round(sheet, weapon) is None:
        raise Refusal(f"The {entry.name} fires Bombs, and {sheet.character.name} has none.", entry.page)


def fire(sheet: Sheet, weapon: Owned[Weapon], shots: int | None = None) -> Character:
    """The character after one attack, or `shots` for Cover Fire and unloading. A melee weapon uses nothing."""
    require_ready(sheet, weapon, shots)
    character, (possession, entry) = sheet.character, weapon
    if capacity(weapon) is None or sheet.in_force.rule("returns", sheet.facts, [possession.id]):
        return character
    character = change(
        character, possession.id, shots_fired=possession.shots_fired + (shots or shots_per_attack(entry))
    )
    if special := loaded_round(sheet, weapon):
        character = consume(character, special.possession.id)
        if stack_of(character, special.entry.id) is None:
            character = change(character, possession.id, loaded="")
    return character


def empty(character: Character, weapon: Owned[Weapon]) -> Character:
    return change(character, weapon.possession.id, shots_fired=capacity(weapon) or 1)


def reload(character: Character, possession_id: str) -> Character:
    """Reload a weapon. Also picks up thrown weapons, and refills an alchem weapon."""
    return change(character, possession_id, shots_fired=0)


def clears_jams(sheet: Sheet) -> bool:
    """Whether the character is trained to clear a jam.

    It is a Test of Mechanical Repairs, so anyone else needs a natural 11 or 12 (p. 142).
    """
    return sheet.build.has("proficiencies", "mechanical-repairs")


def jam(character: Character, possession_id: str) -> Character:
    return change(character, possession_id, jammed=True)


def unjam(character: Character, possession_id: str = "") -> Character:
    """Clear a weapon's jam. Without an id, the first jammed weapon, those in hand first."""
    jammed = [each for each in character.equipment if each.jammed and possession_id in ("", each.id)]
    if not jammed:
        raise Refusal(f"{character.name} has no jammed weapon.", 142)
    return change(character, min(jammed, key=lambda each: each.place == "carried").id, jammed=False)


def wreck_one(character: Character, possession_id: str) -> Character:
    """Break the one of a stack that was last used, and leave the rest as they are."""
    stack = character.possession(possession_id)
    broken = replace(stack, id=new_id(), quantity=1, place="carried", shots_fired=0, broken=True)
    character = change(character, stack.id, quantity=stack.quantity - 1, shots_fired=max(0, stack.shots_fired - 1))
    return replace(character, equipment=(*character.equipment, broken))


def wreck(character: Character, possession_id: str) -> Character:
    """Break a weapon. Broken, with its Array, until repaired (p. 146)."""
    for each in character.equipment:
        if possession_id in (each.id, each.fitted_to):
            character = change(character, each.id, broken=True)
    return character

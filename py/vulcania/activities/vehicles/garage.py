"""The mounts and vehicles in play, with who is aboard and what has befallen them."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.activities.vehicles.driving import Accident
from vulcania.catalogue.equipment import Item
from vulcania.character.character import Character
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.state import after_test, set_wounds
from vulcania.dice.dice import Dice
from vulcania.dice.log import Line
from vulcania.engine.state.vehicle import Vehicle

JUMP_DAMAGE = 1


def damaged(vehicle: Vehicle, item: Item, amount: int) -> Vehicle:
    """The vehicle after damage. Hull goes as Wounds do; a negative amount repairs."""
    return replace(vehicle, damage=max(0, min(vehicle.damage + amount, item.hull or 0)))


def hull_lost(item: Item, damage: int, *, piercing: bool) -> int:
    return max(0, damage - (0 if piercing else item.damage_reduction))


def crashed(
    vehicle: Vehicle, item: Item, accident: Accident, occupants: Sequence[Sheet], dice: Dice
) -> tuple[Vehicle, list[Character], list[Line]]:
    """Crash a vehicle. Armor is no help: Damage Reduction counts only against attacks (p. 118)."""
    hurt, lines = [], [Line(text=f"{vehicle.name}: {accident.name}. {accident.summary}")]
    for sheet in occupants if accident.damage else ():
        roll = skill_test(sheet, "reflexes").against(accident.escape).roll(dice) if accident.escape else None
        damage = JUMP_DAMAGE if roll and roll.success else accident.damage
        rolled = Sheet(after_test(sheet), sheet.catalogue) if roll else sheet
        hurt.append(set_wounds(rolled, sheet.wounds_left - damage))
        lines.append(Line(roll=roll, text=f"{sheet.character.name} takes {damage} damage."))
    vehicle = replace(vehicle, stopped_by=accident.id) if accident.stops else vehicle
    return damaged(vehicle, item, (item.hull or 0) * accident.wrecks), hurt, lines

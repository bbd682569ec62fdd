"""A vehicle as a target in a ground fight (p. 181)."""

from dataclasses import replace

from vulcania.activities.fights.fight_setup import joined
from vulcania.activities.vehicles.driving import HIT_AT_RANGE, HIT_IN_MELEE
from vulcania.activities.vehicles.garage import Vehicle
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Combatant, Fight

MOUNTED = "mounted"
"""The condition whose Actions are the maneuvers of Table 2.12."""


def block_id(vehicle: Vehicle) -> str:
    return f"vehicle-{vehicle.id}"


def with_vehicle(fight: Fight, vehicle: Vehicle, catalogue: Catalogue) -> Fight:
    """It is on the party's side if any of them is aboard."""
    item, id = catalogue.items[vehicle.item], block_id(vehicle)
    if not item.hull or vehicle.damage >= item.hull:
        raise Refusal(f"{vehicle.name} has no Hull to lose.", 181)
    if any(each.block == id for each in fight.combatants):
        raise Refusal(f"{vehicle.name} is in the fight already.")
    block = Adversary(
        id=id,
        name=vehicle.name,
        page=item.page,
        summary=item.summary,
        type="vehicle",
        dodge=HIT_IN_MELEE,
        evade=HIT_AT_RANGE,
        wounds=item.hull,
        damage_reduction=item.damage_reduction,
    )
    fight = joined(fight, catalogue, blocks=[block], side="party" if vehicle.aboard else "foes")
    dented = (replace(each, wounds_lost=vehicle.damage) if each.block == id else each for each in fight.combatants)
    return replace(fight, combatants=tuple(dented))


def after_fight(vehicle: Vehicle, combatant: Combatant) -> Vehicle:
    """An Accident in the meantime stands, if it did more."""
    return replace(vehicle, damage=max(vehicle.damage, combatant.wounds_lost))

"""A vehicle as a target in a ground fight (p. 181)."""

from dataclasses import dataclass, replace

from vulcania.activities.fights.fight_setup import adversaries, welcome
from vulcania.activities.vehicles.driving import HIT_AT_RANGE, HIT_IN_MELEE
from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.refusal import Refusal
from vulcania.engine.rules.roll_call import has_room
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.fight import MOST_COMBATANTS
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.vehicle import Vehicle

MOUNTED = "mounted"
"""The condition whose Actions are the maneuvers of Table 2.12."""


@dataclass(frozen=True, kw_only=True)
class JoinVehicle(Activity):
    """A vehicle enters the fight, on the party's side if any of them is aboard."""

    kind: str = "join-vehicle"
    vehicle: str

    @property
    def corrects(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        vehicle = scene.vehicles.get(self.vehicle)
        if vehicle is None:
            raise Refusal("That vehicle is not on this device.")
        if any(each.vehicle_id == vehicle.id for each in scene.fighters.values()):
            raise Refusal(f"{vehicle.name} is in the fight already.")
        if not has_room(scene, 1):
            raise Refusal(f"A fight holds at most {MOST_COMBATANTS} combatants.")
        (target,) = adversaries(scene, [_block(vehicle, scene.catalogue)], "party" if vehicle.aboard else "foes")
        welcome(scene, [scene.enter(replace(target, vehicle_id=vehicle.id))])


def _block(vehicle: Vehicle, catalogue: Catalogue) -> Adversary:
    item = catalogue.items[vehicle.item]
    if not item.hull or vehicle.damage >= item.hull:
        raise Refusal(f"{vehicle.name} has no Hull to lose.", 181)
    return Adversary(
        id=f"vehicle-{vehicle.id}",
        name=vehicle.name,
        page=item.page,
        summary=item.summary,
        type="vehicle",
        dodge=HIT_IN_MELEE,
        evade=HIT_AT_RANGE,
        wounds=item.hull,
        damage_reduction=item.damage_reduction,
    )

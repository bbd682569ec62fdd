"""What befalls a vehicle and those aboard it: hits, repairs and Accidents (pp. 181-182)."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.activities.vehicles.driving import accident_for, parked
from vulcania.core.bounds import Between
from vulcania.engine.rules import health, rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene

JUMP_DAMAGE = 1
Face = Annotated[int, Between(1, 12)]


@dataclass(frozen=True, kw_only=True)
class _ToAVehicle(Activity):
    """It is given in the fight that the vehicle is in, or else in a scene of the vehicle's own."""

    vehicle: str

    @property
    def corrects(self) -> bool:
        return True

    def lose_hull(self, scene: Scene, amount: int) -> None:
        """Hull goes as Wounds do, and a negative amount repairs."""
        vehicle, item = parked(scene, self.vehicle)
        target = next((each for each in scene.fighters.values() if each.vehicle_id == vehicle.id), None)
        if target is None:
            damage = max(0, min(vehicle.damage + amount, item.hull or 0))
            scene.vehicles[vehicle.id] = replace(vehicle, damage=damage)
        elif amount:
            full = target.number("wounds")
            health.set_wounds(scene, target, max(0, min(full - target.wounds_lost - amount, full)))


@dataclass(frozen=True, kw_only=True)
class HitVehicle(_ToAVehicle):
    """A hit from someone on paper. Its Damage Reduction counts as armor does, so Piercing passes it (p. 181)."""

    kind: str = "hit-vehicle"
    damage: Annotated[int, Between(0, 999)]
    piercing: bool = False

    def carry_out(self, scene: Scene) -> None:
        vehicle, item = parked(scene, self.vehicle)
        lost = max(0, self.damage - (0 if self.piercing else item.damage_reduction))
        scene.say(f"{vehicle.name} is hit for {self.damage} and loses {lost} Hull.", "activity")
        self.lose_hull(scene, lost)


@dataclass(frozen=True, kw_only=True)
class MendVehicle(_ToAVehicle):
    """Give back Hull or, with a negative number, take it away."""

    kind: str = "mend-vehicle"
    hull: Annotated[int, Between(-999, 999)]

    def carry_out(self, scene: Scene) -> None:
        self.lose_hull(scene, -self.hull)


@dataclass(frozen=True, kw_only=True)
class Crash(_ToAVehicle):
    """What an Accident of Table 5.2 does to the vehicle. Each of those aboard then has their own `Jolt`."""

    kind: str = "crash"
    face: Face

    def carry_out(self, scene: Scene) -> None:
        (vehicle, item), accident = parked(scene, self.vehicle), accident_for(self.face)
        scene.say(f"{vehicle.name}: {accident.name}. {accident.summary}", "activity")
        if accident.stops:
            scene.vehicles[vehicle.id] = replace(vehicle, stopped_by=accident.id)
        if accident.wrecks:
            self.lose_hull(scene, item.hull or 0)


@dataclass(frozen=True, kw_only=True)
class Jolt(Activity):
    """What an Accident does to someone aboard. Only the conscious can jump clear, and armor is no help (p. 118)."""

    kind: str = "jolt"
    face: Face

    @property
    def corrects(self) -> bool:
        return True

    def carry_out(self, scene: Scene) -> None:
        who, accident = scene[self.who], accident_for(self.face)
        damage = accident.damage
        if accident.escape and who.standing:
            jump = rolling.skill_test(scene, who, "reflexes", accident.escape, 0)
            damage = JUMP_DAMAGE if rolling.roll(scene, who, jump, hurts=True).success else damage
        if damage:
            health.wound(scene, who, damage, accident.name)

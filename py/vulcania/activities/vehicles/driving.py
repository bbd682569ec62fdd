"""The Test to ride or drive, and Table 5.2's accidents (pp. 73, 180-183)."""

from dataclasses import dataclass, replace

from vulcania.catalogue.book import book
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import rolling
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.vehicle import Vehicle

HIT_IN_MELEE, HIT_AT_RANGE = 6, 8
TEAM_BONUS = 2


@dataclass(frozen=True, kw_only=True)
class Accident(Entry):
    """A row of the table of Accidents.

    Each occupant takes `damage`, or 1 if they pass a Reflexes Test against `escape`.
    """

    faces: tuple[int, ...]
    damage: int = 0
    escape: int | None = None
    wrecks: bool = False
    stops: bool = False


def accidents() -> tuple[Accident, ...]:
    return book("accidents", Accident)


def accident_name(id: str) -> str:
    return next((accident.name for accident in accidents() if accident.id == id), id)


def accident_for(die: int) -> Accident:
    return next(accident for accident in accidents() if die in accident.faces)


def parked(scene: Scene, id: str) -> tuple[Vehicle, Item]:
    """Find a vehicle and its entry in the catalogue."""
    if id not in scene.vehicles:
        raise Refusal("That vehicle is not on this device.")
    return scene.vehicles[id], scene.catalogue.items[scene.vehicles[id].item]


def hindrance(vehicle: Vehicle, item: Item) -> Refusal | None:
    """Say why it cannot move, if it cannot."""
    if item.hull and vehicle.damage >= item.hull:
        return Refusal(f"{vehicle.name} is wrecked.", 181, waivable=True)
    if vehicle.stopped_by:
        return Refusal(f"{vehicle.name} is going nowhere yet: {accident_name(vehicle.stopped_by)}.", 182, waivable=True)
    return None


@dataclass(frozen=True, kw_only=True)
class Drive(Activity):
    """The Test to ride a mount (Athletics), handle a team (Charm) or drive a motor vehicle (Insight)."""

    kind: str = "drive"
    vehicle: str

    def carry_out(self, scene: Scene) -> None:
        who, (vehicle, item) = scene[self.who], parked(scene, self.vehicle)
        if who.character_id not in vehicle.aboard:
            raise Refusal(f"{who.name} is not aboard {vehicle.name}.")
        if not scene.waived and (refusal := hindrance(vehicle, item)):
            raise refusal
        skill = "athletics" if item.category == "mount" else "charm" if item.hull is None else "insight"
        test, build = rolling.skill_test(scene, who, skill, item.difficulty, 0), who.sheet.build
        if skill == "charm" and any(build.has("proficiencies", each) for each in ("riding", "training-animals")):
            test = test.plus("Used to animals", TEAM_BONUS)
        if skill == "insight":
            if not build.has("proficiencies", "driving"):
                scene.forbid(f"{who.name} is not proficient in Driving and cannot start it.", 181)
            test = replace(test, bonus=test.bonus.about("driving"))
        rolling.roll(scene, who, test)


def preload() -> None:
    accidents()

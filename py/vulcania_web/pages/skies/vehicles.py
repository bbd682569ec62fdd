"""#/narrator/vehicles: mounts and motor vehicles, their Tests, Hull and accidents."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.sheet.tests import BareTest
from vulcania.activities.vehicles import driving, garage
from vulcania.activities.vehicles.fighting import MOUNTED, JoinVehicle
from vulcania.catalogue.equipment import Item
from vulcania.character.character import Character
from vulcania.core.names import by_name, unused
from vulcania.core.refusal import Refusal
from vulcania.dice.log import Log
from vulcania.engine.play import Applied
from vulcania.engine.state.command import Command
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania.engine.state.orders import Order
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.vehicle import Vehicle
from vulcania_web.components import playing
from vulcania_web.components.fight.playing import play
from vulcania_web.components.party import characters_here
from vulcania_web.components.roll import harm_done, panel
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App) -> Markup:
    items = app.catalogue.items
    return render(
        "pages/skies/vehicles.html",
        app=app,
        in_play=[(each, items.get(each.item)) for each in by_name(app.store.all(Vehicle))],
        accident_name=driving.accident_name,
        stock=[item for item in items if item.category in ("mount", "vehicle")],
        characters=characters_here(app),
        fights=[each for each in app.store.all(Fight) if each.progress.phase != "over"],
        lines=app.store.one(Log).lines[:-7:-1],
    )


def _found(app: App, id: str) -> tuple[Vehicle, Item]:
    vehicle = app.store.need(Vehicle, id)
    return vehicle, app.catalogue.items[vehicle.item]


def _aboard(app: App, vehicle: Vehicle) -> list[str]:
    return [id for id in vehicle.aboard if app.store.get(Character, id)]


@action
def add(app: App, item: str) -> None:
    name = unused(app.catalogue.items[item].name, {*app.store.names(Vehicle).values()})
    app.store.put(Vehicle(name=name, item=item))
    app.say(f"{name} is in play.", undo=True)


@action
def remove(app: App, id: str) -> None:
    vehicle = app.store.need(Vehicle, id)
    app.store.delete(vehicle)
    app.say(f"Removed {vehicle.name}.", undo=True)


@action
def board(app: App, id: str, character: str) -> None:
    """Put a character aboard, or take them off. The first to get on drives."""
    vehicle = app.store.need(Vehicle, id)
    others = tuple(each for each in _aboard(app, vehicle) if each != character)
    app.store.put(replace(vehicle, aboard=others if character in vehicle.aboard else (*others, character)))


def _give(app: App, id: str, command: Command) -> Applied:
    """Carry out a command in the running fight that the vehicle is in, or else in a scene of its own."""
    running = (each for each in app.store.all(Fight) if each.progress.phase != "over")
    fight = next((f for f in running if any(each.vehicle_id == id for each in f.combatants)), None)
    return playing.give(app, fight or SavedScene(id="garage"), command)


@action
def drive(app: App, id: str) -> None:
    """Open the driver's Test or, with nobody aboard, a bare die."""
    vehicle, item = _found(app, id)
    if not app.waived and (refusal := driving.hindrance(vehicle, item)):
        raise refusal
    setup = RollSetup(difficulty=item.difficulty or None)
    aboard = _aboard(app, vehicle)
    command = driving.Drive(who=aboard[0], vehicle=id, setup=setup) if aboard else BareTest(setup=setup)
    if refusal := panel.previewed(app, command, waived=app.waived).refusal:
        raise refusal
    panel.set_up(app, command, repeats=True, waived=app.waived)
    app.open(at_the_wheel, id=id)


def at_the_wheel(app: App, id: str) -> Markup:
    (vehicle, item), view = _found(app, id), app.view(panel.RollPanel)
    saved = panel.played_in(app, view) if item.hull and not view.changed else None
    roll = next((each.roll for each in saved.script.thrown), None) if saved and saved.script else None
    return render("pages/skies/wheel.html", vehicle=vehicle, roll=roll, panel=panel.panel(app))


@action
def join(app: App, id: str, fight: str) -> None:
    """Bring a vehicle into the fight. A motor vehicle becomes a target. Those on a mount get its maneuvers."""
    (vehicle, item), running = _found(app, id), app.store.need(Fight, fight)
    if item.category == "mount":
        riders = [each.id for each in running.combatants if each.character_id in vehicle.aboard]
        if not riders:
            raise Refusal("Tap a rider who is in that fight first.")
        for rider in riders:
            play(app, fight, Order(do="inflict", who=rider, condition=MOUNTED))
    else:
        play(app, fight, JoinVehicle(vehicle=id))
    app.go(address("fight", fight))


@dialog
def accidents(app: App, id: str) -> Markup:
    return render("pages/skies/accidents.html", vehicle=_found(app, id)[0], accidents=driving.accidents())


@action
def crash(app: App, id: str, face: int | None = None) -> None:
    """Roll on Table 5.2, unless the Narrator picked a `face`."""
    vehicle = app.store.need(Vehicle, id)
    die = face or app.dice.roll(f"{vehicle.name}: Accident")
    results = [_give(app, id, garage.Crash(vehicle=id, face=die))]
    results += [playing.give_for(app, garage.Jolt(who=each, face=die)) for each in _aboard(app, vehicle)]
    harm_done.tell(app, f"{vehicle.name}: {driving.accident_for(die).name}", results, "" if face else f"Rolled {die}.")


@action
def restart(app: App, id: str) -> None:
    app.store.put(replace(app.store.need(Vehicle, id), stopped_by=""))


@action
def mend(app: App, id: str, hull: int) -> None:
    _give(app, id, garage.MendVehicle(vehicle=id, hull=hull))


@dialog
def under_fire(app: App, id: str) -> Markup:
    vehicle, item = _found(app, id)
    return render(
        "pages/skies/under_fire.html",
        vehicle=vehicle,
        item=item,
        melee=driving.HIT_IN_MELEE,
        ranged=driving.HIT_AT_RANGE,
    )


@action
def hit(app: App, id: str, damage: int, piercing: bool) -> None:
    result = _give(app, id, garage.HitVehicle(vehicle=id, damage=damage, piercing=piercing))
    harm_done.tell(app, app.store.need(Vehicle, id).name, [result])

"""The Companions page: each drone, swarm and animal with its own numbers, attacks and Actions."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.recovery.wounds import SetCompanionWounds
from vulcania.activities.sheet.tests import companion_of
from vulcania.activities.sheet.tiles import by_themselves, shown_test
from vulcania.catalogue.equipment import Item
from vulcania.character.character import Animal
from vulcania.character.inventory import companions, fitting, injectors
from vulcania.character.inventory.stacks import change
from vulcania.core.names import alphabetical
from vulcania.core.refusal import Refusal
from vulcania.engine.state.roll_setup import AS_IT_IS
from vulcania.engine.state.scene import Scene
from vulcania_web.components.playing import scene_for
from vulcania_web.components.recovery.recording import record
from vulcania_web.components.roll.panel import command_for, open_panel
from vulcania_web.components.roll.using import uses_through
from vulcania_web.components.sheet.labels import weapon_state
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def page(app: App, id: str) -> Markup:
    sheet = app.sheet(id)
    spare = [
        (each, item)
        for each, item in sheet.owned
        if isinstance(item, Item) and item.category == "graft" and not each.fitted_to
    ]
    creatures = (each for each in sheet.catalogue.adversaries if each.type == "creature" and not each.spoiler)
    return render(
        "pages/companions/page.html",
        app=app,
        id=id,
        sheet=sheet,
        companions=companions.companions(sheet),
        spare=spare,
        creatures=[
            (each.id, each.name)
            for each in sorted(creatures, key=lambda each: (not each.phi_bonus, alphabetical(each.name)))
        ],
        at_once=companions.controlled_at_once,
        fitted=fitting.fitted,
        injector=injectors.injector,
        bonus=partial(_bonus, app, scene_for(app, id), id),
        weapon_state=weapon_state,
        uses_through=uses_through,
    )


def _bonus(app: App, scene: Scene, id: str, companion: str, subject: str) -> int:
    """Give what a tap on one of a companion's Skills or attacks would roll with."""
    here = scene.alone or any(each.companion == companion for each in scene.companions.get(id, ()))
    scene = scene if here else by_themselves(app.sheet(id))[0]
    return shown_test(scene, companion_of(scene, scene[id], companion), subject).bonus.value


@action
def command(app: App, id: str, companion: str, subject: str) -> None:
    """Open the roll panel for one of its Skills or attacks."""
    sheet = app.sheet(id)
    if not app.waived:
        companions.require_control(sheet, companions.companion(sheet, companion))
    open_panel(app, command_for(id, subject, AS_IT_IS, companion))


@action
def set_wounds(app: App, id: str, companion: str, left: int) -> None:
    record(app, SetCompanionWounds(who=id, companion=companion, left=max(0, left)))


@action
def scatter(app: App, id: str, companion: str) -> None:
    set_wounds(app, id, companion, 0)


@action
def adopt(app: App, id: str, creature: str) -> None:
    sheet = app.sheet(id)
    if not (companions.controlled_at_once(sheet, "animal") or app.waived):
        raise Refusal("Controlling an animal takes the Magister Phi Art.", 90, waivable=True)
    app.store.put(replace(sheet.character, animals=(*sheet.character.animals, Animal(creature=creature))))
    app.say(f"Added the {sheet.catalogue.adversaries[creature].name}.", undo=True)


@action
def release(app: App, id: str, companion: str) -> None:
    sheet = app.sheet(id)
    kept = tuple(each for each in sheet.character.animals if each.id != companion)
    app.store.put(replace(sheet.character, animals=kept))
    app.say(f"Released {companions.companion(sheet, companion).name}.", undo=True)


@action
def rename(app: App, id: str, companion: str, name: str) -> None:
    character = app.sheet(id).character
    if any(each.id == companion for each in character.animals):
        app.store.put(companions.change_animal(character, companion, name=name.strip()))
    else:
        app.store.put(change(character, companion, name=name.strip()))


@action
def set_full_wounds(app: App, id: str, companion: str, wounds: int) -> None:
    if not 1 <= wounds <= 99:
        raise FieldRefusal("wounds", "Wounds are from 1 to 99.")
    app.store.put(companions.change_animal(app.sheet(id).character, companion, wounds=wounds))

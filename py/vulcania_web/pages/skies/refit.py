"""The Narrator's changes to a sky battle: any number, gun, post or ship."""

from dataclasses import replace
from typing import Literal, get_args

from markupsafe import Markup

from vulcania.activities.skies import launch
from vulcania.activities.skies.battle import CEILING, Maneuver, ShipTrouble, SkyBattle, SkyShip, SkySide, Station
from vulcania.activities.skies.flight import HEADINGS
from vulcania.activities.skies.maneuvers import STATUS_NAMES
from vulcania.catalogue.airships import ArmamentId, Mount, MountPlace, airship
from vulcania.core.refusal import Refusal
from vulcania_web.components import playing
from vulcania_web.components.map.editing import Editing
from vulcania_web.components.party import WHOLE_TABLE, characters_here, party_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.skies.bridge import BridgeView, overrule, sheets_for
from vulcania_web.pages.skies.hangar import models

LIMITS = {
    "hull": (1, 99),
    "altitude": (0, CEILING),
    "crew_difficulty": (1, 30),
    "difficulty": (1, 30),
    "movement": (1, 20),
    "damage_reduction": (0, 9),
}


@dialog
def menu(app: App, id: str) -> Markup:
    party = [sheet.character for sheet in sheets_for(app, app.store.need(SkyBattle, id)).values()]
    return render("pages/skies/menu.html", id=id, models=models(), party=party, gears=playing.narrator_gears(app))


@dialog
def ship(app: App, id: str, ship: str) -> Markup:
    """Refit a ship. A device with many characters offers posts only to the party and to those aboard."""
    battle, here, party = app.store.need(SkyBattle, id), characters_here(app), party_of(app).members
    near = {*party, *battle.people} if party and len(here) > WHOLE_TABLE else here
    return render(
        "pages/skies/refit.html",
        app=app,
        id=id,
        ship=battle.ship(ship),
        characters={id: name for id, name in here.items() if id in near},
        headings=list(enumerate(HEADINGS)),
        names=STATUS_NAMES,
        roles=get_args(Station),
        places=get_args(MountPlace),
        weapons=get_args(ArmamentId),
    )


def _amend(app: App, battle: SkyBattle, ship: SkyShip) -> None:
    overrule(app, battle.changed(ship).told(f"The Narrator changes the {ship.name}.", override=True))


@action
def save(app: App, id: str, ship: str, name: str, facing: int, hull_left: int, hull: int, altitude: int,
         crew_difficulty: int, difficulty: int, movement: int, damage_reduction: int) -> None:  # fmt: skip
    typed = (hull, altitude, crew_difficulty, difficulty, movement, damage_reduction, hull_left)
    for (field, (lowest, highest)), value in zip([*LIMITS.items(), ("hull_left", (0, hull))], typed, strict=True):
        if not lowest <= value <= highest:
            raise FieldRefusal(field, f"From {lowest} to {highest}.")
    battle = app.store.need(SkyBattle, id)
    old = battle.ship(ship)
    model = replace(old.model, hull=hull, difficulty=difficulty, movement=movement, damage_reduction=damage_reduction)
    new = replace(old, model=model, damage=hull - hull_left, altitude=altitude, facing=facing % len(HEADINGS))
    _amend(app, battle, replace(new, name=name.strip()[:60] or old.name, crew_difficulty=crew_difficulty))
    app.close()


@action
def post(app: App, id: str, ship: str, character: str, role: Literal[Station, "ashore"]) -> None:
    """Put a character at a station. A character serves on one ship at a time."""
    battle = app.store.need(SkyBattle, id)
    battle = battle.changed(*(launch.relieved(each, character) for each in battle.ships))
    if role != "ashore":
        battle = battle.changed(launch.posted(battle.ship(ship), launch.hand_for(app.sheet(character), role)))
    overrule(app, battle)


@action
def clear(app: App, id: str, ship: str, kind: Literal[Maneuver, ShipTrouble]) -> None:
    battle = app.store.need(SkyBattle, id)
    _amend(app, battle, battle.ship(ship).rid_of(kind))


@action
def arm(app: App, id: str, ship: str, weapon: ArmamentId, at: MountPlace, more: int = 1) -> None:
    """Fit one more such gun, or with a `more` of -1 take one off."""
    if weapon == "torpedoes" and at in ("dorsal", "ventral"):
        raise Refusal("Torpedo tubes point out of the bow, the stern or the sides.", 188)
    battle = app.store.need(SkyBattle, id)
    old = battle.ship(ship)
    counts = {(mount.weapon, mount.at): mount.count for mount in old.model.mounts}
    counts[weapon, at] = min(counts.get((weapon, at), 0) + more, 20)
    mounts = tuple(Mount(weapon=gun, at=place, count=count) for (gun, place), count in counts.items() if count > 0)
    _amend(app, battle, replace(old, model=replace(old.model, mounts=mounts)).progressed(fired=()))


@action
def add(app: App, id: str, model: str, side: SkySide) -> None:
    battle = app.store.need(SkyBattle, id)
    new = launch.commissioned(airship(model), side, battle.ships[-1].crew_difficulty)
    overrule(app, launch.joined(battle, new))
    app.set_view(BridgeView(ship=new.id))
    app.close()


@action
def remove(app: App, id: str, ship: str) -> None:
    overrule(app, launch.departed(app.store.need(SkyBattle, id), ship))
    app.close()
    app.say("The ship has left the battle.", undo=True)


@action
def arrange(app: App, id: str) -> None:
    app.set_view(Editing(open=id))
    app.close()

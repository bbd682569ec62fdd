"""Player characters in a battle, and their encounters."""

from collections.abc import Mapping
from dataclasses import replace

from markupsafe import Markup

from vulcania_magazine.battles import encounters
from vulcania_magazine.battles.battle import Battle, Hero, Role, Unit
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_name
from vulcania_web.pages.more_tools.index import advance

ROLES: Mapping[Role, str] = {
    "infantry": "Infantry",
    "marine": "Marine",
    "gunner": "Gunner or artillery",
    "warship-pilot": "Warship pilot",
    "fighter-pilot": "Fighter pilot or driver",
    "medic": "Engineer or medic",
    "scout": "Scout or saboteur",
}


@dialog
def ask(app: App, id: str, hero: str = "") -> Markup:
    battle = app.store.need(Battle, id)
    shown = battle.hero(hero) if hero else Hero(id="", name="", side=0, role="infantry")
    return render("pages/more_tools/battles/heroes.html", app=app, battle=battle, hero=shown, roles=ROLES)


@action
def save(app: App, id: str, hero: str, name: str, side: int, role: Role) -> None:
    battle, name = app.store.need(Battle, id), read_name("name", name)
    if hero:
        facing = battle.hero(hero).facing if battle.hero(hero).role == role else 0
        app.store.put(battle.with_hero(hero, name=name, side=side, role=role, facing=facing))
    else:
        app.store.put(replace(battle, heroes=(*battle.heroes, Hero(name=name, side=side, role=role))))
    app.close()


@action
def remove(app: App, id: str, hero: str) -> None:
    battle = app.store.need(Battle, id)
    app.store.put(replace(battle, heroes=tuple(each for each in battle.heroes if each.id != hero)))
    app.close()


@action
def meet(app: App, id: str, hero: str) -> None:
    battle = app.store.need(Battle, id)
    if not battle.hero(hero).facing:
        advance(app, encounters.meet(battle, hero, app.dice))
    app.open(_encounter, id=id, hero=hero)


@action
def settle(
    app: App,
    id: str,
    hero: str,
    first: int,
    harder: int,
    second: int | None = None,
    unit: Unit | None = None,
    sabotage: bool = False,
) -> None:
    battle = app.store.need(Battle, id)
    modifiers = (first,) if second is None else (first, second)
    settled = encounters.settle(battle, hero, modifiers, app.dice, harder=harder, unit=unit, sabotage=sabotage)
    advance(app, settled)
    app.close()
    app.say(" ".join(line.text for line in settled.log[len(battle.log) :]), undo=True)


def _encounter(app: App, id: str, hero: str) -> Markup:
    battle = app.store.need(Battle, id)
    who = battle.hero(hero)
    return render("pages/more_tools/battles/encounter.html", battle=battle, hero=who, encounter=encounters.facing(who))

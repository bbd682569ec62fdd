"""What a tap on a name or a group of adversaries in a scene opens."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Literal

from markupsafe import Markup

from vulcania.activities.calls.calls import in_words
from vulcania.activities.calls.hazards import traps
from vulcania.activities.campaign.encounters import Lineup, at_rank, danger_of, lineup, party_rank, party_wounds
from vulcania.activities.campaign.places import city_places
from vulcania.activities.campaign.world import islenations
from vulcania.activities.fights.fight_setup import Join
from vulcania.catalogue.adversaries import Encounter
from vulcania.core.bounds import Between
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Rank
from vulcania.core.stored import Stored, write
from vulcania_web.components.fight.playing import play
from vulcania_web.components.party import fight_under_way, fighters
from vulcania_web.components.story.library import person_of, scene_at
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator import awards
from vulcania_web.pages.narrator.encounter import start


@dataclass(frozen=True, kw_only=True)
class Foe(Stored):
    """Adversaries as a text names them. A person has a `name`, and keeps their block's Rank."""

    block: str
    count: Annotated[int, Between(1, 200)] = 1
    rank: Literal[Rank, ""] = ""
    name: str = ""


def _lineup(app: App, foes: tuple[Foe, ...]) -> Lineup:
    rank, found = party_rank(fighters(app)), Lineup([], [])
    for foe in foes:
        if not (block := app.catalogue.adversaries.get(foe.block)):
            found.missing.append(foe.name or foe.block)
        elif foe.name:
            found.groups.append((replace(block, name=foe.name), 1))
        else:
            found.groups.append((at_rank(block, foe.rank or rank, app.catalogue), foe.count))
    return found


def _title(against: Lineup) -> str:
    """Players see a fight's name, and a scene's own could give something away."""
    return ", ".join(block.name for block, _ in against.groups)[:80]


@dialog
def band(app: App, foes: tuple[Foe, ...], scene: str) -> Markup:
    sheets, against = fighters(app), _lineup(app, foes)
    return render(
        "pages/narrator/adventures/band.html",
        lineup=against,
        at={"foes": [*map(write, foes)], "scene": scene},
        party_wounds=party_wounds(sheets),
        danger=danger_of(against.wounds, party_wounds(sheets)),
        under_way=fight_under_way(app, sheets),
    )


@action
def fight(app: App, foes: tuple[Foe, ...], scene: str) -> None:
    against = _lineup(app, foes)
    if against.missing and not app.waived:
        raise Refusal(f"The stat block of {against.missing[0]} is missing, so they would be left out.", waivable=True)
    start(app, Encounter(id="", name=_title(against)), against.one_by_one, scene)


@action
def join(app: App, foes: tuple[Foe, ...], fight: str) -> None:
    arriving = _lineup(app, foes).one_by_one
    app.go(address("fight", fight))
    play(app, fight, Join(blocks=tuple(arriving)))
    app.say(f"{len(arriving)} more in the fight.", undo=True)


@action
def weigh(app: App, foes: tuple[Foe, ...], scene: str) -> None:
    """Save them as an encounter, which can be changed and simulated."""
    against = _lineup(app, foes)
    blocks, found = app.catalogue.adversaries, scene_at(app, scene)
    names = {blocks[each.id].family: each.name for each, _ in against.groups if each != blocks[each.id]}
    encounter = Encounter(id=new_id(), name=_title(against), groups=against.as_groups, names=names)
    app.store.put(replace(encounter, rank=party_rank(fighters(app)), map=found[1].map if found else ""))
    app.go(address("narrator", "encounters", encounter.id))


@dialog
def money(app: App, amount: int) -> Markup:
    return render("pages/narrator/adventures/money.html", amount=amount)


@action
def settle(app: App, amount: int, paying: bool) -> None:
    app.close()
    awards.ask(app, fare=amount) if paying else awards.ask(app, money=amount)


@action
def show(app: App, kind: str, id: str, name: str, scene: str) -> None:
    if kind == "map":
        app.go(address("narrator", "maps", id))
    elif kind == "encounter":
        app.open(saved, id=id, scene=scene)
    elif kind == "person":
        app.open(person, id=id, scene=scene)
    else:
        app.open({"trap": trap, "place": place, "world": world}[kind], name=name)


def saved(app: App, id: str, scene: str) -> Markup:
    encounter = app.store.need(Encounter, id)
    against = lineup(encounter, app.catalogue, party_rank(fighters(app)))
    return render("pages/narrator/adventures/saved.html", encounter=encounter, lineup=against, scene=scene)


def person(app: App, id: str, scene: str) -> Markup:
    found = person_of(app, id)
    block = app.catalogue.adversaries.get(found.block)
    return render("pages/narrator/adventures/person.html", person=found, block=block, scene=scene)


def trap(app: App, name: str) -> Markup:
    found = next(each for each in traps() if each.name == name)
    return render(
        "pages/narrator/adventures/trap.html", trap=found, in_words=partial(in_words, catalogue=app.catalogue)
    )


def place(app: App, name: str) -> Markup:
    found = next(each for each in city_places() if each.name == name)
    return render("pages/narrator/adventures/place.html", place=found, nation=None)


def world(app: App, name: str) -> Markup:
    for nation in islenations().values():
        if found := nation if nation.name == name else next((e for e in nation.places if e.name == name), None):
            return render("pages/narrator/adventures/place.html", place=found, nation=nation)
    raise Refusal("There is no such place.")

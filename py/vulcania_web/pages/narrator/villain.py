"""#/narrator/villains/ID: making a stat block at the desk. It is homebrew like any other."""

from dataclasses import dataclass, replace
from secrets import SystemRandom
from typing import Literal

from markupsafe import Markup

from vulcania.activities.campaign import villains
from vulcania.activities.campaign.encounters import party_rank, with_more
from vulcania.activities.campaign.people import Person, redrawn
from vulcania.activities.campaign.villains import NUMBERS, Role
from vulcania.catalogue.adversaries import Adversary, Encounter
from vulcania.catalogue.editing import entry_in, with_entry, without_entry
from vulcania.catalogue.effects import Feature
from vulcania.catalogue.pack import Pack
from vulcania.core.names import by_name, fold, new_id
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS, Rank
from vulcania_web.components.party import fighters
from vulcania_web.components.story.index import linked_scene
from vulcania_web.components.story.library import cast, person_of, replace_person, scene_address, scene_at
from vulcania_web.framework.actions import FieldRefusal, action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.campaign import typed

PACK_NAME = "My adversaries"
MOST_OFFERED = 30
CHOICES = {
    "ranks": [(each, each.title()) for each in RANKS[:-1]],
    "roles": [(each, each.title()) for each in ("add", "antagonist", "villain")],
}
Part = Literal["attacks", "abilities", "features"]


@dataclass(frozen=True)
class Making:
    """The block that is being made, where to return when it is done, and the search among parts to borrow."""

    id: str = ""
    back: str = ""
    words: str = ""


def _holder(app: App, id: str) -> Pack:
    for pack in reversed(app.store.all(Pack)):
        if pack.on and entry_in(pack, "adversaries", id):
            return pack
    raise Refusal("That stat block is not in any pack that is switched on.")


def _block(app: App, id: str) -> Adversary:
    block: Adversary = entry_in(_holder(app, id), "adversaries", id)
    return block


def _keep(app: App, block: Adversary) -> None:
    app.store.put(with_entry(_holder(app, block.id), "adversaries", block))


def page(app: App, id: str) -> Markup:
    block, making = _block(app, id), app.view(Making)
    return render(
        "pages/narrator/villain.html",
        app=app,
        block=block,
        pack=_holder(app, id),
        numbers=NUMBERS,
        suggested=villains.suggested_for(block),
        offer=villains.with_suggested(block) != block,
        peers=len(villains.peers(block.rank or "newbie", block.role or "antagonist")),
        abilities=[*filter(None, map(app.catalogue.abilities.get, block.abilities))],
        back=(making.id == id and making.back) or address("narrator", "bestiary", id),
        **CHOICES,
    )


@dialog
def ask(app: App, person: str = "", scene: str = "", encounter: str = "") -> Markup:
    """Ask for a new block's name, Rank and Role. It goes to the person, the scene or the encounter that is given."""
    return render(
        "pages/narrator/new_villain.html",
        app=app,
        name=person_of(app, person).name if person else "",
        rank=min(party_rank(fighters(app)), RANKS[-2], key=RANKS.index),
        at={"person": person, "scene": scene, "encounter": encounter},
        **CHOICES,
    )


@action
def create(app: App, called: str, rank: Rank, role: Role, person: str, scene: str, encounter: str) -> None:
    name = called.strip() or redrawn(Person(name=""), "name", SystemRandom(), {e.name for e in cast(app)}).name
    block = villains.with_attack(villains.new_block(name, rank, role), *villains.first_attack(rank, role))
    packs = (each for each in app.store.all(Pack) if each.on and each.name == PACK_NAME)
    app.store.put(with_entry(next(packs, Pack(id=new_id(), name=PACK_NAME)), "adversaries", block))
    back = app.route if person or encounter else ""
    if person:
        replace_person(app, person_of(app, person), replace(person_of(app, person), block=block.id))
    if encounter:
        app.store.put(with_more(app.store.need(Encounter, encounter), block.id, 1))
    if found := scene_at(app, scene):
        adventure, written = found
        if role != "add":
            namesake = next((each for each in cast(app) if fold(each.name) == fold(name)), None)
            if namesake:
                replace_person(app, namesake, replace(namesake, block=block.id))
            else:
                app.store.put(Person(name=name, block=block.id))
        if name.casefold() not in written.text.casefold():
            written = replace(written, text=f"{written.text.rstrip()}\n\nFight: {name}".lstrip())
        app.store.put(adventure.with_scene(written.id, linked_scene(app, written)))
        back = scene_address(adventure, written.id, "write")
    app.set_view(Making(block.id, back))
    app.go(address("narrator", "villains", block.id))


@action
def rename(app: App, id: str, name: str) -> None:
    _keep(app, replace(_block(app, id), name=typed("name", name)))


@action
def rerank(app: App, id: str, rank: Rank) -> None:
    _keep(app, replace(_block(app, id), rank=rank))


@action
def recast(app: App, id: str, role: Role) -> None:
    _keep(app, replace(_block(app, id), role=role))


@action
def take_suggested(app: App, id: str) -> None:
    _keep(app, villains.with_suggested(_block(app, id)))
    app.say("These are now the suggested numbers.", undo=True)


def _number(field: str, text: str) -> int:
    number, lowest = whole_number(field, text), int(field == "wounds")
    if not lowest <= number <= 99:
        raise FieldRefusal(field, f"Type {lowest} to 99.")
    return number


@action
def set_number(app: App, id: str, **typed: str) -> None:
    """The one field that was changed is named for its number, or for its attack."""
    block = _block(app, id)
    for field, text in typed.items():
        number = _number(field, text)
        attacks = (replace(each, difficulty=number) if f"attack-{each.id}" == field else each for each in block.attacks)
        _keep(app, replace(block, attacks=tuple(attacks), **({field: number} if field in NUMBERS else {})))  # type: ignore[arg-type]


def _lenders(app: App, block: Adversary) -> list[Adversary]:
    """People before creatures, and the nearest in Rank first, so a name is lent by the block most like this one."""
    rank = RANKS.index(block.rank or "newbie")
    others = (each for each in app.catalogue.adversaries if each.id != block.id)
    return sorted(others, key=lambda each: (each.type != block.type, abs(RANKS.index(each.rank or "newbie") - rank)))


def _features(lender: Adversary) -> tuple[Feature, ...]:
    """Those of a block that fights beside its animals may need them."""
    return () if lender.companions else lender.features


@dialog
def borrowing(app: App, id: str, part: Part) -> Markup:
    block, words = _block(app, id), app.view(Making).words
    offered: dict[str, tuple[Part, object, Adversary | None]] = {}
    if part == "abilities":
        offered = {each.name: (part, each, None) for each in app.catalogue.abilities if each.id not in block.abilities}
    had = {each.name for each in (block.attacks if part == "attacks" else block.features)}
    for lender in _lenders(app, block) if part != "abilities" else ():
        for each in lender.attacks if part == "attacks" else _features(lender):
            if each.name not in had and (not words or fold(words) in fold(f"{each.name} {lender.name}")):
                offered.setdefault(each.name, (part, each, lender))
    rows = [row for name, row in offered.items() if row[2] or fold(words) in fold(name)]
    values = {"id": id, "part": part, "words": words, "rows": rows[:MOST_OFFERED], "more": len(rows) > MOST_OFFERED}
    return render("pages/narrator/borrowing.html", app=app, **values)


@action
def look(app: App, words: str) -> None:
    app.set_view(replace(app.view(Making), words=words))


@action
def borrow(app: App, id: str, part: Part, which: str, lender: str = "") -> None:
    """An attack brings along any damage bar that was entered for it."""
    block = _block(app, id)
    if part == "abilities":
        block = replace(block, abilities=(*block.abilities, which))
    elif part == "features":
        lent = (each for each in app.catalogue.adversaries[lender].features if each.id == which)
        block = replace(block, features=(*block.features, *lent))
    else:
        source = app.catalogue.adversaries[lender]
        block = villains.with_attack(block, source, next(each for each in source.attacks if each.id == which))
        if bar := app.catalogue.bars.get(f"{lender}/{which}"):
            own = replace(bar, id=f"{id}/{block.attacks[-1].id}", page=None)
            app.store.put(with_entry(_holder(app, id), "bars", own))
    _keep(app, block)
    look(app, "")
    app.close()


@action
def give_back(app: App, id: str, part: Part, which: str) -> None:
    block = _block(app, id)
    if part == "attacks":
        pack = _holder(app, id)
        app.store.put(replace(pack, entries=without_entry(pack.entries, "bars", f"{id}/{which}")))
        _keep(app, villains.without_attack(block, which))
    elif part == "abilities":
        _keep(app, replace(block, abilities=tuple(each for each in block.abilities if each != which)))
    else:
        _keep(app, replace(block, features=tuple(each for each in block.features if each.id != which)))


@dialog
def enlisting(app: App, id: str) -> Markup:
    encounters = by_name(app.store.all(Encounter))
    return render("pages/narrator/enlisting.html", id=id, encounters=encounters)


@action
def enlist(app: App, id: str, encounter: str) -> None:
    app.store.put(with_more(app.store.need(Encounter, encounter), id, 1))
    app.go(address("narrator", "encounters", encounter))

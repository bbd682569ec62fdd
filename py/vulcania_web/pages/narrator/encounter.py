"""#/narrator/encounters/ID: one encounter, to change, weigh against the party and launch."""

from collections.abc import Sequence
from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.encounters import (
    danger_of,
    lineup,
    party_rank,
    party_wounds,
    rank_gap,
    ranked,
    with_more,
)
from vulcania.activities.campaign.party import toggled
from vulcania.catalogue.adversaries import Adversary, Encounter
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS, Rank
from vulcania_web.components.launch import launch
from vulcania_web.components.map.choosing import map_by_id
from vulcania_web.components.party import fight_under_way, fighters, keep, missing_from, party_of, required_fighters
from vulcania_web.components.story.library import scene_at
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.bestiary import sifted
from vulcania_web.pages.narrator.campaign import typed
from vulcania_web.pages.narrator.saved_encounters import editable, encounter_of
from vulcania_web.pages.narrator.simulation.run import panel


def page(app: App, id: str) -> Markup:
    encounter, party = encounter_of(app, id), party_of(app)
    fighting = encounter.characters or party.members
    sheets = fighters(app, fighting)
    rank = party_rank(sheets)
    against = lineup(encounter, app.catalogue, rank)
    return render(
        "pages/narrator/encounter.html",
        app=app,
        encounter=encounter,
        own=app.store.get(Encounter, id) is not None,
        lineup=against,
        map=map_by_id(app, encounter.map),
        simulation=panel(app, encounter, against, sheets),
        sheets=sheets,
        candidates=fighters(app, (*party.members, *fighting)),
        absent=missing_from(app, fighting),
        under_way=fight_under_way(app, sheets),
        rank=rank,
        ranks=[(each, each.title()) for each in RANKS[:-1]],
        outranking=[block.name for block, _ in against.groups if rank_gap(block, rank) > 0],
        party_wounds=party_wounds(sheets),
        danger=danger_of(against.wounds, party_wounds(sheets)),
    )


@action
def fight(app: App, id: str, scene: str = "") -> None:
    encounter = encounter_of(app, id)
    rank = party_rank(required_fighters(app, encounter.characters))
    start(app, encounter, lineup(encounter, app.catalogue, rank).one_by_one, scene)


def start(app: App, encounter: Encounter, blocks: Sequence[Adversary], scene: str) -> None:
    """Start a fight. `scene` is the key of the adventure's scene that it belongs to, whose map it may take."""
    sheets = required_fighters(app, encounter.characters)
    if (earlier := fight_under_way(app, sheets)) and not app.waived:
        raise Refusal(f"“{earlier.name}” is still under way. End it first, so its Wounds carry over.", waivable=True)
    ids, found = [sheet.character.id for sheet in sheets], scene_at(app, scene)
    ground = encounter.map or (found[1].map if found else "")
    launch(app, encounter.name, ids, blocks, encounter=encounter.copy_of or encounter.id, map=ground, scene=scene)
    keep(app, party_of(app))


@action
def add(app: App, id: str, adversary: str, more: int = 1) -> None:
    app.store.put(with_more(editable(app, id), adversary, more))


@action
def drop_missing(app: App, id: str, missing: str) -> None:
    encounter = editable(app, id)
    groups = tuple(group for group in encounter.groups if group.adversary != missing)
    app.store.put(replace(encounter, groups=groups))


@action
def rerank(app: App, id: str, rank: Rank) -> None:
    app.store.put(ranked(editable(app, id), app.catalogue, rank))


@action
def enlist(app: App, id: str, character: str) -> None:
    """Put a character in the encounter, or take them out.

    With the whole party in it, the encounter names nobody, and so suits any party.
    """
    encounter, members = editable(app, id), party_of(app).members
    fighting = toggled(encounter.characters or members, character)
    if not fighting and not missing_from(app, (character,)):
        raise Refusal("Someone has to fight it.")
    app.store.put(replace(encounter, characters=() if set(fighting) == set(members) else fighting))


@action
def set_map(app: App, id: str, map: str) -> None:
    app.dialogs = []
    app.store.put(replace(editable(app, id), map=map))


@action
def rename(app: App, id: str, name: str) -> None:
    app.store.put(replace(editable(app, id), name=typed("name", name)))


@dialog
def naming(app: App, id: str, adversary: str) -> Markup:
    block = app.catalogue.adversaries[adversary]
    name = encounter_of(app, id).names.get(block.family, "")
    return render("pages/narrator/naming.html", app=app, id=id, block=block, name=name)


@action
def keep_name(app: App, id: str, adversary: str, called: str) -> None:
    """Rename an adversary in this encounter. With no name it takes its block's again."""
    encounter = editable(app, id)
    names = {**encounter.names, app.catalogue.adversaries[adversary].family: called.strip()[:80]}
    app.store.put(replace(encounter, names={family: name for family, name in names.items() if name}))
    app.close()


@action
def describe(app: App, id: str, summary: str) -> None:
    app.store.put(replace(editable(app, id), summary=summary))


@action
def delete(app: App, id: str) -> None:
    encounter = app.store.need(Encounter, id)
    app.store.delete(encounter)
    app.go(address("narrator", "encounters"))
    app.say(f"Deleted {encounter.name}.", undo=True)


@action
def add_adversaries(app: App, id: str) -> None:
    encounter = editable(app, id)
    app.store.put(encounter)
    app.open(picker, id=encounter.id)


def picker(app: App, id: str) -> Markup:
    """List adversaries to add. The blocks nearest the encounter's Rank come first."""
    encounter = encounter_of(app, id)
    rank = encounter.rank or "newbie"
    values = sifted(app, lambda block: abs(rank_gap(block, rank)) if block.rank else len(RANKS))
    return render(
        "pages/narrator/picker.html",
        encounter=encounter,
        counts={group.adversary: group.count for group in encounter.groups},
        wounds=lineup(encounter, app.catalogue, rank).wounds,
        party_wounds=party_wounds(fighters(app, encounter.characters)),
        **values,
    )

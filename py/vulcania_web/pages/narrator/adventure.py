"""#/narrator/adventure: the run sheet of the party's adventure, open at the scene that they have reached."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.campaign.adventure import THE_BOOKS, Adventure
from vulcania.activities.campaign.cues import cues_in, handouts_of
from vulcania.activities.campaign.encounters import lineup, party_rank
from vulcania.activities.campaign.party import toggled
from vulcania.catalogue.adversaries import Encounter
from vulcania_web.components.map.choosing import map_by_id
from vulcania_web.components.party import fight_under_way, fighters, keep, party_of
from vulcania_web.components.story.index import missing_from, names_for
from vulcania_web.components.story.library import adventure_of, being_played, person_of, scene_address, up_next
from vulcania_web.components.story.prose import prose
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.adventures import plan

MOST_LISTED = 24
"""With more scenes than this, the list beside the sheet opens only the present act."""


def page(app: App, scene: str = "", id: str = "") -> Markup:
    """Without an `id` it is the party's adventure, or the book's if only that has such a scene."""
    adventure = adventure_of(app, id) if id else being_played(app) if scene else up_next(app)
    if scene and not id and scene not in adventure.scenes:
        adventure = adventure_of(app, THE_BOOKS)
    if not (scene or adventure.scenes):
        return plan.page(app, adventure.id)
    played, sheets = adventure.played(party_of(app).scenes_played), fighters(app)
    shown = adventure.scene(scene) if scene else adventure.scene_reached(played)
    names, key = names_for(app, shown.links), adventure.key_of(shown.id)
    named = (cue.known for _, cue in cues_in(shown.texts, names) if cue.known and cue.known.kind == "person")
    return render(
        "pages/narrator/adventure.html",
        app=app,
        adventure=adventure,
        own=app.store.get(Adventure, adventure.id) is not None,
        scene=shown,
        key=key,
        act=adventure.place_of(shown.id)[0],
        lists_all=len(adventure.scenes) <= MOST_LISTED,
        played=played,
        prose=partial(prose, names=names, scene=key, fights=not shown.beats),
        people=[person_of(app, known.id) for known in dict.fromkeys(named)],
        handouts=handouts_of(shown),
        map=map_by_id(app, shown.map),
        missing=missing_from(app, shown),
        under_way=fight_under_way(app, sheets),
        crew=[sheet.character.id for sheet in sheets],
        changed=lambda fight: app.store.get(Encounter, fight.id) or fight,
        lined_up=partial(lineup, catalogue=app.catalogue, rank=party_rank(sheets)),
    )


@action
def turn_to(app: App, scene: str, id: str = THE_BOOKS) -> None:
    books = id == THE_BOOKS == being_played(app).id
    app.go(address("narrator", "adventure", scene) if books else scene_address(adventure_of(app, id), scene))


@action
def mark(app: App, scene: str, id: str) -> None:
    """Mark a scene as played and go on to the next, or take the mark off."""
    adventure, party = adventure_of(app, id), party_of(app)
    name, key = adventure.scene(scene).name, adventure.key_of(scene)
    party = replace(party, scenes_played=toggled(party.scenes_played, key), adventure=adventure.key)
    done = key in party.scenes_played
    news = f"Played scene {scene}: {name}." if id == THE_BOOKS else f"Played a scene of {adventure.name}: {name}."
    keep(app, party.noting(news, "scene") if done else party)
    turn_to(app, adventure.scene_reached([scene]).id if done else scene, id)

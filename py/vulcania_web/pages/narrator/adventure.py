"""#/narrator/adventure: the run sheet of The Usual Suspects, open at the scene that the party has reached."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.campaign.adventure import acts, scene_reached, scenes
from vulcania.activities.campaign.encounters import lineup, party_rank
from vulcania.activities.campaign.party import toggled
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import fight_under_way, fighters, keep, party_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App, scene: str = "") -> Markup:
    if scene and scene not in scenes():
        raise Refusal("The adventure has no such scene.")
    party, sheets = party_of(app), fighters(app)
    return render(
        "pages/narrator/adventure.html",
        app=app,
        acts=acts(),
        scene=scenes()[scene] if scene else scene_reached(party.scenes_played),
        played=party.scenes_played,
        under_way=fight_under_way(app, sheets),
        crew=[sheet.character.id for sheet in sheets],
        lined_up=partial(lineup, catalogue=app.catalogue, rank=party_rank(sheets)),
    )


@action
def turn_to(app: App, scene: str) -> None:
    app.go(address("narrator", "adventure", scene))


@action
def mark(app: App, id: str) -> None:
    """Mark a scene as played and go on to the next, or take the mark off."""
    party = party_of(app)
    party = replace(party, scenes_played=toggled(party.scenes_played, id))
    done = id in party.scenes_played
    keep(app, party.noting(f"Played scene {id}: {scenes()[id].name}.") if done else party)
    turn_to(app, scene_reached([id]).id if done else id)

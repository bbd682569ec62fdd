"""#/narrator/adventure: the run sheet of The Usual Suspects, open at the scene that the party has reached."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.narrator.adventure import acts, scene_reached, scenes
from vulcania.narrator.encounters import lineup, party_rank
from vulcania.party import toggled
from vulcania.refusal import Refusal
from vulcania_web.actions import action
from vulcania_web.app import App
from vulcania_web.narrator.current import fight_under_way, keep, party_of, sheets_of
from vulcania_web.routes import address
from vulcania_web.templates import render


def page(app: App, scene: str = "") -> Markup:
    if scene and scene not in scenes():
        raise Refusal("The adventure has no such scene.")
    party, sheets = party_of(app), sheets_of(app)
    return render(
        "narrator/adventure.html",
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

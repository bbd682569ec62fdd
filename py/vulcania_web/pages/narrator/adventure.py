"""#/narrator/adventure: the run sheet of The Usual Suspects, open at the scene that the party has reached."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.campaign.adventure import acts, scene_reached, scenes
from vulcania.activities.campaign.encounters import lineup, party_rank
from vulcania.activities.campaign.party import toggled
from vulcania.activities.fights.fight_setup import joined
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_web.components.fight.playing import save
from vulcania_web.components.party import fight_under_way, fighters, keep, party_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.fight import fight_setup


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
def reinforce(app: App, id: str, groups: tuple[Group, ...]) -> None:
    """They join the fight at the party's Rank. Where the book has no block for them, the Narrator picks one."""
    app.go(address("fight", id))
    if not groups:
        fight_setup.reinforce(app, id)
        return
    fight = app.store.need(Fight, id)
    rank = party_rank([Sheet(each.joined, app.catalogue) for each in fight.combatants if each.joined])
    arriving = lineup(Encounter(id="", name="", groups=groups), app.catalogue, rank).one_by_one
    save(app, joined(fight, app.catalogue, blocks=arriving))
    app.dialogs = []
    app.say(f"{len(arriving)} join the fight, and act last.", undo=True)


@action
def mark(app: App, id: str) -> None:
    """Mark a scene as played and go on to the next, or take the mark off."""
    party = party_of(app)
    party = replace(party, scenes_played=toggled(party.scenes_played, id))
    done = id in party.scenes_played
    keep(app, party.noting(f"Played scene {id}: {scenes()[id].name}.") if done else party)
    turn_to(app, scene_reached([id]).id if done else id)

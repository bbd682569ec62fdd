"""Finding an encounter by its id, and copying a ready-made one before it is changed."""

from dataclasses import replace

from vulcania.activities.campaign.adventure import Adventure, fights
from vulcania.activities.campaign.encounters import (
    party_rank,
    ranked,
)
from vulcania.catalogue.adversaries import Encounter
from vulcania.core.names import new_id
from vulcania_web.components.party import fighters, of_this_party
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address


def _in_own_adventure(app: App, id: str) -> Encounter | None:
    return next(filter(None, (each.fights.get(id) for each in app.store.all(Adventure))), None)


def encounter_of(app: App, id: str) -> Encounter:
    """Find an encounter: the Narrator's own, or one of the catalogue's or an adventure's."""
    found = app.store.get(Encounter, id) or app.catalogue.encounters.get(id) or fights().get(id)
    found = found or _in_own_adventure(app, id) or app.store.need(Encounter, id)
    return replace(found, characters=of_this_party(app, found.characters)) if found.characters else found


def editable(app: App, id: str) -> Encounter:
    """The encounter, ready to change.

    Changing a ready-made encounter makes a copy of it, and goes there. Its blocks are fixed as they were shown.
    One in the Narrator's own adventure keeps its id, so that the run sheet shows the change.
    """
    encounter = encounter_of(app, id)
    if not encounter.rank:
        encounter = ranked(encounter, app.catalogue, party_rank(fighters(app, encounter.characters)))
    if not (app.store.get(Encounter, id) or _in_own_adventure(app, id)):
        encounter = replace(encounter, id=new_id(), page=None, copy_of=encounter.id)
        app.go(address("narrator", "encounters", encounter.id))
        app.say("This is now your own copy, saved under Encounters.")
    return encounter

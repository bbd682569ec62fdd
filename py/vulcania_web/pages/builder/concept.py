"""Starting from a concept, and going back to what it suggests."""

from dataclasses import replace

from vulcania.character.creation import concepts
from vulcania.character.creation.draft import Draft, Part
from vulcania.core.refusal import Refusal
from vulcania_web.components.building.work import NEW, Work
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App


def preload() -> None:
    concepts.concepts()


@action
def begin(app: App, concept: str) -> None:
    work, chosen = Work(app, NEW), concepts.concepts().get(concept)
    if chosen is None:
        raise Refusal("There is no such concept.")
    if chosen is not work.concept:
        app.store.put(concepts.begun(work.draft, chosen, work.catalogue))
        if work.character.origin:
            app.say(f"Started again from the {chosen.name}.", undo=True)
    app.go(work.address("origin"))


@action
def from_scratch(app: App) -> None:
    """Go on with no concept. What one suggested is dropped, and a draft that never had one is kept."""
    work = Work(app, NEW)
    if work.concept:
        app.store.put(Draft(id=NEW))
        app.say("Started from scratch.", undo=True)
    app.go(work.address("origin"))


@action
def suggest_again(app: App, part: Part) -> None:
    work = Work(app, NEW)
    draft = replace(work.draft, own=tuple(each for each in work.draft.own if each != part))
    app.store.put(concepts.suggested(draft, work.catalogue))

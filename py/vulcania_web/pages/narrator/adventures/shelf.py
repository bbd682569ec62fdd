"""#/narrator/adventures: the Narrator's own adventures and the book's."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Act, Adventure, AdventureScene, usual_suspects
from vulcania.activities.campaign.outline import extended, from_notes
from vulcania.core.names import by_name, unused
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import party_of
from vulcania_web.components.story.index import linked
from vulcania_web.components.story.library import adventure_of, scene_address, up_next
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App) -> Markup:
    own = by_name(app.store.all(Adventure))
    return render(
        "pages/narrator/adventures/shelf.html",
        adventures={each.id: each for each in (*own, adventure_of(app, usual_suspects().id))}.values(),
        playing=up_next(app).id,
        played=party_of(app).scenes_played,
    )


def _untitled(app: App) -> str:
    return unused("My adventure", app.store.names(Adventure).values())


@dialog
def ask(app: App) -> Markup:
    return render("pages/narrator/adventures/new.html", app=app, untitled=_untitled(app))


@action
def begin(app: App, title: str) -> None:
    scene = AdventureScene(name="Scene 1")
    adventure = Adventure(name=title.strip() or _untitled(app), acts=(Act(scenes=(scene,)),))
    app.store.put(adventure)
    app.go(scene_address(adventure, scene.id, "write"))


@action
def copy(app: App, id: str) -> None:
    adventure = adventure_of(app, id).copied()
    app.store.put(adventure)
    app.go(address("narrator", "adventures", adventure.id))
    app.say("This copy is yours to change.", undo=True)


@dialog
def paste(app: App, id: str = "") -> Markup:
    return render("pages/narrator/adventures/paste.html", app=app, id=id)


@action
def take_notes(app: App, id: str, notes: str) -> None:
    """Make an adventure of pasted notes, or add them to the one with this id."""
    if not notes.strip():
        raise FieldRefusal("notes", "Paste your notes here first.")
    try:
        pasted = from_notes(notes)
    except Refusal as refusal:
        raise FieldRefusal("notes", str(refusal)) from refusal
    if id:
        adventure = extended(app.store.need(Adventure, id), pasted)
    else:
        adventure = replace(pasted, name=pasted.name or _untitled(app))
    app.store.put(linked(app, adventure))
    app.go(address("narrator", "adventures", adventure.id))
    app.say(f"Made {len(pasted.scenes)} scene{'s' * (len(pasted.scenes) != 1)} of your notes.", undo=True)

"""#/narrator/adventures/ID: an adventure's acts and scenes, its Events Chart (p. 204) and its people."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Act, Adventure, AdventureScene, Event
from vulcania.activities.campaign.cues import passages
from vulcania.core.names import by_name
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import keep, party_of
from vulcania_web.components.sharing import offer
from vulcania_web.components.story.index import linked, names_for, with_own_links
from vulcania_web.components.story.library import adventure_of, cast, scene_address
from vulcania_web.components.story.prose import prose
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.campaign import typed

LAST_DAY = 9_999


def _opening(scene: AdventureScene) -> str:
    return next((each.text.replace("*", "").lstrip("# ") for each in passages(scene.text[:140])), "")


def _named(adventure: Adventure) -> set[str]:
    return {link.to for links in (adventure.links, *(s.links for s in adventure.scenes.values())) for link in links}


def page(app: App, id: str) -> Markup:
    adventure = adventure_of(app, id)
    named = _named(adventure)
    return render(
        "pages/narrator/adventures/plan.html",
        app=app,
        adventure=adventure,
        own=app.store.get(Adventure, id) is not None,
        played=adventure.played(party_of(app).scenes_played),
        people=by_name(each for each in cast(app) if each.id in named),
        prose=partial(prose, names=names_for(app, adventure.links)),
        opening=_opening,
    )


@action
def play(app: App, id: str) -> None:
    """Make it the party's adventure, and open the scene that they have reached."""
    keep(app, replace(party_of(app), adventure=adventure_of(app, id).key or id))
    app.go(address("narrator", "adventure"))


@action
def share(app: App, id: str) -> None:
    """Offer the adventure as one file. Its links, and records for the campaign's people, make that take all along."""
    adventure = linked(app, app.store.need(Adventure, id))
    app.store.put(adventure)
    named = _named(adventure)
    for person in party_of(app).people:
        if person.id in named:
            app.store.put(person)
    app.open(offer.menu, kind="adventure", id=id)


@dialog
def details(app: App, id: str) -> Markup:
    return render("pages/narrator/adventures/details.html", app=app, adventure=app.store.need(Adventure, id))


@action
def keep_details(app: App, id: str, title: str, text: str) -> None:
    app.store.put(with_own_links(app, replace(app.store.need(Adventure, id), name=typed("title", title), text=text)))
    app.close()


@action
def delete(app: App, id: str) -> None:
    adventure = app.store.need(Adventure, id)
    app.store.delete(adventure)
    app.go(address("narrator", "adventures"))
    app.say(f"Deleted {adventure.name}. Its people and maps are still here.", undo=True)


def _act(adventure: Adventure, place: int) -> Act:
    if not 0 <= place < len(adventure.acts):
        raise Refusal("That act is no longer there.")
    return adventure.acts[place]


@action
def add_act(app: App, id: str) -> None:
    adventure = app.store.need(Adventure, id)
    app.store.put(replace(adventure, acts=(*adventure.acts, Act())))


@action
def name_act(app: App, id: str, place: int, **typed: str) -> None:
    """Rename an act. The one field that was changed holds its name."""
    adventure = app.store.need(Adventure, id)
    app.store.put(adventure.with_act(place, replace(_act(adventure, place), name="".join(typed.values()).strip())))


@action
def drop_act(app: App, id: str, place: int) -> None:
    adventure = app.store.need(Adventure, id)
    if _act(adventure, place).scenes:
        raise Refusal("Move or delete its scenes first.")
    app.store.put(adventure.with_act(place))


@action
def add_scene(app: App, id: str, place: int = 0, after: str = "") -> None:
    """Add a scene after another, or else at the end of an act, and open it for writing."""
    adventure = app.store.need(Adventure, id)
    scene = AdventureScene(name=f"Scene {len(adventure.scenes) + 1}")
    if after:
        app.store.put(adventure.with_scene(after, adventure.scene(after), scene))
    else:
        act = _act(adventure, place)
        app.store.put(adventure.with_act(place, replace(act, scenes=(*act.scenes, scene))))
    app.go(scene_address(adventure, scene.id, "write"))


@action
def move(app: App, id: str, scene: str, later: bool) -> None:
    app.store.put(app.store.need(Adventure, id).moved(scene, later))


@dialog
def arrange(app: App, id: str) -> Markup:
    return render("pages/narrator/adventures/arrange.html", app=app, adventure=app.store.need(Adventure, id))


@dialog
def event(app: App, id: str, event: str = "") -> Markup:
    events = app.store.need(Adventure, id).events
    blank = Event(id="", day=max((each.day for each in events), default=1), text="")
    found = next((each for each in events if each.id == event), blank)
    return render("pages/narrator/adventures/event.html", app=app, id=id, event=found)


@action
def keep_event(app: App, id: str, event: str, day: int, text: str) -> None:
    if not 0 <= day <= LAST_DAY:
        raise FieldRefusal("day", f"Type 0 to {LAST_DAY:,}.")
    adventure, text = app.store.need(Adventure, id), typed("text", text)
    events = [replace(each, day=day, text=text) if each.id == event else each for each in adventure.events]
    if all(each.id != event for each in events):
        events.append(Event(day=day, text=text))
    app.store.put(with_own_links(app, replace(adventure, events=tuple(events))))
    app.close()


@action
def tick_event(app: App, id: str, event: str) -> None:
    adventure = app.store.need(Adventure, id)
    events = (replace(each, happened=not each.happened) if each.id == event else each for each in adventure.events)
    app.store.put(replace(adventure, events=tuple(events)))


@action
def drop_event(app: App, id: str, event: str) -> None:
    adventure = app.store.need(Adventure, id)
    events = tuple(each for each in adventure.events if each.id != event)
    app.store.put(with_own_links(app, replace(adventure, events=events)))
    app.close()
    app.say("Event removed.", undo=True)

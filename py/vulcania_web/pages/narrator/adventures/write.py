"""#/narrator/adventures/ID/SCENE/write: writing a scene. Every keystroke is saved."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Adventure, AdventureScene, Handout
from vulcania.activities.campaign.cues import handouts_of
from vulcania.activities.campaign.names import Suggestion, caret_after
from vulcania.activities.campaign.places import city_places
from vulcania_web.components.map.choosing import map_by_id, need_map
from vulcania_web.components.story.index import linked_scene, links_in, names_for
from vulcania_web.components.story.library import scene_address, scene_at, within_limit
from vulcania_web.components.story.prose import prose
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.people import make_up
from vulcania_web.pages.narrator.villain import ask as ask_for_villain


@dataclass(frozen=True)
class Typing:
    """Ways to finish the word that was last typed in this scene."""

    scene: str = ""
    suggestions: tuple[Suggestion, ...] = ()


def page(app: App, id: str, scene: str) -> Markup:
    adventure, typing = app.store.need(Adventure, id), app.view(Typing)
    written = adventure.scene(scene)
    return render(
        "pages/narrator/adventures/write.html",
        app=app,
        adventure=adventure,
        scene=written,
        suggestions=typing.suggestions if typing.scene == scene else (),
        preview=app.wide and prose(written.text, names_for(app, written.links), adventure.key_of(scene)),
        handouts=handouts_of(written),
        map=map_by_id(app, written.map),
    )


def scene_of(app: App, id: str, scene: str) -> AdventureScene:
    return app.store.need(Adventure, id).scene(scene)


def change(app: App, id: str, scene: str, **changes: Any) -> None:
    adventure = app.store.need(Adventure, id)
    app.store.put(adventure.with_scene(scene, linked_scene(app, replace(adventure.scene(scene), **changes))))


@action
def write(app: App, id: str, scene: str, text: str) -> None:
    adventure = app.store.need(Adventure, id)
    before = adventure.scene(scene)
    names = names_for(app, before.links)
    links = links_in((within_limit("text", text), *before.texts[1:]), names)
    app.store.put(adventure.with_scene(scene, replace(before, text=text, links=links)))
    app.set_view(Typing(scene, tuple(names.suggested(text[: caret_after(before.text, text)]))))


@action
def rename(app: App, id: str, scene: str, name: str) -> None:
    change(app, id, scene, name=name.strip() or "A scene")


@action
def set_map(app: App, id: str, map: str) -> None:
    """`id` is the scene's key."""
    if found := scene_at(app, id):
        change(app, found[0].id, found[1].id, map=map, map_name=need_map(app, map).name if map else "")
    app.dialogs = []


@action
def delete(app: App, id: str, scene: str) -> None:
    adventure = app.store.need(Adventure, id)
    app.store.put(adventure.with_scene(scene))
    app.go(address("narrator", "adventures", id))
    app.say(f"Deleted {adventure.scene(scene).name}.", undo=True)


def append(app: App, id: str, scene: str, words: str) -> None:
    """Add a paragraph at the end of the scene."""
    change(app, id, scene, text=within_limit("text", f"{scene_of(app, id, scene).text.rstrip()}\n\n{words}".lstrip()))


@action
def add_person(app: App, id: str, scene: str) -> None:
    person = make_up(app)
    append(app, id, scene, f"{person.name}, {person.trade.lower()}. {person.manner}.")
    app.say(f"{person.name} is in the scene.", undo=True)


@action
def add_villain(app: App, id: str, scene: str) -> None:
    app.open(ask_for_villain, scene=app.store.need(Adventure, id).key_of(scene))


@dialog
def places(app: App, id: str, scene: str) -> Markup:
    return render("pages/narrator/adventures/places.html", places=city_places(), id=id, scene=scene)


@action
def add_place(app: App, id: str, scene: str, place: str) -> None:
    found = next(each for each in city_places() if each.id == place)
    append(app, id, scene, f"{found.name}. {found.idea}")
    app.close()


@action
def add_handout(app: App, id: str, scene: str) -> None:
    new = Handout(name="A letter")
    change(app, id, scene, handouts=(*scene_of(app, id, scene).handouts, new))
    app.open(handout_form, id=id, scene=scene, handout=new.id)


@dialog
def handout_form(app: App, id: str, scene: str, handout: str) -> Markup:
    found = next((each for each in scene_of(app, id, scene).handouts if each.id == handout), None)
    return render("pages/narrator/adventures/handout_form.html", app=app, id=id, scene=scene, handout=found)


def _change_handout(app: App, id: str, scene: str, handout: str, **changes: str) -> None:
    handouts = (replace(each, **changes) if each.id == handout else each for each in scene_of(app, id, scene).handouts)
    change(app, id, scene, handouts=tuple(handouts))


@action
def name_handout(app: App, id: str, scene: str, handout: str, title: str) -> None:
    _change_handout(app, id, scene, handout, name=title.strip() or "A handout")


@action
def write_handout(app: App, id: str, scene: str, handout: str, words: str) -> None:
    _change_handout(app, id, scene, handout, text=within_limit("words", words))


@action
def picture_handout(app: App, id: str, scene: str, handout: str, picture: str) -> None:
    _change_handout(app, id, scene, handout, picture=picture)


@action
def drop_handout(app: App, id: str, scene: str, handout: str) -> None:
    change(app, id, scene, handouts=tuple(each for each in scene_of(app, id, scene).handouts if each.id != handout))
    app.close()
    app.say("Handout removed.", undo=True)


@action
def done(app: App, id: str, scene: str) -> None:
    change(app, id, scene)
    app.go(scene_address(app.store.need(Adventure, id), scene))

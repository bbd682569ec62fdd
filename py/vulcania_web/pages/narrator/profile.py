"""#/narrator/people/ID: one person, with their stat block and the scenes that they are in."""

import re
from dataclasses import dataclass, replace
from secrets import SystemRandom
from typing import Literal

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Adventure, AdventureScene
from vulcania.activities.campaign.names import key_of
from vulcania.activities.campaign.people import Detail, Person, redrawn
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.names import alphabetical
from vulcania_web.components.story.index import appearances, linked_scene
from vulcania_web.components.story.library import cast, person_of, replace_person
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.campaign import typed
from vulcania_web.pages.narrator.people import origins


@dataclass(frozen=True)
class Renaming:
    """The name as last typed. It may be only half of one, so no scene is tied to it."""

    id: str = ""
    name: str = ""


def page(app: App, id: str) -> Markup:
    person = person_of(app, id)
    blocks = sorted(app.catalogue.adversaries, key=lambda each: (each.id in BOOK.adversaries, alphabetical(each.name)))
    options = [(each.id, f"{each.name}, {each.rank.title()}" if each.rank else each.name) for each in blocks]
    block = app.catalogue.adversaries.get(person.block)
    scenes = [*appearances(app, person)]
    return render(
        "pages/narrator/profile.html",
        app=app,
        person=person,
        origins=origins(),
        block=block,
        own_block=person.block not in BOOK.adversaries,
        blocks=[("", "None"), *([(person.block, "Missing")] if person.block and not block else []), *options],
        scenes=scenes,
        old_names=[*dict.fromkeys(name for _, scene in scenes for name in _old_names(person, scene))],
    )


@action
def describe(app: App, id: str, field: Literal[Detail, "origin", "notes", "block"], **typed: str) -> None:
    """Set one detail. The one field that was changed holds it."""
    person = person_of(app, id)
    replace_person(app, person, replace(person, **{str(field): "".join(typed.values()).strip()}))


def _tie_scenes(app: App, person: Person) -> None:
    """Link each scene that names a person, while the name is still theirs."""
    for adventure, scene in [*appearances(app, person)]:
        app.store.put(app.store.need(Adventure, adventure.id).with_scene(scene.id, scene))


@action
def rename(app: App, id: str, name: str) -> None:
    """Rename a person. Scenes that have the old name still open them."""
    person = person_of(app, id)
    if app.view(Renaming) != Renaming(id, person.name):
        _tie_scenes(app, person)
    person_now = replace(person, name=typed("name", name))
    replace_person(app, person, person_now)
    app.set_view(Renaming(id, person_now.name))


def _old_names(person: Person, scene: AdventureScene) -> list[str]:
    """What a scene calls a person that is no part of their name any more, the longest first."""
    name = f" {key_of(person.name)} "
    old = (link.name for link in scene.links if link.to == person.id and f" {key_of(link.name)} " not in name)
    return sorted(old, key=len, reverse=True)


@action
def respell(app: App, id: str) -> None:
    """Write a person's present name wherever a scene has an earlier one."""
    person = person_of(app, id)
    for adventure, scene in [*appearances(app, person)]:
        if old := "|".join(map(re.escape, _old_names(person, scene))):
            text, *others = (person.name.join(re.split(rf"(?<!\w)(?:{old})(?!\w)", each)) for each in scene.texts)
            beats = tuple(replace(beat, text=words) for beat, words in zip(scene.beats, others, strict=True))
            written = linked_scene(app, replace(scene, text=text, beats=beats))
            app.store.put(app.store.need(Adventure, adventure.id).with_scene(scene.id, written))
    app.say(f"The scenes now say {person.name}.", undo=True)


@action
def redraw(app: App, id: str, detail: Detail) -> None:
    person = person_of(app, id)
    drawn = redrawn(person, detail, SystemRandom(), {each.name for each in cast(app)})
    _tie_scenes(app, person)
    replace_person(app, person, drawn)
    app.announce(getattr(drawn, detail))


@action
def set_portrait(app: App, id: str, portrait: str) -> None:
    person = person_of(app, id)
    replace_person(app, person, replace(person, portrait=portrait))


@action
def delete(app: App, id: str) -> None:
    person = person_of(app, id)
    _tie_scenes(app, person)
    replace_person(app, person)
    app.go(address("narrator", "people"))
    app.say(f"Deleted {person.name}.", undo=True)

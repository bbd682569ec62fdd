"""Changing a beat: a part of a scene whose Tests and fights are spelled out, as in a copy of the book's adventure."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Beat
from vulcania.core.refusal import Refusal
from vulcania_web.components.story.library import within_limit
from vulcania_web.framework.actions import FieldRefusal, action, dialog, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.adventures.write import change, scene_of
from vulcania_web.pages.narrator.campaign import typed

HIGHEST_DIFFICULTY = 99


def _beat(app: App, id: str, scene: str, place: int) -> Beat:
    beats = scene_of(app, id, scene).beats
    if not 0 <= place < len(beats):
        raise Refusal("That part of the scene is no longer there.")
    return beats[place]


def _put(app: App, id: str, scene: str, place: int, *new: Beat) -> None:
    beats = scene_of(app, id, scene).beats
    change(app, id, scene, beats=(*beats[:place], *new, *beats[place + 1 :]))


@dialog
def form(app: App, id: str, scene: str, place: int) -> Markup:
    at = {"id": id, "scene": scene, "place": place}
    return render("pages/narrator/adventures/beat.html", app=app, beat=_beat(app, id, scene, place), at=at)


def _difficulty(field: str, text: str) -> int | None:
    number = whole_number(field, text) if text.strip() else None
    if not 0 <= (number or 0) <= HIGHEST_DIFFICULTY:
        raise FieldRefusal(field, f"Type 0 to {HIGHEST_DIFFICULTY}.")
    return number


@action
def save(app: App, id: str, scene: str, place: int, title: str, words: str, **fields: str) -> None:
    """`fields` has each Test's name and Difficulty. A Test whose name was cleared goes."""
    beat = _beat(app, id, scene, place)
    tests = (
        replace(test, name=name, difficulty=_difficulty(f"difficulty{n}", fields[f"difficulty{n}"]))
        for n, test in enumerate(beat.tests)
        if (name := fields[f"test{n}"].strip())
    )
    beat = replace(beat, name=typed("title", title), text=within_limit("words", words), tests=tuple(tests))
    _put(app, id, scene, place, beat)
    app.close()


@action
def drop_fight(app: App, id: str, scene: str, place: int, fight: str) -> None:
    beat = _beat(app, id, scene, place)
    _put(app, id, scene, place, replace(beat, fights=tuple(each for each in beat.fights if each.id != fight)))


@action
def drop(app: App, id: str, scene: str, place: int) -> None:
    name = _beat(app, id, scene, place).name
    _put(app, id, scene, place)
    app.close()
    app.say(f"Removed “{name}”.", undo=True)

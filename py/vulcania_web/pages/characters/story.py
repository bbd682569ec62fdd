"""The Story tab: the journal, and who the character is beyond the numbers."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from vulcania.character.character import JournalEntry
from vulcania.character.journal import with_entry, without_entry
from vulcania.character.sheet import Sheet
from vulcania_web.components.handout import shown
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

ENTRIES_AT_A_TIME = 10


@dataclass(frozen=True)
class Reading:
    entries: int = ENTRIES_AT_A_TIME
    writing: str = ""
    """The id of the entry that is open."""


def tab(app: App, sheet: Sheet) -> Markup:
    reading = app.view(Reading)
    values = {"entries": sheet.character.journal[::-1][: reading.entries], "writing": reading.writing, "shown": shown}
    return render("pages/characters/story.html", app=app, sheet=sheet, character=sheet.character, **values)


@action
def begin_entry(app: App, id: str) -> None:
    """Open a new entry, or the latest if nothing was written in it."""
    character = app.sheet(id).character
    blank = next((each for each in character.journal[-1:] if not (each.text or each.handout)), None)
    app.store.put(with_entry(without_entry(character, blank.id) if blank else character, entry := JournalEntry()))
    app.set_view(replace(app.view(Reading), writing=entry.id))


@action
def turn_to(app: App, id: str, entry: str) -> None:
    """Open an entry or close it. One that is closed with nothing in it is dropped."""
    reading, character = app.view(Reading), app.sheet(id).character
    if reading.writing == entry and not any(each.id == entry and each.text.strip() for each in character.journal):
        app.store.put(without_entry(character, entry))
    app.set_view(replace(reading, writing="" if reading.writing == entry else entry))


@action
def write_entry(app: App, id: str, entry: str, words: str) -> None:
    character = app.sheet(id).character
    found = next((each for each in character.journal if each.id == entry), JournalEntry(id=entry))
    app.store.put(with_entry(character, replace(found, text=words)))


@action
def remove_entry(app: App, id: str, entry: str) -> None:
    app.store.put(without_entry(app.sheet(id).character, entry))
    app.say("Taken out of the journal.", undo=True)


@action
def read_on(app: App) -> None:
    reading = app.view(Reading)
    app.set_view(replace(reading, entries=reading.entries + ENTRIES_AT_A_TIME))


@action
def write(app: App, id: str, **texts: Any) -> None:
    if not texts.get("name", "x").strip():
        raise FieldRefusal("name", "A character needs a name.")
    app.store.put(replace(app.sheet(id).character, **texts))

"""The bin: deleted and replaced records, until newer ones push them out."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from markupsafe import Markup

from vulcania.core.edits import made_again
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania_web.components.sharing import importing
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.differences import differences
from vulcania_web.storage.files import file_name, read_file, write_file
from vulcania_web.storage.packs import restore_entry
from vulcania_web.storage.records import from_json, name_of
from vulcania_web.storage.upkeep import BIN_SIZE, Binned, in_bin

DIFFERENCES_SHOWN = 2


@dialog
def show(app: App) -> Markup:
    return render("pages/settings/bin.html", rows=list(_rows(app)), size=BIN_SIZE)


@action
def restore(app: App, id: str) -> None:
    """Take a record out of the bin. If another version has taken its place, the two are compared first."""
    binned = app.store.need(Binned, id)
    bundle = read_file(binned.text, app.catalogue, app.store.find, own=True)
    record = bundle.records[0]
    if binned.what == "entry":
        app.store.delete(binned)
        restore_entry(app.store, record)
        app.say(f"Restored {binned.name} to “{record.name}”.", undo=True)
    elif app.store.get(type(record), record.id):
        importing.look_at(app, bundle)
    else:
        for each in (*(_as_fought(app, record) if isinstance(record, Fight) else ()), *bundle.records):
            app.store.put(each)
        app.store.delete(binned)
        app.say(f"Restored {name_of(record)}.", undo=True)


def _rows(app: App) -> Iterator[tuple[Binned, str]]:
    """List what is in the bin, each with what tells it from the next newer one of its name, here or on the device."""
    binned = in_bin(app.store)
    namesakes = Counter((each.what, each.name) for each in binned)
    newer: dict[tuple[str, str], Any] = {}
    for each in binned:
        label, about = (each.what, each.name), ""
        if each.what != "unreadable" and (each.what == "entry" or namesakes[label] > 1 or each.why != "deleted"):
            with suppress(Refusal, ValueError):
                record = from_json({key: value for key, value in json.loads(each.text).items() if key != "enclosed"})
                if each.what == "entry":
                    about = f"From “{record.name}”"
                elif other := newer.get(label) or app.store.get(type(record), record.id):
                    found = differences(replace(record, id=other.id), other, app.catalogue)
                    about = " · ".join(f"{what}: {here}" for what, here, _ in islice(found, DIFFERENCES_SHOWN))
                newer[label] = record
        yield each, about


def _as_fought(app: App, fight: Fight) -> Iterator[Any]:
    """Give its characters and vehicles, with what was taken back from them if it was discarded unfinished."""
    changes = () if fight.progress.phase == "over" else fight.changes
    names = [f"character:{id}" for id in fight.character_ids] + [f"vehicle:{c.vehicle_id}" for c in fight.combatants]
    for name in dict.fromkeys((*names, *(each.record for each in changes))):
        kind, _, id = name.partition(":")
        if kind in ("character", "vehicle") and (record := app.store.find(kind, id)):
            with suppress(Refusal):
                record = made_again(name, record, changes)
            yield record


@action
def export(app: App, id: str) -> None:
    binned = app.store.need(Binned, id)
    text = binned.text
    if binned.what == "fight":
        fight, *parts = read_file(text, app.catalogue, app.store.find).records
        enclosed = {(type(each), each.id): each for each in (*_as_fought(app, fight), *parts)}
        text = write_file(fight, enclosed.values())
    app.command("download", name=file_name(binned.name, binned.what), text=text)


@action
def empty(app: App) -> None:
    for binned in in_bin(app.store):
        app.store.delete(binned)
    app.say("Emptied the bin.", undo=True)

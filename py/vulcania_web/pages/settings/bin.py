"""The bin: deleted and replaced records, until newer ones push them out."""

from contextlib import suppress
from typing import Any

from markupsafe import Markup

from vulcania.core.edits import made_again
from vulcania.core.refusal import Refusal
from vulcania_web.components.sharing import importing
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.files import file_name, read_file
from vulcania_web.storage.records import kind_of, name_of
from vulcania_web.storage.upkeep import BIN_SIZE, Binned, in_bin


@dialog
def show(app: App) -> Markup:
    return render("pages/settings/bin.html", binned=in_bin(app.store), size=BIN_SIZE)


@action
def restore(app: App, id: str) -> None:
    """Take a record out of the bin. If another version has taken its place, the two are compared first."""
    binned = app.store.need(Binned, id)
    bundle = read_file(binned.text, app.catalogue, app.store.find)
    record = bundle.records[0]
    if app.store.get(type(record), record.id):
        importing.look_at(app, bundle)
    else:
        if kind_of(type(record)) == "fight" and record.progress.phase != "over":
            _redo(app, record)
        for each in bundle.records:
            app.store.put(each)
        app.store.delete(binned)
        app.say(f"Restored {name_of(record)}.", undo=True)


def _redo(app: App, fight: Any) -> None:
    """Give its characters and vehicles again what was taken back when it was discarded."""
    for name in dict.fromkeys(each.record for each in fight.changes):
        kind, _, id = name.partition(":")
        if kind in ("character", "vehicle") and (now := app.store.find(kind, id)):
            with suppress(Refusal):
                app.store.put(made_again(name, now, fight.changes))


@action
def export(app: App, id: str) -> None:
    binned = app.store.need(Binned, id)
    app.command("download", name=file_name(binned.name, binned.what), text=binned.text)


@action
def empty(app: App) -> None:
    for binned in in_bin(app.store):
        app.store.delete(binned)
    app.say("Emptied the bin.", undo=True)

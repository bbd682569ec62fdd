"""Gathering what has to travel together."""

from collections.abc import Iterator
from typing import Any

from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Character
from vulcania.core.stored import write
from vulcania.engine.state.table_settings import BARS_PACK, Table
from vulcania_web.framework.app import App
from vulcania_web.storage.copies import with_copies
from vulcania_web.storage.files import read_file
from vulcania_web.storage.homebrew import added_for, borrowed_by, carrying, mentions, with_own_bars
from vulcania_web.storage.records import Record, is_single, name_of
from vulcania_web.storage.upkeep import Binned, travels


def everything(app: App) -> Iterator[Any]:
    """Every readable record. After the last, `app.store.damaged` is complete."""
    return filter(travels, filter(None, map(app.store.at, app.store.listing())))


def displaced(app: App) -> list[Any]:
    """Copies of the edits that gave way to another tab's, and that storage had no room for even in the bin."""
    binned = (each for each in app.store.unsaved.values() if isinstance(each, Binned) and each.why == "displaced")
    records = (read_file(each.text, app.catalogue, own=True).records[0] for each in binned)
    return [copy for each in records if not is_single(each) for copy in with_copies([each], [], [each])]


def whole(app: App, record: Record) -> Record:
    return carrying(record, app.catalogue) if isinstance(record, Character) else record


def with_needs(app: App, subject: Record) -> list[Record]:
    """The record, those whose ids it names, and a pack of the homebrew that they name. A character needs none."""
    keys = app.store.listing()
    if isinstance(subject, Pack):
        subject = with_own_bars(subject, app.catalogue)
    found, naming = [subject], []
    if isinstance(subject, Table) and (bars := app.store.get(Pack, BARS_PACK)):
        found.append(bars)
    for record in found:
        if not isinstance(record, Character | Pack):
            naming.append(record)
            ids = set(mentions(write(record)))
            named = (app.store.at(key) for key in keys if key.split(":", 2)[-1] in ids)
            found += [each for each in named if each and travels(each) and not is_single(each) and each not in found]
    entries = borrowed_by(subject, app.catalogue) if isinstance(subject, Pack) else added_for(naming, app.catalogue)
    if entries != Entries():
        found.append(Pack(id=f"{subject.id[:90]}-homebrew", name=f"Homebrew for {name_of(subject)}", entries=entries))
    return [whole(app, record) for record in found]

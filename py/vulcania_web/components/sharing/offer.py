"""Sending a record, or a backup of them all, off the device."""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.catalogue.references import require_whole
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania_web.components.sharing.packing import displaced, everything, with_needs
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.files import BACKUP, file_name, pictures_named, write_backups, write_file
from vulcania_web.storage.homebrew import without_corrections
from vulcania_web.storage.links import LONG_LINK, link_to
from vulcania_web.storage.parsing import dumps
from vulcania_web.storage.records import Record, is_part, name_of, shape_of
from vulcania_web.storage.store import key_of
from vulcania_web.storage.upkeep import now

How = Literal["file", "share", "copy", "link"]

_DONE = {
    "file": "Saved as a file.",
    "share": "Sent.",
    "copy": "Copied. Paste it under Import on the other device.",
    "link": "Link copied.",
}


@dialog
def menu(app: App, kind: str, id: str) -> Markup:
    record, *enclosed = parcel(app, kind, id)
    return render(
        "components/sharing/offer.html",
        name=name_of(record),
        enclosed=[name_of(each) for each in enclosed if not is_part(each)],
        exported=app.upkeep.exported.get(key_of(type(record), id), 0),
        action="send",
        subject={"kind": kind, "id": id},
    )


@dialog
def backup_menu(app: App) -> Markup:
    exported = app.upkeep.backed_up
    return render(
        "components/sharing/offer.html", name="a backup", enclosed=[], exported=exported, action="back_up", subject={}
    )


@action
def send(app: App, kind: str, id: str, how: How = "file") -> None:
    records = parcel(app, kind, id)
    text = link_for(app, records) if how == "link" else _written(app, records, indent=2)
    name, receipt = file_name(name_of(records[0]), kind), _receipt(records, backup=False)
    receipt |= {"long": True} if how == "link" and len(text) > LONG_LINK else {}
    app.command("hand-over", how=how, name=name, text=text, pictures=pictures_named(text), receipt=receipt)


@action
def back_up(app: App, how: How = "file") -> None:
    records = [*everything(app), *displaced(app)] or [app.table]
    unreadable = [(None, dumps(text)) for text in map(app.store.storage.get, app.store.damaged) if text]
    files = write_backups([*((each, app.store.text_of(each)) for each in records), *unreadable])
    if len(files) > 1 and how != "file":
        raise Refusal(f"This backup takes {len(files)} files, so save it as files.")
    receipt = _receipt(records, backup=True)
    for number, (text, pictures) in enumerate(files, 1):
        name = time.strftime("%Y-%m-%d") + f" part {number} of {len(files)}" * (len(files) > 1)
        app.command("hand-over", how=how, name=file_name(name, BACKUP), text=text, pictures=pictures, receipt=receipt)


@action
def sent(app: App, how: How, keys: tuple[str, ...], backup: bool, long: bool = False) -> None:
    """The browser reports that it has handed the records over."""
    upkeep, present = app.upkeep, set(app.store.listing())
    exported = {key: when for key, when in {**upkeep.exported, **dict.fromkeys(keys, now())}.items() if key in present}
    app.store.put(replace(upkeep, exported=exported, backed_up=now() if backup else upkeep.backed_up))
    app.say(_DONE[how] + " It is long, and some chats cut such links: a file is safer." * long)


@action
def drop_corrections(app: App, id: str) -> None:
    character = app.store.need(Character, id)
    app.store.put(replace(character, homebrew=without_corrections(character.homebrew)))
    app.close()
    app.say("Only the packs that are switched on now change the book’s entries.", undo=True)


def link_for(app: App, records: Sequence[Record]) -> str:
    return link_to(_written(app, records, indent=None), app.site)


def _written(app: App, records: Sequence[Record], indent: int | None) -> str:
    """Write a file, unless the other device would refuse a pack in it."""
    packs = [each for each in records if isinstance(each, Pack)]
    for pack in packs:
        require_whole(pack, Catalogue(each.entries for each in packs))
    return write_file(records[0], records[1:], indent=indent, table=app.table)


def parcel(app: App, kind: str, id: str) -> list[Record]:
    return with_needs(app, app.store.need(shape_of(kind), id))


def _receipt(records: Sequence[Record], *, backup: bool) -> dict[str, object]:
    """What the browser passes to `sent`."""
    return {"keys": [key_of(type(each), each.id) for each in records], "backup": backup}

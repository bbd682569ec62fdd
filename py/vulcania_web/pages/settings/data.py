"""The "Your data" part of Settings: everything on the device, what cannot be read, and installing the app."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from vulcania.core.names import alphabetical
from vulcania.core.refusal import Refusal
from vulcania_web.components.sharing.packing import everything
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.templates import render
from vulcania_web.storage.files import file_name
from vulcania_web.storage.records import KINDS, Record, is_part, is_single, kind_of, name_of
from vulcania_web.storage.room import dispensable, room_made
from vulcania_web.storage.store import key_of
from vulcania_web.storage.upkeep import Binned, now


def section(app: App) -> Markup:
    kept = len([*_listed(app)])
    damaged = [(key, _label(app, key), cause) for key, cause in app.store.damaged.items()]
    return render("pages/settings/data.html", app=app, kept=kept, damaged=damaged, binned=len(app.store.all(Binned)))


@dialog
def records(app: App) -> Markup:
    listed, order = [(kind_of(type(each)), each) for each in _listed(app)], [*KINDS]
    listed.sort(key=lambda each: (order.index(each[0]), alphabetical(name_of(each[1]))))
    start, exported = start_of(app, "records", listed, 25), app.upkeep.exported
    rows = [(kind, each.id, name_of(each), exported.get(key_of(type(each), each.id), 0)) for kind, each in start.shown]
    return render("pages/settings/records.html", rows=rows, start=start)


@action
def export_damaged(app: App, key: str) -> None:
    app.command("download", name=file_name(_label(app, key), "unreadable"), text=app.store.storage.get(key) or "")


@action
def discard_damaged(app: App, key: str) -> None:
    """Discard a record that cannot be read. Its text is in the bin before it leaves its key."""
    text = app.store.storage.get(key)
    if key in app.store.damaged and text is not None:
        app.store.put(Binned(name=_label(app, key), what="unreadable", when=now(), text=text))
        app.store.commit()
        if not app.store.unsaved:
            app.store.discard(key)
            app.say("Moved to the bin.")


@dialog
def install(app: App) -> Markup:
    return render("pages/settings/install.html", has_records=any(_listed(app)))


@action
def decline_install(app: App) -> None:
    app.store.put(replace(app.upkeep, install_declined=True))


@action
def retry(app: App) -> None:
    app.store.commit(dispensable)
    if app.store.unsaved:
        raise Refusal("The browser still will not save. Back up now; then delete what you no longer need.")
    app.say(f"Saved. {room_made(app.store.given_up)}" if app.store.given_up else "Saved.")


def _listed(app: App) -> Iterator[Record]:
    return (record for record in everything(app) if not (is_single(record) or is_part(record)))


def _label(app: App, key: str) -> str:
    """The name in an unreadable record, even one that is cut off, or else its kind."""
    _, found, rest = (app.store.storage.get(key) or "").partition('"name":')
    with suppress(ValueError):
        if found and rest.lstrip().startswith('"'):
            return str(json.JSONDecoder().raw_decode(rest.lstrip())[0])[:60]
    return key.split(":")[1][:60].title()

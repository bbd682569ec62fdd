"""Starting an entry: as a copy, as a correction, or from scratch."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.catalogue.editing import copy_of, entry_in, with_entry
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.catalogue.search import listed
from vulcania.core.names import by_name, new_id
from vulcania_web.components.entries.entry import look_up
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew.layout import BLANKS
from vulcania_web.pages.homebrew.packs import new_pack
from vulcania_web.storage.packs import own_packs


@dataclass(frozen=True)
class Starting:
    kind: str = "weapons"


@dialog
def ask(app: App, pack: str = "", kind: str = "", id: str = "") -> Markup:
    """Ask how to begin a homebrew entry. Without a `kind` and `id`, it also asks what to start from."""
    source = look_up(app, kind, id).entry if id else None
    kind = kind or app.view(Starting).kind
    packs = [each for each in own_packs(app.store) if each.on and not _only_bars(each)]
    entries = by_name(listed(app.catalogue, kind))
    values = {"pack": pack, "packs": packs, "kind": kind, "kinds": BLANKS, "source": source, "entries": entries}
    return render("pages/homebrew/start.html", app=app, **values)


@action
def set_kind(app: App, kind: str) -> None:
    app.set_view(Starting(kind))


@action
def copy(app: App, kind: str, id: str, pack: str = "") -> None:
    """Copy an entry into a pack. The copy starts with any damage bars that were entered for the original."""
    catalogue, _, original = look_up(app, kind, id)
    entry = copy_of(original)
    bars = [bar for bar in catalogue.bars if bar.id.partition("/")[0] == id]
    _begin(app, pack, kind, entry, [replace(bar, id=entry.id + bar.id.removeprefix(id), page=None) for bar in bars])


@action
def blank(app: App, kind: str, id: str = "", pack: str = "") -> None:
    _begin(app, pack, kind, replace(BLANKS[kind], id=new_id()))


@action
def correct(app: App, kind: str, id: str, pack: str = "") -> None:
    """Correct one of the book's entries.

    An entry that is in a pack already is edited there, so that two versions never compete.
    """
    playing = [each for each in app.store.all(Pack) if each.on or each.id == pack]
    holders = [each for each in playing if entry_in(each, kind, id)]
    if holders:
        app.go(address("settings", "homebrew", holders[-1].id, kind, id))
    else:
        _begin(app, pack, kind, look_up(app, kind, id).entry)


def _begin(app: App, pack: str, kind: str, entry: Entry, bars: Iterable[Bar] = ()) -> None:
    target = app.store.need(Pack, pack) if pack else new_pack(app)
    for bar in bars:
        target = with_entry(target, "bars", bar)
    app.store.put(with_entry(target, kind, entry))
    app.go(address("settings", "homebrew", target.id, kind, entry.id))


def _only_bars(pack: Pack) -> bool:
    return bool(pack.entries.bars) and pack.entries == Entries(bars=pack.entries.bars)

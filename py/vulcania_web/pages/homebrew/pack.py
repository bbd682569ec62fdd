"""One pack and its entries."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.editing import entry_in
from vulcania.catalogue.pack import KINDS, Pack
from vulcania.catalogue.references import dangling
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew.layout import BLANKS
from vulcania_web.storage.packs import bin_entry


def page(app: App, id: str) -> Markup:
    pack = app.store.need(Pack, id)
    shelves = {kind: entries for kind in KINDS if (entries := getattr(pack.entries, kind))}
    return render("pages/homebrew/pack.html", app=app, pack=pack, shelves=shelves, editable=BLANKS)


@action
def switch(app: App, pack: str, on: bool) -> None:
    app.store.put(replace(app.store.need(Pack, pack), on=on))


@action
def rename(app: App, pack: str, name: str) -> None:
    if not name.strip():
        raise FieldRefusal("name", "A pack needs a name.")
    app.store.put(replace(app.store.need(Pack, pack), name=name.strip()))


@action
def delete(app: App, pack: str) -> None:
    found = app.store.need(Pack, pack)
    app.store.delete(found)
    app.go(address("settings", "homebrew"))
    app.say(f"Deleted \u201c{found.name}\u201d.", undo=True)


@action
def drop(app: App, pack: str, kind: str, id: str) -> None:
    """Move one entry to the bin, and say which other entry is left naming it."""
    found = app.store.need(Pack, pack)
    entry = entry_in(found, kind, id)
    if entry is None:
        raise Refusal("That entry is no longer in the pack.")
    bin_entry(app.store, found, kind, entry)
    left = Catalogue(each.entries for each in app.store.all(Pack) if each.on or each.id == pack)
    naming = (each.entry for entries in left.packs for each in dangling(entries, left) if each.id == id)
    user = next(naming, None)
    app.go(address("settings", "homebrew", pack))
    app.say("Moved to the bin." + (f" “{user.name}” still names it." if user else ""), undo=True)

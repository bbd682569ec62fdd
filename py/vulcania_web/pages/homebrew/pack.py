"""One pack and its entries."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.catalogue.editing import without_entry
from vulcania.catalogue.pack import KINDS, Pack
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.homebrew.layout import BLANKS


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
    """Take one entry out."""
    found = app.store.need(Pack, pack)
    app.store.put(replace(found, entries=without_entry(found.entries, kind, id)))
    app.go(address("settings", "homebrew", pack))
    app.say("Taken out of the pack.", undo=True)

"""Any entry of the catalogue, opened over the page that names it."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

EQUIPMENT = ("weapons", "armors", "items")


class Found(NamedTuple):
    catalogue: Catalogue
    kind: str
    entry: Entry


def look_up(app: App, kind: str, id: str) -> Found:
    """Find an entry from the table's catalogue, or else from the homebrew that a character carries.

    `kind` may be "equipment".
    """
    kinds = EQUIPMENT if kind == "equipment" else {kind} & KINDS.keys()
    for catalogue in _catalogues(app):
        for each in kinds:
            if entry := catalogue.shelf(each).get(id):
                return Found(catalogue, each, entry)
    raise Refusal("That entry is not in the book or in any pack that is switched on.")


def _catalogues(app: App) -> Iterator[Catalogue]:
    """The catalogues to look in. On a character's own pages, the version that their sheet uses comes first."""
    section, _, rest = app.route.removeprefix("#/").partition("/")
    if section == "characters" and (viewed := app.store.get(Character, unquote(rest.partition("/")[0]))):
        yield app.catalogue.with_homebrew(viewed.homebrew)
    yield app.catalogue
    for character in app.store.all(Character):
        yield app.catalogue.with_homebrew(character.homebrew)


@dialog
def show(app: App, kind: str, id: str) -> Markup:
    return render("components/entries/entry.html", app=app, **look_up(app, kind, id)._asdict())


@action
def turn_to(app: App, kind: str, id: str) -> None:
    """Show another entry in the dialog that is open."""
    app.close()
    app.open(show, kind=kind, id=id)

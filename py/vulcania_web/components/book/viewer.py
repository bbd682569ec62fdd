"""A page of the user's own book, over the current page."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.catalogue.own_book.paging import ADVENTURE
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import at_the_desk
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.own_book import OwnBook


@dataclass(frozen=True)
class OpenAt:
    """The printed page on show, and the words to highlight on it."""

    number: int = 1
    name: str = ""


def require_page(app: App, number: int, *, spoilers: bool = False) -> OwnBook:
    """Give the book, if it has this printed page and the page may be seen from here."""
    book = app.store.one(OwnBook)
    if not book.pages:
        raise Refusal("No book is on this device. Add your PDF under Settings.")
    if not book.has(number):
        raise Refusal(f"Your PDF has no page {number}.")
    if number in ADVENTURE and not (spoilers or at_the_desk(app)):
        raise Refusal("Those pages are the adventure’s, so only the Narrator’s desk shows them.")
    return book


@action
def show(app: App, number: int, name: str = "") -> None:
    turn(app, number, name)
    app.open(_over_the_page)


@action
def turn(app: App, number: int, name: str = "") -> None:
    require_page(app, number)
    app.set_view(OpenAt(number, name))


def _over_the_page(app: App) -> Markup:
    return render("components/book/viewer.html", book=app.store.one(OwnBook), at=app.view(OpenAt))

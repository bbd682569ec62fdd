"""#/book: choosing the PDF, matching its page numbers, and removing it. #/book/130 shows a page."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from time import time_ns
from typing import Literal

from markupsafe import Markup

from vulcania.catalogue.own_book.paging import offset_of, seems_another_book
from vulcania.core.refusal import Refusal
from vulcania_web.components.book.viewer import require_page
from vulcania_web.framework.actions import action, whole_number
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.storage.own_book import OwnBook

LARGEST_MB = 500
CHECKED_PAGE = 130
Trouble = Literal["too-large", "not-a-pdf", "damaged", "locked", "no-room", "no-reader"]
_TROUBLES: dict[Trouble, str] = {
    "too-large": f"That file is over {LARGEST_MB} MB, which is the most that the app takes.",
    "not-a-pdf": "That file is not a PDF.",
    "damaged": "That PDF is damaged, so try downloading it again.",
    "locked": "That PDF needs a password, so save a copy without one and choose that.",
    "no-room": "This device has no room for that PDF.",
    "no-reader": "The PDF reader could not be fetched: it needs the network this once.",
}


@dataclass(frozen=True)
class Chosen:
    """The file that the browser has looked into, and is about to keep."""

    book: OwnBook | None = None


def page(app: App, number: str = "") -> Markup:
    book = app.store.one(OwnBook)
    if number and book.pages:
        printed = whole_number("number", number)
        return render("pages/book/reading.html", book=require_page(app, printed), number=printed)
    checked = max(1 - book.offset, min(CHECKED_PAGE, book.pages - book.offset))
    return render("pages/book/page.html", app=app, book=book, checked=checked, largest=LARGEST_MB)


@action
def refuse(app: App, trouble: Trouble) -> None:
    raise Refusal(_TROUBLES[trouble])


@action
def inspect(
    app: App, name: str, size: float, pages: int, labels: tuple[str, ...], margins: Mapping[str, str], sample: str
) -> None:
    """Take what the browser found in a chosen PDF. One that seems to be another book is asked about first."""
    offset = offset_of(labels, {int(place): text for place, text in margins.items()})
    book = OwnBook(file_name=name[:200], size=int(size), pages=pages, has_text=bool(sample.strip()))
    app.set_view(Chosen(replace(book, offset=offset or 0, offset_known=offset is not None)))
    if seems_another_book(pages, sample):
        app.open(lambda app: render("pages/book/another.html", book=book, earlier=app.store.one(OwnBook)))
    else:
        keep(app)


@action
def keep(app: App) -> None:
    app.dialogs = []
    app.command("keep-book")


@action
def kept(app: App) -> None:
    if book := app.view(Chosen).book:
        app.store.put(replace(book, added=time_ns() // 1_000_000))
        app.set_view(Chosen())
        app.say("Your book is on this device. Every page number now opens it.")


@action
def renumber(app: App, shown: int, printed: str) -> None:
    """Correct the page numbers: the page that the app took for `shown` bears the number `printed`."""
    book = app.store.one(OwnBook)
    offset = shown + book.offset - whole_number("printed", printed, 1, 999)
    app.store.put(replace(book, offset=offset, offset_known=True))
    app.say("The page numbers now follow that.")


@action
def remove(app: App) -> None:
    app.store.delete(app.store.one(OwnBook))
    app.command("remove-book")
    app.say("Your book is removed from this device. The bars that you read from it stay.")


@action
def turn(app: App, number: int) -> None:
    require_page(app, number)
    app.go(address("book", number))

"""Searching the text of the user's own book."""

from dataclasses import dataclass

from vulcania.catalogue.own_book.paging import ADVENTURE
from vulcania.catalogue.own_book.text_search import BookText, Passage
from vulcania.catalogue.search import subject_of
from vulcania_web.components.party import at_the_desk
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.storage.own_book import OwnBook

MOST_PASSAGES = 5


@dataclass(frozen=True)
class Loaded:
    """The text of the book that was added at this time."""

    added: int = 0
    text: BookText | None = None


def passages(app: App, typed: str) -> list[Passage] | None:
    """Find what was typed in the book, or give None while its text has yet to be loaded."""
    book, loaded = app.store.one(OwnBook), app.view(Loaded)
    if not (book.has_text and typed.strip()):
        return []
    if loaded.text is None or loaded.added != book.added:
        return None
    return loaded.text.search(subject_of(typed), book.offset, () if at_the_desk(app) else ADVENTURE, MOST_PASSAGES)


@action
def take(app: App, texts: tuple[str, ...]) -> None:
    app.set_view(Loaded(app.store.one(OwnBook).added, BookText(texts)))

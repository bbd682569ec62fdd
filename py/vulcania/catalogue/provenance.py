"""Whether an entry is the book's or the table's."""

from typing import Literal

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS

Provenance = Literal["book", "correction", "homebrew"]


def provenance(entry: Entry) -> Provenance:
    """Say where an entry comes from.

    Judged against the book's own data, so a pack cannot pass for the book by giving a page.
    """
    kinds = [kind for kind, shape in KINDS.items() if shape is type(entry)]
    for kind in kinds:
        if printed := BOOK.shelf(kind).get(entry.id):
            return "book" if printed == entry else "correction"
    return "book" if entry.page and not kinds else "homebrew"

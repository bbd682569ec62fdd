"""The book's data is well formed, and everything it names exists."""

from collections import Counter

import pytest

from vulcania.catalogue.book import book
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Entries
from vulcania.catalogue.references import dangling, parts

every_kind = pytest.mark.parametrize("kind", KINDS)


@every_kind
def test_entries_have_a_page_a_summary_and_no_stray_field(kind):
    entries = book(kind, KINDS[kind])
    assert [entry.id for entry in entries if not (entry.page and entry.summary)] == []
    assert [(entry.id, part.unknown) for entry in entries for part in parts(entry) if part.unknown] == []


@every_kind
def test_ids_are_unique(kind):
    kinds = ("weapons", "armors", "items") if kind == "items" else (kind,)
    counts = Counter(entry.id for each in kinds for entry in book(each, KINDS[each]))
    assert [id for id, count in counts.items() if count > 1] == []


@every_kind
def test_every_feature_is_classified_and_named_once(kind):
    for entry in BOOK.shelf(kind):
        assert [feature.name for feature in entry.features if not feature.effects] == [], entry.id
        assert len({feature.name for feature in entry.features}) == len(entry.features), entry.id


@every_kind
def test_everything_named_exists(kind):
    assert [(each.entry.id, each.id) for each in dangling(Entries(**{kind: BOOK.shelf(kind)}), BOOK)] == []

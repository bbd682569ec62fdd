"""The book's data is well formed, and everything it names exists."""

from collections import Counter
from dataclasses import fields, is_dataclass

import pytest

from vulcania.catalogue.book import book
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Grant, Immunity, Step
from vulcania.catalogue.pack import KINDS
from vulcania.core.skills import SKILLS

every_kind = pytest.mark.parametrize("kind", KINDS)


def parts(value):
    if is_dataclass(value):
        yield value
        for each in fields(value):
            yield from parts(getattr(value, each.name))
    elif isinstance(value, tuple):
        for member in value:
            yield from parts(member)


def references(part):
    """(shelf, id) for each id that a part of an entry names."""
    named = {
        "traits": "traits", "origin": "origins", "personalities": "personalities", "requires": "arts",
        "knowledge": "knowledges", "proficiency": "proficiencies", "upgrades": "items", "contains": "items",
        "weapon": "equipment", "equipment": "equipment", "abilities": "abilities", "adversary": "adversaries",
        "includes": "conditions",
    }  # fmt: skip
    if isinstance(part, Grant):
        named = {"options": part.of}
    elif isinstance(part, Step | Immunity):
        named = {"condition": "conditions", "conditions": "conditions"}
    for name, shelf in named.items():
        value = getattr(part, name, ())
        yield from ((shelf, id) for id in ([value] if isinstance(value, str) else value) if id)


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
    missing = [
        (entry.id, shelf, id)
        for entry in BOOK.shelf(kind)
        for part in parts(entry)
        for shelf, id in references(part)
        if id not in (SKILLS if shelf == "skill-points" else getattr(BOOK, shelf))
    ]
    assert missing == []

"""The ids by which one entry names others."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Grant
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import KINDS, Entries, Pack
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS

# The shelf that each field's ids are on, in whichever part of an entry has that field.
_SHELVES = {
    "traits": "traits", "origin": "origins", "personalities": "personalities", "requires": "arts",
    "knowledge": "knowledges", "proficiency": "proficiencies", "upgrades": "items", "contains": "equipment",
    "weapon": "equipment", "in_melee": "weapons", "equipment": "equipment", "delivers": "items",
    "abilities": "abilities", "adversary": "adversaries", "companions": "adversaries",
    "includes": "conditions", "condition": "conditions", "conditions": "conditions",
}  # fmt: skip


class Dangling(NamedTuple):
    """An entry, and an id that it names in vain."""

    entry: Entry
    id: str


def parts(value: object) -> Iterator[object]:
    """List an entry and all that is nested in it: features, effects, steps and attacks."""
    if is_dataclass(value):
        yield value
        for each in fields(value):
            yield from parts(getattr(value, each.name))
    elif isinstance(value, tuple):
        for member in value:
            yield from parts(member)


def references(entry: Entry) -> Iterator[tuple[str, str]]:
    """List the shelf and the id of everything that an entry names."""
    for part in parts(entry):
        for name, shelf in ({"options": part.of} if isinstance(part, Grant) else _SHELVES).items():
            value = getattr(part, name, ())
            yield from ((shelf, id) for id in ([value] if isinstance(value, str) else value) if id)


def dangling(entries: Entries, catalogue: Catalogue) -> Iterator[Dangling]:
    """List what these entries name and the catalogue lacks."""
    for entry in (entry for kind in KINDS for entry in getattr(entries, kind)):
        for shelf, id in references(entry):
            if id not in (SKILLS if shelf == "skill-points" else getattr(catalogue, shelf)):
                yield Dangling(entry, id)


def require_whole(pack: Pack, catalogue: Catalogue) -> None:
    """Refuse a pack with an entry that names something which the catalogue lacks."""
    for entry, id in dangling(pack.entries, catalogue):
        raise Refusal(
            f"In the pack “{pack.name[:60]}”, “{entry.name[:60]}” names “{id[:60]}”, "
            "which is not in the book, the file or a pack that is switched on."
        )

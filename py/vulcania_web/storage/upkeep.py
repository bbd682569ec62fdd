"""A device's own records, which never travel: the bin, and what was exported and when."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from vulcania.core.names import new_id, plural
from vulcania.core.stored import Large, Stored
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.parsing import dumps
from vulcania_web.storage.records import Record, is_part, kind_of, name_of, to_json
from vulcania_web.storage.store import Store

BIN_SIZE = 50
# Every fight ends in the bin, and they must not push out everything else.
BIN_FIGHTS = 3
# A fifth of what a browser lets a site keep in `localStorage`.
BIN_LETTERS = 1_000_000

Why = Literal["deleted", "replaced", "displaced"]
"""An import replaces a record, and another tab's edit displaces this one's."""


@dataclass(frozen=True, kw_only=True)
class Binned(Stored):
    """A deleted record, as the text it was stored as.

    `what` is its kind, or "entry" for one of a pack's. `when` is in seconds since 1970.
    """

    id: str = field(default_factory=new_id)
    name: str
    what: str
    when: Large
    text: str
    why: Why = "deleted"


@dataclass(frozen=True, kw_only=True)
class Upkeep(Stored):
    """When things were last backed up and exported. Times are in seconds since 1970."""

    id: str = "upkeep"
    backed_up: Large = 0
    exported: Mapping[str, Large] = field(default_factory=dict)
    """By key, alone or in a backup."""
    install_declined: bool = False
    last_changes: Mapping[str, str] = field(default_factory=dict)
    """By a character's id, the mark of this device's latest change to it."""


def travels(record: Record) -> bool:
    return kind_of(type(record)) not in ("binned", "upkeep", "book", "scene", "call", "seating")


def now() -> int:
    return int(time.time())


def ago(when: int) -> str:
    if not when:
        return "never"
    for seconds, unit in ((86_400, "day"), (3_600, "hour"), (60, "minute")):
        if (count := (now() - when) // seconds) > 0:
            return f"{plural(count, unit)} ago"
    return "just now"


def in_bin(store: Store) -> list[Binned]:
    """What is in the bin, the latest first."""
    return sorted(store.all(Binned), key=lambda each: -each.when)


def put_in_bin(store: Store, *records: Record, why: Why = "replaced") -> None:
    """Put records in the bin, each with its parts."""
    parts = list(filter(is_part, records))
    arriving = (
        Binned(name=name_of(record), what=kind_of(type(record)), when=now(), text=_with_parts(record, parts), why=why)
        for record in records
        if not is_part(record)
    )
    add_to_bin(store, *arriving)


def add_to_bin(store: Store, *arriving: Binned) -> None:
    """Stage new rows of the bin. The oldest make room, though never any of those that arrive together."""
    earlier = in_bin(store)
    if earlier and earlier[0].when >= now():  # they keep their order within one second, or if the clock is put back
        arriving = tuple(replace(each, when=earlier[0].when + 1) for each in arriving)
    outdated = [each for each in (*arriving, *earlier) if each.what == "fight"][BIN_FIGHTS:]
    for binned in filter(outdated.__contains__, earlier):
        store.delete(binned)
    letters = 0
    for place, binned in enumerate((*arriving, *(each for each in earlier if each not in outdated))):
        letters += len(binned.text)
        if place < len(arriving):
            store.put(binned)
        elif place >= BIN_SIZE or letters > BIN_LETTERS:
            store.delete(binned)


def _with_parts(record: Record, parts: list[Record]) -> str:
    text = text_for(record)
    if own := [to_json(part) for part in parts if part.id in text]:
        text = dumps(to_json(record) | {"enclosed": own})
    return text

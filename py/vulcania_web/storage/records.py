"""Records: the things that are saved one to a key, and travel one to a file."""

import pkgutil
from functools import cache
from typing import Any, NamedTuple, Protocol

from vulcania.core.names import fold, title
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania_web.storage.upgrades.steps import upgraded

FORMAT = "vulcania"
VERSION = 2
MOST_THINGS = 1_000

# Named as text, so that reading a character does not import the combat rules.
KINDS = {
    "character": "vulcania.character.character:Character",
    "draft": "vulcania.character.creation.draft:Draft",
    "party": "vulcania.activities.campaign.party:Party",
    "adventure": "vulcania.activities.campaign.adventure:Adventure",
    "person": "vulcania.activities.campaign.people:Person",
    "handout": "vulcania.activities.campaign.adventure:Handout",
    "desk": "vulcania.activities.campaign.party:Desk",
    "encounter": "vulcania.catalogue.adversaries:Encounter",
    "map": "vulcania.battlefield.prepared:Map",
    "fight": "vulcania.engine.state.fight:Fight",
    "scene": "vulcania.engine.state.fight:SavedScene",
    "call": "vulcania.activities.calls.calling:Calling",
    "fight-log": "vulcania.engine.state.fight:LogPage",
    "pack": "vulcania.catalogue.pack:Pack",
    "mass-battle": "vulcania_magazine.battles.battle:Battle",
    "ship-books": "vulcania_magazine.books.ship:Ship",
    "spirit-quest": "vulcania_magazine.quests.quest:Quest",
    "sky-battle": "vulcania.activities.skies.battle:SkyBattle",
    "vehicle": "vulcania.engine.state.vehicle:Vehicle",
    "table": "vulcania.engine.state.table_settings:Table",
    "log": "vulcania.dice.log:Log",
    "preferences": "vulcania_web.storage.preferences:Preferences",
    "book": "vulcania_web.storage.own_book:OwnBook",
    "upkeep": "vulcania_web.storage.upkeep:Upkeep",
    "seating": "vulcania_web.storage.seating:Seating",
    "binned": "vulcania_web.storage.upkeep:Binned",
}
DROPPED_KIND = "versions"
"""Format 1 kept earlier copies of characters under this kind. They are deleted, and passed over in a backup."""


class Record(Protocol):
    @property
    def id(self) -> str: ...


class Opened(NamedTuple):
    kind: str
    fields: dict[str, Any]
    older: bool
    """It is in the format before this one."""

    @property
    def is_older_fight(self) -> bool:
        return self.older and self.kind == "fight"


@cache
def shape_of(kind: str) -> type[Any]:
    shape: type[Any] = pkgutil.resolve_name(KINDS[kind])
    return shape


def kind_of(shape: type[Record]) -> str:
    return _KIND_BY_NAME[shape.__module__, shape.__name__]


def to_json(record: Record) -> dict[str, Any]:
    return {"format": FORMAT, "version": VERSION, "kind": kind_of(type(record)), **write(record)}


def from_json(raw: object) -> Any:
    """The record that a JSON value holds. An older fight cannot be read alone: `together.py` reads that."""
    kind, content, older = found = opened(raw)
    if kind not in KINDS:
        raise Refusal("The field “kind” names nothing that this version of the app knows.")
    if found.is_older_fight:
        raise Refusal("This fight is from an older version of the app, and could not be upgraded.")
    return read(upgraded(kind, content) if older else content, shape_of(kind))


def opened(raw: object) -> Opened:
    """The kind and the other fields of a JSON value, if it is this app's and no newer than this release."""
    content = dict(raw) if isinstance(raw, dict) else {}
    head = {name: content.pop(key) for key in list(content) if (name := key.lower()) in ("format", "version", "kind")}
    if fold(str(head.get("format"))[:80]) != FORMAT:
        raise Refusal("This is JSON, but not from this app: it lacks “format”: “vulcania”.")
    version = head.get("version")
    if isinstance(version, bool) or not isinstance(version, int | float) or version < 1:
        raise Refusal("The field “version” should be a number from 1 up, without quotes.")
    if version > VERSION:
        raise Refusal("This comes from a newer version of the app, so update the app to open it.")
    return Opened(fold(str(head.get("kind"))[:80]), content, version < VERSION)


def is_single(record: Record) -> bool:
    """Whether a device has one of its kind, under a fixed id, such as the table's settings or a builder's draft."""
    return getattr(type(record), "id", None) == record.id or kind_of(type(record)) == "draft"


def is_part(record: Record) -> bool:
    """Whether it belongs to the one record that names it, and is listed, copied and binned only with that."""
    return kind_of(type(record)) == "fight-log"


def name_of(record: Record) -> str:
    kind = kind_of(type(record))
    return getattr(record, "name", "") or ("Table settings" if kind == "table" else title(kind))


_KIND_BY_NAME = {tuple(name.split(":")): kind for kind, name in KINDS.items()}

"""The app's files: one record with those it needs, or a backup of many."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.catalogue.references import require_whole
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read
from vulcania.engine.state.table_settings import Table
from vulcania_web.storage import links, universal_vtt
from vulcania_web.storage.parsing import dumps, is_within_limits, parse, text_of
from vulcania_web.storage.records import (
    DROPPED_KIND,
    FORMAT,
    MOST_THINGS,
    VERSION,
    Record,
    kind_of,
    name_of,
    opened,
    to_json,
)
from vulcania_web.storage.spelling import respell
from vulcania_web.storage.together import Find, nothing, read_together
from vulcania_web.storage.upkeep import travels

BACKUP = "backup"
LARGEST_PICTURE = 20_000_000
MOST_LISTED = 5_000
PICTURE = re.compile(r"data:image/(?:jpeg|png|webp);base64,[A-Za-z0-9+/]+=*")
_PICTURE_FIELD = re.compile(r'"(?:marks": ?\{[^{}]*\}|(?:portrait|picture)": ?"([^"\\]+)")')
_ID = re.compile(r"[^/~\x00-\x1f]{1,100}")


@dataclass(frozen=True)
class Bundle:
    """What a file holds. Unless it is a backup, the first record is its subject and the rest are enclosed."""

    records: tuple[Any, ...]
    backup: bool = False
    pictures: Mapping[str, str] = field(default_factory=dict)
    unreadable: tuple[str, ...] = ()
    """Why each of a backup's other records cannot be read. One bad record must not cost the rest."""
    table_gears: object = None
    """The starting and Vice Gears of the device that sent a character, as the file has them."""


def read_file(
    data: bytes | str, catalogue: Catalogue = BOOK, at_hand: Find = nothing, name: str = "", *, own: bool = False
) -> Bundle:
    """Read a file's bytes, pasted text or a link, or raise a Refusal that names the cause.

    An older fight changes the characters and vehicles that come with it, or else those `at_hand`. A Universal VTT
    map is called after its file's `name`.
    A pack may name only what exists, unless it is in a backup or is this device's `own`.
    """
    if universal_vtt.is_one(data):
        prepared, picture = universal_vtt.read_map(data, name)
        return Bundle((prepared,), pictures=picture)
    text = text_of(data)
    raw = parse(text_of(links.content_of(text)) if links.is_link(text) else text)
    kind, content, _ = opened(raw)
    pictures = read({"pictures": content.get("pictures", {})}, _Pictures).pictures
    if kind == BACKUP:
        records, unreadable = _backed_up(content, catalogue)
    else:
        subject = {
            key: value for key, value in raw.items() if key not in ("enclosed", "pictures", "follows", "table_gears")
        }
        records, unreadable = _with_enclosed([subject, *_listed(content, "enclosed")], catalogue, at_hand), []
    distinct: dict[tuple[str, str], Any] = {}
    for record in records:
        if distinct.setdefault((kind_of(type(record)), record.id), record) != record:
            unreadable.append(f"More than one {kind_of(type(record))} in this file has the id “{record.id}”.")
    records = list(filter(travels, distinct.values()))
    if not records or (unreadable and kind != BACKUP):
        raise Refusal(unreadable[0] if unreadable else "This holds no records.")
    known = Catalogue([*catalogue.packs, *(record.entries for record in records if isinstance(record, Pack))])
    for record in records:
        if isinstance(record, Pack) and not (own or kind == BACKUP):
            require_whole(record, known)
    respelled = tuple(respell(record, known) for record in records)
    return Bundle(respelled, kind == BACKUP, pictures, tuple(unreadable), content.get("table_gears"))


def write_file(
    record: Record,
    enclosed: Iterable[Record] = (),
    *,
    indent: int | None = 2,
    table: Table | None = None,
) -> str:
    beside: dict[str, Any] = {"enclosed": [to_json(each) for each in enclosed]}
    beside["table_gears"] = gears_of(table) if table and isinstance(record, Character) else {}
    return dumps(to_json(record) | {name: listed for name, listed in beside.items() if listed}, indent)


def gears_of(table: Table) -> dict[str, int]:
    """The numbers of Gears to put in a file. Those that the table has settled."""
    numbers = {"starting": table.starting_gears, "vice": table.vice_gears}
    return {name: number for name, number in numbers.items() if number is not None}


def write_backup(texts: Iterable[str]) -> str:
    """A backup file's text, from the JSON of each record, which gets a line of its own."""
    head = dumps({"format": FORMAT, "version": VERSION, "kind": BACKUP}, 2).removesuffix("\n}")
    return "".join((head, ',\n  "records": [\n    ', ",\n    ".join(texts), "\n  ]\n}"))


def write_backups(records: Sequence[tuple[Record | None, str]]) -> list[tuple[str, list[str]]]:
    """The files of a backup, each with the pictures that it names. That is one, unless it could not be read back.

    Each record comes with its JSON. For one that cannot be read, that is a string of the text it was stored as.
    """
    texts = [text for _, text in records]
    if len(texts) <= MOST_LISTED and is_within_limits(file := write_backup(texts)):
        return [(file, pictures_named(*texts))]
    if len(records) == 1:
        name = name_of(records[0][0]) if records[0][0] else "An unreadable record"
        raise Refusal(f"{name[:60]} holds more than a file can, which is 20 MB. Shorten it, and back up again.")
    half = len(records) // 2
    return [*write_backups(records[:half]), *write_backups(records[half:])]


def pictures_named(*texts: str) -> list[str]:
    """The ids in the `portrait` and `picture` fields of these JSON texts. The browser adds the pictures themselves.

    A lineage's `marks` are skipped: their `portrait` says when it was changed, and names no picture.
    """
    naming = (text for text in texts if 'portrait"' in text or 'picture"' in text)
    return sorted({id for text in naming for id in _PICTURE_FIELD.findall(text)} - {""})


def file_name(name: str, kind: str) -> str:
    """A safe name for a file.

    Letters of any script and digits, so that no name can point at a folder or pass for another type of file.
    """
    safe = "-".join(re.findall(r"[^\x00-/:-@\[-`{-\xbf\u2000-\u206f\ud800-\udfff\ufeff\s]+", name))[:50]
    return "-".join(filter(None, ("vulcania", kind, safe if safe.casefold() != kind else ""))) + ".json"


@dataclass(frozen=True)
class _Pictures:
    pictures: Mapping[str, str]

    def __post_init__(self) -> None:
        if not all(len(image) <= LARGEST_PICTURE and PICTURE.fullmatch(image) for image in self.pictures.values()):
            raise ValueError("should have as “pictures” only JPEG, PNG or WebP data addresses of at most 20 MB")


def _checked(record: Any) -> Any:
    """Give the record, or a Refusal if its ids will not do."""
    if isinstance(record, Refusal):
        return record
    if not _ID.fullmatch(record.id):
        return Refusal("The field “id” should be 1 to 100 characters, with no “/” or “~”.")
    if isinstance(record, Character):
        for name, things in (("equipment", record.equipment), ("animals", record.animals)):
            if len({each.id for each in things}) < len(things) or len(things) > MOST_THINGS:
                return Refusal(f"The field “{name}” should list at most 1,000 things, each with an id of its own.")
    return record


def _with_enclosed(raws: list[Any], catalogue: Catalogue, at_hand: Find) -> list[Any]:
    records = [*map(_checked, read_together(raws, catalogue, at_hand))]
    for place, each in enumerate(records):
        if isinstance(each, Refusal):
            raise Refusal(f"An enclosed record cannot be read: {_clause(each)}") if place else each
    return records


def _backed_up(content: Mapping[str, Any], catalogue: Catalogue) -> tuple[list[Any], list[str]]:
    if "records" not in content:
        raise Refusal("The field “records” is missing.")
    listed = map(_parsed, _listed(content, "records"))
    raws = [raw for raw in listed if not (isinstance(raw, dict) and raw.get("kind") == DROPPED_KIND)]
    records: list[Any] = []
    unreadable: list[str] = []
    for number, (each, raw) in enumerate(zip_longest(map(_checked, read_together(raws, catalogue)), raws), 1):
        if isinstance(each, Refusal):
            name = f" ({str(raw['name'])[:60]})" if isinstance(raw, dict) and "name" in raw else ""
            why = raw if isinstance(raw, Refusal) else each
            unreadable.append(f"Record {number}{name} cannot be read: {_clause(why)}")
        else:
            records.append(each)
    return records, unreadable


def _parsed(listed: object) -> object:
    """Parse a record that a backup holds as its stored text, or give the Refusal."""
    try:
        return parse(listed) if isinstance(listed, str) else listed
    except Refusal as refusal:
        return refusal


def _listed(content: Mapping[str, Any], name: str) -> list[Any]:
    listed = content.get(name, [])
    if not isinstance(listed, list) or len(listed) > MOST_LISTED:
        raise Refusal(f"The field “{name}” should be a list of at most 5,000 records.")
    return listed


def _clause(refusal: Refusal) -> str:
    return str(refusal)[0].lower() + str(refusal)[1:]

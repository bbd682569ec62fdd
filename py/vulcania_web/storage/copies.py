"""Copies of records under new ids, for keeping both versions."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Pack
from vulcania.character.character import Character
from vulcania.character.inventory.outfit import fresh_copy
from vulcania.core.names import is_new_id, new_id
from vulcania.core.stored import read, write
from vulcania_web.storage.homebrew import PROSE, mentions
from vulcania_web.storage.records import is_part


def with_copies(copied: Sequence[Any], others: Sequence[Any], whole_file: Sequence[Any]) -> list[Any]:
    """Copies of the first records, then the others, which now name the copies where they named the originals."""
    named = {id for record in copied for id in mentions(write(record))}
    copied = [*copied, *(each for each in whole_file if is_part(each) and each.id in named)]
    others = [each for each in others if each not in copied]
    # A fight holds its characters and stat blocks under their own ids, which tie it to their sheets and bars.
    shared = {id for each in whole_file if isinstance(each, Character | Pack) for id in _ids(write(each))}
    records = {record.id: new_id() for record in copied}
    entries = {id: new_id() for record in copied if isinstance(record, Pack) for id in _added_by(record)}

    def renewed(record: Any, parts: Mapping[str, str]) -> Any:
        # A character or a pack names no other record, and a typed id such as "scout" could be one of the book's.
        ids = {**parts, **entries} if isinstance(record, Character | Pack) else {**parts, **entries, **records}
        return read(_renamed(write(record), ids), type(record))

    def copy(record: Any) -> Any:
        new: Any
        if isinstance(record, Character):
            new = fresh_copy(renewed(record, {each.id: new_id() for each in record.animals if is_new_id(each.id)}))
        else:
            new = renewed(record, {} if isinstance(record, Pack) else _new_inner_ids(record, shared))
        marked = {"name": f"{record.name} (copy)"} if "name" in vars(record) else {}
        return replace(new, id=records[record.id], **marked)

    return [*map(copy, copied), *(renewed(record, {}) for record in others)]


def _added_by(pack: Pack) -> Iterator[str]:
    """The ids that a pack adds to the book's. A correction has to keep the id of what it corrects."""
    for kind in KINDS.keys() - {"bars"}:
        yield from (entry.id for entry in getattr(pack.entries, kind) if entry.id not in BOOK.shelf(kind))


def _new_inner_ids(record: Any, shared: set[str]) -> dict[str, str]:
    """New ids for the ids that the app made up for things inside a record, such as the rows of a ledger."""
    return {id: new_id() for id in _ids(write(record)) if is_new_id(id) and id not in shared}


def _ids(value: Any) -> Iterator[str]:
    if isinstance(value, dict) and isinstance(value.get("id"), str):
        yield value["id"]
    for each in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _ids(each)


def _renamed(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return ids.get(value) or "/".join(ids.get(part, part) for part in value.split("/"))
    if isinstance(value, list):
        return [_renamed(each, ids) for each in value]
    if isinstance(value, dict):
        return {_key(key, ids): each if key in PROSE else _renamed(each, ids) for key, each in value.items()}
    return value


def _key(key: str, ids: Mapping[str, str]) -> str:
    """A key with its ids replaced.

    A key may hold an id too, but one that reads like a field's name is taken for one.
    """
    return key if key.isidentifier() and not is_new_id(key) else str(_renamed(key, ids))

"""Copies of records under new ids, for keeping both versions."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Pack
from vulcania.character.character import Character
from vulcania.character.inventory.outfit import fresh_copy
from vulcania.character.lineage import Lineage
from vulcania.core.names import is_new_id, new_id
from vulcania.core.stored import read, write
from vulcania_web.storage.homebrew import PROSE, mentions
from vulcania_web.storage.records import is_part, kind_of

Rename = Callable[[str], str]


def with_copies(copied: Sequence[Any], others: Sequence[Any], whole_file: Sequence[Any]) -> list[Any]:
    """Copies of the first records, then the others, which now name the copies where they named the originals."""
    named = {id for record in copied for id in mentions(write(record))}
    # Two fights cannot both have dealt one character's Wounds, so a copy has its own characters and vehicles.
    own = _fighting(copied)
    parts = (each for each in whole_file if (is_part(each) and each.id in named) or each.id in own)
    copied = [*copied, *(each for each in parts if each not in copied)]
    fighting = _fighting([*copied, *others])
    others = [each for each in others if each not in copied]
    # A fight names characters, their things and stat blocks by the ids that tie it to their sheets and bars.
    shared = {id for each in whole_file if isinstance(each, Character | Pack) for id in _ids(write(each))}
    records = {record.id: new_id() for record in copied}
    records |= _combatant_ids(whole_file, records)
    entries = {id: new_id() for record in copied if isinstance(record, Pack) for id in _added_by(record)}

    def renewed(record: Any, parts: Mapping[str, str]) -> Any:
        # A character or a pack names no other record, and a typed id such as "scout" could be one of the book's.
        ids = {**parts, **entries} if isinstance(record, Character | Pack) else {**parts, **entries, **records}
        rename = _anywhere(ids) if kind_of(type(record)) == "fight" else _by_part(ids)
        return read(_renamed(write(record), rename), type(record))

    def copy(record: Any) -> Any:
        new: Any
        if isinstance(record, Character) and record.id in fighting:
            new, rename = renewed(record, {}), _anywhere(records)
            conditions = tuple(replace(each, source=rename(each.source)) for each in new.conditions)
            new = replace(new, conditions=conditions, lineage=Lineage())
        elif isinstance(record, Character):
            new = fresh_copy(renewed(record, {each.id: new_id() for each in record.animals if is_new_id(each.id)}))
        else:
            new = renewed(record, {} if isinstance(record, Pack) else _new_inner_ids(record, shared))
        marked = {"name": f"{record.name} (copy)"} if "name" in vars(record) else {}
        return replace(new, id=records[record.id], **marked)

    return [*map(copy, copied), *(renewed(record, {}) for record in others)]


def _fighting(records: Sequence[Any]) -> set[str]:
    """The ids of the characters and vehicles in the fights under way among these records."""
    under_way = (each for each in _fights(records) if each.progress.phase != "over")
    return {who.character_id or who.vehicle_id for fight in under_way for who in fight.combatants}


def _combatant_ids(records: Sequence[Any], renamed: Mapping[str, str]) -> dict[str, str]:
    """New ids for the combatants whose ids are made from a renamed character's: their own and their companions'."""
    found: dict[str, str] = {}
    for fight in _fights(records):
        followers = [*(each.id for each in fight.combatants if each.master), *fight.progress.dismissed]
        for master in (each for each in fight.combatants if each.character_id in renamed):
            own = (master.id, *(id for id in followers if id.startswith(f"{master.id}-")))
            found |= {id: renamed[master.character_id] + id.removeprefix(master.id) for id in own}
    return found


def _fights(records: Sequence[Any]) -> Iterator[Any]:
    return (each for each in records if kind_of(type(each)) == "fight")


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


def _by_part(ids: Mapping[str, str]) -> Rename:
    return lambda text: ids.get(text) or "/".join(ids.get(part, part) for part in text.split("/"))


def _anywhere(ids: Mapping[str, str]) -> Rename:
    """Rename inside a text too, as a fight has ids in its saved commands, its edits and the keys of its dice."""
    pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, sorted(ids, key=len, reverse=True)))})(?![\w-])")
    return lambda text: pattern.sub(lambda found: ids[found[0]], text)


def _renamed(value: Any, rename: Rename, field: str = "") -> Any:
    if isinstance(value, str):
        return rename(value)
    if isinstance(value, list):
        return [_renamed(each, rename) for each in value]
    if isinstance(value, dict):
        keys = (rename(key) if field == "positions" or _may_hold_an_id(key) else key for key in value)
        values = (each if _is_prose(key, each) else _renamed(each, rename, key) for key, each in value.items())
        return dict(zip(keys, values, strict=True))
    return value


def _is_prose(field: str, value: Any) -> bool:
    return field in PROSE and not isinstance(value, dict)


def _may_hold_an_id(key: str) -> bool:
    """A key that reads like a field's name is taken for one."""
    return not key.isidentifier() or is_new_id(key)

"""A record's JSON text, without writing a whole journal or a whole crowd again when a little of it changes."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from typing import Any, TypeVar

from vulcania.core.stored import Stored, write
from vulcania_web.storage.parsing import dumps
from vulcania_web.storage.records import Record, to_json

T = TypeVar("T")

_LONG, _BLOCK = 80, 20
_KEPT = "_block"
"""Under this name, the first member of each block of a long list keeps that block and its text."""


def text_for(record: Record) -> str:
    """The same as `dumps` of `to_json`."""
    lists = _long_lists(record)
    if not lists:
        return dumps(to_json(record))
    short = copy(record)
    vars(short).update({name: members[:1] for name, members in lists.items()})
    parts = []
    for name, value in to_json(short).items():
        text = f"[{','.join(map(_text_of, _blocks(lists[name])))}]" if name in lists else dumps(value)
        parts.append(f"{dumps(name)}:{text}")
    return f"{{{','.join(parts)}}}"


def keep_as_read(record: Record, raw: Mapping[str, Any]) -> None:
    """Take the text of a record's long lists from the value that this format wrote, so its first save is quick too."""
    for name, members in _long_lists(record).items():
        for block, values in zip(_blocks(members), _blocks(raw.get(name, ())), strict=False):
            vars(block[0])[_KEPT] = block, dumps(values)[1:-1]


def _long_lists(record: Record) -> dict[str, tuple[Stored, ...]]:
    lists = ((name, each) for name, each in vars(record).items() if type(each) is tuple and len(each) >= _LONG)
    return {name: members for name, members in lists if isinstance(members[0], Stored)}


def _blocks(members: Sequence[T]) -> Iterator[Sequence[T]]:
    return (members[at : at + _BLOCK] for at in range(0, len(members), _BLOCK))


def _text_of(block: Sequence[Stored]) -> str:
    kept: dict[str, tuple[Sequence[Stored], str]] = vars(block[0])
    if _KEPT not in kept or kept[_KEPT][0] != block:
        kept[_KEPT] = block, dumps(write(block))[1:-1]
    return kept[_KEPT][1]

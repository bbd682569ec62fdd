"""A record's JSON text, without writing a campaign's whole journal again each time that it gains a line."""

from collections.abc import Iterator, Mapping
from copy import copy
from operator import is_
from typing import Any

from vulcania.core.stored import Stored, write
from vulcania_web.storage.parsing import dumps
from vulcania_web.storage.records import Record, to_json

_BLOCK = 100
_KEPT = "_list_text"
"""The first member of a long list keeps the list's whole blocks, and their text, under this name."""


def text_for(record: Record) -> str:
    """The same as `dumps` of `to_json`."""
    heads = dict(_heads(record))
    if not heads:
        return dumps(to_json(record))
    short = copy(record)
    vars(short).update({name: getattr(record, name)[len(head) :] for name, head in heads.items()})
    texts = {name: dumps(value) for name, value in to_json(short).items()}
    texts |= {name: f"{_text_of(head)},{texts[name][1:]}" for name, head in heads.items() if name in texts}
    return "{" + ",".join(f"{dumps(name)}:{text}" for name, text in texts.items()) + "}"


def keep_as_read(record: Record, raw: Mapping[str, Any]) -> None:
    """Take the text of a record's long lists from the value that this format wrote, so its first save is quick too."""
    for name, head in _heads(record):
        if name in raw:
            vars(head[0])[_KEPT] = head, dumps(raw[name][: len(head)])[:-1]


def _heads(record: Record) -> Iterator[tuple[str, tuple[Stored, ...]]]:
    """The whole blocks of each long list, which leave at least one member over."""
    for name, members in vars(record).items():
        if type(members) is tuple and len(members) > _BLOCK and isinstance(members[0], Stored):
            yield name, members[: (len(members) - 1) // _BLOCK * _BLOCK]


def _text_of(head: tuple[Stored, ...]) -> str:
    """Give the list's text without its closing bracket."""
    kept = vars(head[0])
    known, text = kept.get(_KEPT, ((), ""))
    if not known or not all(map(is_, known, head)) or len(known) > len(head):
        text = dumps(write(head))[:-1]
    elif len(known) < len(head):
        text = f"{text},{dumps(write(head[len(known) :]))[1:-1]}"
    kept[_KEPT] = head, text
    return text

"""A record's JSON text, without writing a campaign's whole journal again each time that it gains a line."""

from collections.abc import Mapping
from typing import Any

from vulcania_web.storage.parsing import dumps

_BLOCK = 200
_written: list[Any] = [[], ""]
"""The whole blocks of the latest long list, and their text."""


def record_text(fields: Mapping[str, Any]) -> str:
    """The same as `dumps`."""
    if not any(map(_is_long, fields.values())):
        return dumps(fields)
    texts = (f"{dumps(name)}:{_list_text(each) if _is_long(each) else dumps(each)}" for name, each in fields.items())
    return f"{{{','.join(texts)}}}"


def _is_long(value: object) -> bool:
    return type(value) is list and len(value) > _BLOCK


def _list_text(members: list[Any]) -> str:
    cut = (len(members) - 1) // _BLOCK * _BLOCK
    if members[:cut] != _written[0]:
        _written[:] = members[:cut], dumps(members[:cut])[:-1]
    return f"{_written[1]},{dumps(members[cut:])[1:]}"

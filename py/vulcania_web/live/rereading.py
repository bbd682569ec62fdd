"""Reading a record that the host has sent again, most of which is as it was."""

from typing import Any

from vulcania.core.stored import Stored, read
from vulcania_web.storage.parsing import parse


class Rereader:
    """Keeps the JSON value of each record of a view, so that only the parts that differ are read the next time."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[Any, Stored]] = {}

    def read(self, key: str, text: str, shape: type[Stored]) -> Stored | None:
        """Give the record under this key, or None if its `text` is empty because it is gone."""
        last = self._last.pop(key, None)
        if not text:
            return None
        raw = parse(text)
        self._last[key] = raw, read(_with_known_parts(raw, *last) if last else raw, shape)
        return self._last[key][1]


def _with_known_parts(raw: Any, earlier_raw: Any, earlier: object) -> Any:
    """A JSON value in which each part that has been read before is the record that it was read as."""
    if isinstance(earlier, Stored) and isinstance(raw, dict) and isinstance(earlier_raw, dict):
        if raw == earlier_raw:
            return earlier
        return {name: _with_known_parts(raw[name], earlier_raw.get(name), vars(earlier).get(name)) for name in raw}
    if isinstance(earlier, tuple) and isinstance(raw, list) and earlier_raw and isinstance(earlier[0], Stored):
        known = dict(zip(map(repr, earlier_raw), earlier, strict=True))
        return [known.get(repr(each), each) for each in raw]
    return raw

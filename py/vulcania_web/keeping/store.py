"""The records on this device, one to a key. An action's changes are saved together or not at all."""

import json
from typing import Any, NamedTuple, TypeVar

from vulcania.refusal import Refusal
from vulcania_web.keeping.records import Record, from_json, kind_of, to_json
from vulcania_web.keeping.storage import Storage, StorageError

R = TypeVar("R", bound=Record)

PREFIX = "vulcania:"


class Change(NamedTuple):
    """None is a record that does not exist."""

    before: Any
    after: Any


def key_of(shape: type[Record], id: str) -> str:
    return f"{PREFIX}{kind_of(shape)}:{id}"


class Store:
    """A record is parsed when it is first asked for."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.damaged: dict[str, str] = {}
        """Why each unreadable key could not be read. Its text is left as it is."""
        self.unsaved: set[str] = set()
        """Keys whose latest state is only in memory."""
        self._saved: dict[str, Any] = {}
        self._pending: dict[str, Any] = {}
        self._names: dict[str, str] = {}

    def get(self, shape: type[R], id: str) -> R | None:
        record: R | None = self.at(key_of(shape, id))
        return record

    def need(self, shape: type[R], id: str) -> R:
        record = self.get(shape, id)
        if record is None:
            raise Refusal(f"That {kind_of(shape)} is not on this device.")
        return record

    def one(self, shape: type[R]) -> R:
        """The record of a kind that has only one, such as the table's settings, or its defaults."""
        default = shape()
        return self.get(shape, default.id) or default

    def all(self, shape: type[R]) -> list[R]:
        prefix = key_of(shape, "")
        in_memory = (key for key in (*self.unsaved, *self._pending) if key.startswith(prefix))
        return [record for key in sorted({*self.storage.keys(prefix), *in_memory}) if (record := self.at(key))]

    def names(self, shape: type[Record]) -> dict[str, str]:
        """The name of each record of a kind, by key, without the cost of reading them all."""
        prefix = key_of(shape, "")
        names = {key: self._name_at(key) for key in (*self.storage.keys(prefix), *self.unsaved, *self._pending)}
        return {key: name for key, name in names.items() if name is not None and key.startswith(prefix)}

    def _name_at(self, key: str) -> str | None:
        if key in self._saved:
            return getattr(self.at(key), "name", None)
        if key not in self._names:
            try:
                self._names[key] = str(json.loads(self.storage.get(key) or "")["name"])
            except (ValueError, LookupError, TypeError):
                return getattr(self.at(key), "name", None)
        return self._names[key]

    def at(self, key: str) -> Any:
        if key in self._pending:
            return self._pending[key]
        if key not in self._saved:
            self._saved[key] = self._load(key)
        return self._saved[key]

    def put(self, record: Record) -> None:
        self.stage(key_of(type(record), record.id), record)

    def delete(self, record: Record) -> None:
        self.stage(key_of(type(record), record.id), None)

    def stage(self, key: str, record: Record | None) -> None:
        self.at(key)
        self._pending[key] = record

    def commit(self) -> dict[str, Change]:
        """Save what was staged, and try again whatever could not be saved before."""
        changes = {key: Change(self._saved[key], new) for key, new in self._pending.items() if new != self._saved[key]}
        self._pending = {}
        for key, change in changes.items():
            self._saved[key] = change.after
        for key in {*self.unsaved, *changes}:
            self._save(key)
        return changes

    def roll_back(self) -> None:
        self._pending = {}

    def forget(self, key: str | None) -> None:
        """Another tab changed this key, or with None cleared them all."""
        self._names = {}
        for each in ({key} if key else set(self._saved)) - self.unsaved:
            self._saved.pop(each, None)
            self.damaged.pop(each, None)

    def _load(self, key: str) -> Any:
        text = self.storage.get(key)
        try:
            return None if text is None else from_json(json.loads(text))
        except (Refusal, ValueError) as error:
            self.damaged[key] = str(error)
            return None

    def _save(self, key: str) -> None:
        record = self._saved[key]
        try:
            self.storage.set(key, record and json.dumps(to_json(record), separators=(",", ":")))
            self.unsaved.discard(key)
        except StorageError:
            self.unsaved.add(key)

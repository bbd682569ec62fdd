"""A store that also shows the records lent by a live table's host."""

from collections.abc import Iterable
from typing import Any, TypeVar

from vulcania.core.refusal import Refusal
from vulcania_web.storage.backend import Storage
from vulcania_web.storage.records import Record
from vulcania_web.storage.store import Change, Store

R = TypeVar("R", bound=Record)


class LendingStore(Store):
    """A lent record is found by its id, in place of the device's own, and cannot be changed.

    It is never saved or listed, so it gets into no roster and no backup.
    """

    def __init__(self, storage: Storage) -> None:
        self.revision = 0
        """Goes up whenever the device's own records may have changed."""
        self._lent: dict[tuple[type, str], Any] = {}
        super().__init__(storage)

    def lend(self, records: Iterable[Record]) -> None:
        """Have these in place of all that were lent before."""
        self._lent = {(type(record), record.id): record for record in records}

    def borrowed(self, shape: type[R]) -> list[R]:
        return [record for (each, _), record in self._lent.items() if each is shape]

    def is_lent(self, record: Record) -> bool:
        return (type(record), record.id) in self._lent

    def get(self, shape: type[R], id: str) -> R | None:
        record: R | None = self._lent.get((shape, id))
        return record or super().get(shape, id)

    def shown(self, shape: type[R]) -> R:
        """Give the lent record of a class that has only one and is never saved, or its defaults."""
        return next(iter(self.borrowed(shape)), None) or shape()

    def put(self, record: Record) -> None:
        if not self.is_lent(record):
            super().put(record)
        elif record != self.get(type(record), record.id):
            raise Refusal("At a live table, that is not this device's to change.")

    def delete(self, record: Record) -> None:
        if self.is_lent(record):
            raise Refusal("At a live table, that is not this device's to change.")
        super().delete(record)

    def commit(self, *arguments: Any) -> dict[str, Change]:
        changes = super().commit(*arguments)
        self.revision += bool(changes)
        return changes

    def forget(self, key: str | None) -> None:
        self.revision += 1
        super().forget(key)

"""The records on this device, one to a key. An action's changes are saved together or not at all."""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.core.refusal import Refusal
from vulcania_web.storage.backend import Storage, StorageError
from vulcania_web.storage.long_texts import keep_as_read, text_for
from vulcania_web.storage.records import DROPPED_KIND, FORMAT, VERSION, Record, from_json, kind_of, opened, to_json
from vulcania_web.storage.together import upgraded_fight

R = TypeVar("R", bound=Record)

PREFIX = "vulcania:"
# Text that cannot be read is never written over: a record that needs its key is saved beside it, under this suffix.
SPARE = "~"
# Nearly every action adds to these, and no other record depends on what they say.
_SHARED = {f"{PREFIX}log:log", f"{PREFIX}upkeep:upkeep"}
_PROBE = "vulcania-probe"
# How the text of every record in this format starts.
_OPENING = f'{{"format":"{FORMAT}","version":{VERSION},'


class Change(NamedTuple):
    """A record before and after an action. None is a record that does not exist."""

    before: Any
    after: Any


class Arrived(Change):
    """A change that was made on another device, or at another time, and only taken in."""


class Outdated(Exception):
    """Another tab saved a record after this one read it, so the action has to run again."""


class _Slot(NamedTuple):
    """Where a record is stored, and what was there when this tab last looked."""

    key: str
    text: str | None
    record: Any


def key_of(shape: type[Record], id: str) -> str:
    return f"{PREFIX}{kind_of(shape)}:{id}"


class Store:
    """The records of this device. A record is parsed when it is first asked for."""

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.damaged: dict[str, str] = {}
        """Why each unreadable key that has been asked for could not be read."""
        self.unsaved: dict[str, Any] = {}
        """The records whose latest state is only in memory, by key."""
        self.overtaken: list[Record] = []
        """Versions of records that gave way to another tab's, and are stored nowhere."""
        self.given_up: list[Any] = []
        """The records that the latest commit dropped to make room."""
        self.taken_in: dict[str, Any] = {}
        """The staged copies that are not this device's own changes, by key."""
        self._no_room = ""
        self._slots: dict[str, _Slot] = {}
        self._pending: dict[str, Any] = {}
        self._listings: dict[str, set[str]] = {}
        self._shelves: dict[str, list[Any]] = {}
        """The stored records of each kind that has been listed since one of them changed."""
        self._names: dict[str, str] = {}
        self._upgrade(PREFIX)

    def get(self, shape: type[R], id: str) -> R | None:
        record: R | None = self.at(key_of(shape, id))
        return record

    def need(self, shape: type[R], id: str) -> R:
        record = self.get(shape, id)
        if record is None and (cause := self.damaged.get(key_of(shape, id))):
            raise Refusal(f"That {kind_of(shape)} cannot be read. {cause} It is kept untouched, under Settings.")
        if record is None:
            raise Refusal(f"That {kind_of(shape)} is not on this device.")
        return record

    def one(self, shape: type[R]) -> R:
        """The record of a kind that has only one, such as the table's settings, or its defaults."""
        default = shape()
        return self.get(shape, default.id) or default

    def all(self, shape: type[R]) -> list[R]:
        prefix = key_of(shape, "")
        shelves = {} if self._in_memory(prefix) else self._shelves
        if prefix not in shelves:
            shelves[prefix] = [*filter(None, map(self.at, self.listing(prefix)))]
        return shelves[prefix].copy()

    def names(self, shape: type[Record]) -> dict[str, str]:
        """The name of each record of a kind, by key, without the cost of reading them all."""
        return {key: name for key in self.listing(key_of(shape, "")) if (name := self._name_at(key)) is not None}

    def holds(self, kind: str) -> bool:
        """Whether there may be a record of this kind, without importing its rules."""
        return bool(self.listing(f"{PREFIX}{kind}:"))

    def listing(self, prefix: str = PREFIX) -> list[str]:
        """Every key that may hold a record."""
        if prefix not in self._listings:
            self._listings[prefix] = {key.rstrip(SPARE) for key in self.storage.keys(prefix)}
        return sorted(self._listings[prefix].union(self._in_memory(prefix)))

    def at(self, key: str) -> Any:
        return self._pending[key] if key in self._pending else self._committed(key)

    def find(self, kind: str, id: str) -> Any:
        return self.at(f"{PREFIX}{kind}:{id}")

    def text_of(self, record: Record) -> str:
        """A record's JSON, which need not be written again if it is stored."""
        slot = self._slots.get(key_of(type(record), record.id))
        text = slot.text if slot and slot.record is record else None
        return text if text and text.startswith(_OPENING) else text_for(record)

    def put(self, record: Record) -> None:
        self.stage(key_of(type(record), record.id), record)

    def take_in(self, record: Record) -> None:
        """Stage a merged or imported copy as it is. Only what is changed in it afterwards counts as this device's."""
        self.put(record)
        self.taken_in[key_of(type(record), record.id)] = record

    def delete(self, record: Record) -> None:
        self.stage(key_of(type(record), record.id), None)

    def stage(self, key: str, record: Record | None) -> None:
        self._slot(key)
        self._pending[key] = record

    def changes(self) -> dict[str, Change]:
        """What has been staged and differs from before."""
        changes = {key: Change(old, new) for key, new in self._pending.items() if new != (old := self._committed(key))}
        for key in self.taken_in:  # a character's lineage may be all that differs, which `!=` does not see
            old, new = self._committed(key), self._pending[key]
            if key in changes or (old and new and to_json(old) != to_json(new)):
                changes[key] = Arrived(old, new)
        return changes

    def must_fit(self, otherwise: str) -> None:
        """Have the next commit refuse with these words if storage is full, and not keep its changes in memory."""
        self._no_room = otherwise

    def commit(self, dispensable: Callable[["Store"], list[str]] = lambda _: []) -> dict[str, Change]:
        """Save what was staged, with whatever could not be saved before. Raises Outdated before changing anything.

        If storage is full, the records at the `dispensable` keys make room, from the first on. What still cannot be
        saved waits in memory, and holds up only later changes to the same records.
        """
        if not all(map(self._is_current, (*self._pending, *self.unsaved))):
            raise Outdated
        changes = self.changes()
        staged = {key: change.after for key, change in changes.items()}
        waiting, self.given_up = self.unsaved | staged, []
        if self._saved(waiting):
            waiting = {}
        elif dropped := self._saved_without(waiting, dispensable(self)):
            self.given_up, waiting = list(dropped.values()), {}
            before = dropped | {key: change.before for key, change in changes.items()}
            changes |= {key: Change(before[key], None) for key in dropped}
        elif self.unsaved and self.unsaved.keys() & staged.keys() <= _SHARED and self._saved(staged):
            waiting = {key: record for key, record in self.unsaved.items() if key not in staged}
        elif self._no_room and not self._is_blocked():
            raise Refusal(self._no_room)
        self.unsaved = waiting
        self.roll_back()
        return {key: change for key, change in changes.items() if change.before or change.after}

    def roll_back(self) -> None:
        self._pending, self.taken_in, self._no_room = {}, {}, ""

    def forget(self, key: str | None) -> None:
        """Drop what was read, to read it afresh. Another tab may have changed this key, or with None any of them."""
        for kept in (self._listings, self._shelves):
            for prefix in [prefix for prefix in kept if not key or key.startswith(prefix)]:
                del kept[prefix]
        if key:
            self._names.pop(key, None)
        else:
            self._names = {}
        for each in {key.rstrip(SPARE)} & self._slots.keys() if key else list(self._slots):
            if not self._is_current(each):
                del self._slots[each]
                self.damaged = {other: why for other, why in self.damaged.items() if other.rstrip(SPARE) != each}
                if record := self.unsaved.pop(each, None):
                    self.overtaken.append(record)
        self._upgrade(key or PREFIX)

    def recover(self, text: str) -> None:
        """Take what another tab saved in the very instant that this one saved over it."""
        with suppress(Refusal, ValueError):
            self.overtaken.append(from_json(json.loads(text)))

    def discard(self, damaged: str) -> None:
        """Remove a key's unreadable text at once. A record that was saved beside it takes its place."""
        key = damaged.rstrip(SPARE)
        slot = self._slot(key)
        with suppress(StorageError):
            self.storage.set(damaged, slot.text)
            self.storage.set(slot.key, None)
        self.damaged.pop(damaged, None)
        self._slots[key] = self._load(key)
        self._listings, self._shelves = {}, {}

    def _upgrade(self, prefix: str) -> None:
        """Rewrite an older format's records, all together. If storage refuses, they are upgraded only in memory."""
        older = {}
        for key in sorted(self.storage.keys_unless(prefix, _OPENING)):
            if key.startswith(f"{PREFIX}{DROPPED_KIND}:"):
                older[key] = self.storage.get(key) or ""
                self._slots[key], self.unsaved[key] = _Slot(key, older[key], None), None
            with suppress(Refusal, ValueError, RecursionError):
                text = self.storage.get(key) or ""
                if key not in self.unsaved and (found := opened(json.loads(text))).older:
                    older[key] = text
                    if not found.is_older_fight and (slot := self._slot(key.rstrip(SPARE))).key == key:
                        self.unsaved[key.rstrip(SPARE)] = slot.record
        for key, text in older.items():
            with suppress(Refusal, ValueError):
                self._upgrade_fight(key, text)
        if older and self._saved(self.unsaved):
            self.unsaved = {}

    def _upgrade_fight(self, key: str, text: str) -> None:
        if opened(raw := json.loads(text)).is_older_fight:
            catalogue = Catalogue(pack.entries for pack in self.all(Pack) if pack.on)
            fight, *changed = upgraded_fight(raw, self.find, catalogue)
            if key_of(type(fight), fight.id) == key:
                self._slots[key] = _Slot(key, text, None)
                self.damaged.pop(key, None)
                self.unsaved |= {key_of(type(each), each.id): each for each in (fight, *changed)}

    def _in_memory(self, prefix: str) -> list[str]:
        return [key for key in (*self.unsaved, *self._pending) if key.startswith(prefix)]

    def _committed(self, key: str) -> Any:
        return self.unsaved[key] if key in self.unsaved else self._slot(key).record

    def _slot(self, key: str) -> _Slot:
        if key not in self._slots:
            self._slots[key] = self._load(key)
        return self._slots[key]

    def _is_current(self, key: str) -> bool:
        slot = self._slots[key]
        return self.storage.get(slot.key) == slot.text and (slot.key == key or self._load(key).key == slot.key)

    def _name_at(self, key: str) -> str | None:
        if key not in self._slots and key not in self._names:
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                self._names[key] = str(json.loads(self.storage.get(key) or "")["name"])
        if key in self._names and key not in self._slots:
            return self._names[key]
        return getattr(self.at(key), "name", None)

    def _load(self, key: str) -> _Slot:
        while (text := self.storage.get(key)) is not None:
            try:
                record = from_json(raw := json.loads(text))
                if key_of(type(record), record.id) != key.rstrip(SPARE):
                    raise Refusal("It is filed under another record’s key.")
                if text.startswith(_OPENING):
                    keep_as_read(record, raw)
                return _Slot(key, text, record)
            except (Refusal, ValueError, RecursionError) as error:
                self.damaged[key] = str(error) if isinstance(error, Refusal) else "Its text is cut off or garbled."
                key += SPARE
        return _Slot(key, None, None)

    def _is_blocked(self) -> bool:
        """Whether the browser stores nothing at all for this site, so that all play is in memory."""
        if self.storage.keys(PREFIX):
            return False
        try:
            self.storage.set(_PROBE, "1")
            self.storage.set(_PROBE, None)
        except StorageError:
            return True
        return False

    def _saved_without(self, records: Mapping[str, Any], keys: list[str]) -> dict[str, Any]:
        """Save the records, dropping those at the first 1, 2, 4... of these keys. Gives what it took, if any did."""
        stored = next((slot for key in keys if (slot := self._slots[key]).text), None)
        with suppress(StorageError):
            if stored:  # nothing is taken out of a storage that would not let it be put back
                self.storage.set(stored.key, stored.text)
            for power in range((2 * len(keys) - 1).bit_length() if keys else 0):
                dropped = {key: self.at(key) for key in keys[: 2**power]}
                if self._saved({**records, **dict.fromkeys(dropped)}):
                    return dropped
        return {}

    def _saved(self, records: Mapping[str, Any]) -> bool:
        try:
            self._save(records)
        except StorageError:
            return False
        return True

    def _save(self, records: Mapping[str, Any]) -> None:
        """Write the changes, all or none.

        Writes that free space go first. If one is refused, those before it are taken back.
        """
        old = self._slots
        new = {key: _Slot(old[key].key, record and text_for(record), record) for key, record in records.items()}
        written: list[str] = []
        try:
            for key in sorted(new, key=lambda key: len(new[key].text or "") - len(old[key].text or "")):
                self.storage.set(new[key].key, new[key].text)
                written.append(key)
        except StorageError:
            for key in reversed(written):
                self.storage.set(old[key].key, old[key].text)
            raise
        self._slots |= new
        for key in new:
            self._shelves.pop(f"{PREFIX}{key.split(':')[1]}:", None)
        for prefix, listing in self._listings.items():
            listing.update(key for key in new if key.startswith(prefix))
            listing.difference_update(slot.key for slot in new.values() if slot.text is None)

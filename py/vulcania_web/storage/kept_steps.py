"""A fight's latest undo steps, put by when the page is left so that they outlast a reload."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from vulcania.core.refusal import Refusal
from vulcania_web.storage.backend import StorageError
from vulcania_web.storage.logs import LOG
from vulcania_web.storage.records import from_json, to_json
from vulcania_web.storage.store import PREFIX, Change, Store
from vulcania_web.storage.undo_step import UndoStep

KEY = "vulcania-undo"
FIGHTS = (f"{PREFIX}fight:", f"{PREFIX}sky-battle:")
MOST_STEPS = 10
MOST_CHARACTERS = 150_000


def put_by(store: Store, steps: Sequence[UndoStep]) -> None:
    """Keep what fits of the steps of the fight that was played last. With no room, keep none."""
    fight = next((key for step in reversed(steps) for key in step.changes if key.startswith(FIGHTS)), "")
    rows: list[str] = []
    if fight and store.at(fight):
        for step in [each for each in reversed(steps) if fight in each.changes][:MOST_STEPS]:
            changes = {
                key: [each and to_json(each) for each in pair] for key, pair in step.changes.items() if key != LOG
            }
            row = json.dumps([step.page, step.words, changes], separators=(",", ":"), ensure_ascii=False)
            if sum(map(len, rows)) + len(row) > MOST_CHARACTERS:
                break
            rows.append(row)
    with suppress(StorageError):
        store.storage.set(KEY, None)
        if rows:
            store.storage.set(KEY, json.dumps([fight, to_json(store.at(fight))])[:-1] + f",[{','.join(rows)}]]")


def taken_up(store: Store, steps: Sequence[UndoStep]) -> list[UndoStep]:
    """Read the steps that were put by, oldest first, if they lead up to these or to the fight as it is."""
    with suppress(Refusal, ValueError, TypeError, AttributeError):
        fight, left_as, rows = json.loads(store.storage.get(KEY) or "")
        since = next((step.changes[fight].before for step in steps if fight in step.changes), store.at(fight))
        if since == from_json(left_as):
            return [UndoStep(_changes(changes), page, said) for page, said, changes in reversed(rows)]
    return []


def _changes(raw: dict[str, Any]) -> dict[str, Change]:
    return {key: Change(*(each and from_json(each) for each in pair)) for key, pair in raw.items()}

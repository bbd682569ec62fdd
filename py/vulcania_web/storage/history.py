"""Undo. Records never change in place, so a step back is just their earlier values."""

from collections import deque
from typing import NamedTuple

from vulcania.core.refusal import Refusal
from vulcania_web.storage.store import PREFIX, Change, Store

STEPS_KEPT = 100

# What was rolled stays on record, and a display setting is no move in the game.
_NEVER_UNDONE = (f"{PREFIX}log:", f"{PREFIX}preferences:", f"{PREFIX}upkeep:")
# Undoing an import forgets the version that came in, but sending one out is no step and stands in the way of none.
_CARRIED_ALONG = f"{PREFIX}versions:"


class UndoStep(NamedTuple):
    changes: dict[str, Change]


class History:
    def __init__(self) -> None:
        self._steps: deque[UndoStep] = deque(maxlen=STEPS_KEPT)

    def record(self, changes: dict[str, Change], *, merge: bool = False) -> None:
        """Keep an action's changes for Undo.

        With `merge`, changes that carry on from the last step join it, so a typed sentence is one step.
        """
        changes = {key: change for key, change in changes.items() if not key.startswith(_NEVER_UNDONE)}
        if merge and self._steps and self._steps[-1].changes.keys() == changes.keys():
            earlier = self._steps.pop().changes
            changes = {key: Change(earlier[key].before, change.after) for key, change in changes.items()}
        if not all(key.startswith(_CARRIED_ALONG) for key in changes):
            self._steps.append(UndoStep(changes))

    def latest(self, key: str = "") -> UndoStep | None:
        """The last step, or the last that changed this key."""
        return next((step for step in reversed(self._steps) if not key or key in step.changes), None)

    def undo(self, store: Store, key: str = "") -> None:
        step = self.latest(key)
        if step is None:
            raise Refusal("There is nothing to undo.")
        changed_since = (each for each, change in step.changes.items() if store.at(each) != change.after)
        if not all(each.startswith(_CARRIED_ALONG) for each in changed_since):
            raise Refusal("That can no longer be undone: something it touched has changed since.")
        for each, change in step.changes.items():
            store.stage(each, change.before)
        store.commit()
        self._steps.remove(step)

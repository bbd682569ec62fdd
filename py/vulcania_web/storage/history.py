"""Undo. Records never change in place, so a step back is just their earlier values."""

from collections import deque
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from vulcania.character.character import Character
from vulcania.core.edits import Edit, edits_between, followed_by, without_change
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania_web.storage.stamps import stamp_changes
from vulcania_web.storage.store import PREFIX, Arrived, Change, Store

STEPS_KEPT = 100

# What was rolled stays on record, and a display setting is no move in the game.
_NEVER_UNDONE = (f"{PREFIX}log:", f"{PREFIX}preferences:", f"{PREFIX}upkeep:", f"{PREFIX}seating:")
_CHARACTER = f"{PREFIX}character:"
_CHANGED_SINCE = "That can no longer be undone: something it touched has changed since."


class UndoStep(NamedTuple):
    changes: dict[str, Change]
    in_fight: bool = False
    """It was taken on a fight's own page."""


class History:
    def __init__(self) -> None:
        self._steps: deque[UndoStep] = deque(maxlen=STEPS_KEPT)

    def record(self, changes: dict[str, Change], *, merge: bool = False, in_fight: bool = False) -> None:
        """Keep an action's changes for Undo.

        With `merge`, changes that carry on from the last step join it, so a typed sentence is one step.
        """
        changes = {key: change for key, change in changes.items() if not key.startswith(_NEVER_UNDONE)}
        if merge and self._steps and self._steps[-1].changes.keys() == changes.keys():
            earlier = self._steps.pop().changes
            changes = {key: Change(earlier[key].before, change.after) for key, change in changes.items()}
        if changes:
            self._steps.append(UndoStep(changes, in_fight))

    def latest(self, key: str = "") -> UndoStep | None:
        """Find the last step, or the last that changed this key. What a fight did is no step of a character's own."""
        steps = (step for step in reversed(self._steps) if not (step.in_fight and key.startswith(_CHARACTER)))
        return next((step for step in steps if not key or key in step.changes), None)

    def undo(self, store: Store, key: str = "") -> None:
        """Take the latest step back. What a fight has done since stays."""
        step = self.latest(key)
        if step is None:
            raise Refusal("There is nothing to undo.")
        undone = {each: change.before for each, change in step.changes.items()}
        edits: list[Edit] = []
        for each in sorted(step.changes, key=lambda each: not each.startswith(_CHARACTER)):
            (before, after), now = step.changes[each], store.at(each)
            if now == after:
                pass
            elif isinstance(now, Character) and before and self._only_fought_since(step, each):
                undone[each] = without_change(now, before, after)
            elif isinstance(now, SavedScene) and isinstance(after, SavedScene) and key.startswith(_CHARACTER):
                earlier = before if isinstance(before, SavedScene) else SavedScene()
                undone[each] = _going_on_without(now, earlier, after, edits)
            else:
                raise Refusal(_CHANGED_SINCE)
            if isinstance(now, Character) and (restored := undone[each]):
                edits += edits_between(f"character:{now.id}", now, restored)
        for each, record in undone.items():
            store.stage(each, record)
            if isinstance(step.changes[each], Arrived) and record is step.changes[each].before and record:
                store.take_in(record)  # as if it had never come, so that it can be merged again
        stamp_changes(store)
        store.commit()
        self._steps.remove(step)

    def _only_fought_since(self, step: UndoStep, key: str) -> bool:
        later = takewhile(lambda each: each is not step, reversed(self._steps))
        return not step.in_fight and {each.in_fight for each in later if key in each.changes} == {True}


def _going_on_without(now: SavedScene, before: SavedScene, after: SavedScene, edits: list[Edit]) -> SavedScene:
    """Take a sheet's step out of a scene that has gone on since. `edits` are what that does to the characters."""
    its_own = now.script and after.script and now.script.commands[0] == after.script.commands[0]
    now = replace(now, script=None) if its_own and before.script != after.script else now
    if not isinstance(now, Fight):
        return now
    combatants = without_change(now.combatants, before.combatants, after.combatants)
    return replace(now, combatants=combatants, changes=followed_by(now.changes, edits))

"""Undo. Records never change in place, so a step back is just their earlier values."""

from collections import deque
from dataclasses import replace
from typing import Any

from vulcania.character.character import Character
from vulcania.core.edits import Edit, edits_between, followed_by, without_change
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight, SavedScene
from vulcania_web.storage import kept_steps
from vulcania_web.storage.logs import LOG, SET_ASIDE, follow_party, log_without
from vulcania_web.storage.stamps import stamp_changes
from vulcania_web.storage.store import PREFIX, Arrived, Change, Store
from vulcania_web.storage.undo_step import UndoStep, added

STEPS_KEPT = 100

# A display setting is no move in the game.
_NEVER_UNDONE = (f"{PREFIX}book:", f"{PREFIX}preferences:", f"{PREFIX}upkeep:", f"{PREFIX}seating:")
_CHARACTER = f"{PREFIX}character:"
_PARTY = f"{PREFIX}party:"
_NOT_A_SHEETS = ("#/fight", "#/narrator")
_CHANGED_SINCE = "That can no longer be undone: something it touched has changed since."


class History:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._steps: deque[UndoStep] = deque(maxlen=STEPS_KEPT)
        self._left: dict[str, Any] = {}
        """Each record as this tab's steps left it."""
        self._taken_up = False

    def record(self, step: UndoStep) -> UndoStep | None:
        """Keep an action's changes for Undo. Those of one run of keys join up, so a typed sentence is one step."""
        skipped = (*_NEVER_UNDONE, *[LOG] * any(key.startswith(SET_ASIDE) for key in step.changes))
        step.changes = {key: change for key, change in step.changes.items() if not key.startswith(skipped)}
        self._left |= {key: change.after for key, change in step.changes.items()}
        if step.changes.keys() <= {LOG}:
            return None
        if self.typed(step.typing):
            earlier = self._steps.pop().changes
            step.changes = earlier | {
                key: Change(earlier.get(key, change).before, change.after) for key, change in step.changes.items()
            }
        self._steps.append(step)
        return step

    def typed(self, typing: int) -> UndoStep | None:
        """Find the step of this run of keys, if it is the latest."""
        return self._steps[-1] if typing and self._steps and self._steps[-1].typing == typing else None

    def latest(self, key: str = "") -> UndoStep | None:
        """Find the last step of all, or of a route, or that changed a record's key, or the step with this id.

        What a fight or the Narrator did is no step of a character's own.
        """
        if key.startswith(kept_steps.FIGHTS):
            self._take_up()
        elsewhere = _NOT_A_SHEETS if key.startswith(_CHARACTER) else ()
        steps = (step for step in reversed(self._steps) if not step.page.startswith(elsewhere))
        return next((step for step in steps if key in ("", step.id, step.page) or key in step.changes), None)

    def undo(self, key: str = "") -> UndoStep:
        """Take back the step that `latest` finds. What other pages have done since stays."""
        step, store = self.latest(key), self._store
        if step is None:
            raise Refusal("There is nothing to undo.")
        later = [*self._steps][self._steps.index(step) + 1 :]
        undone: dict[str, Any] = {}
        edits: list[Edit] = []
        for each in sorted(step.changes, key=lambda each: not each.startswith(_CHARACTER)):
            undone[each] = self._without(each, step.changes[each], later, edits)
            if isinstance(now := store.at(each), Character) and undone[each]:
                edits += edits_between(f"character:{now.id}", now, undone[each])
        for each, record in undone.items():
            store.stage(each, record)
            if isinstance(step.changes[each], Arrived) and record is step.changes[each].before and record:
                store.take_in(record)  # as if it had never come, so that it can be merged again
        follow_party(store)
        stamp_changes(store)
        store.commit()
        self._steps.remove(step)
        self._left |= {each: store.at(each) for each in undone}
        for other in later:
            for each in other.changes.keys() & step.changes.keys():
                if isinstance((change := other.changes[each]).before, SavedScene):
                    other.changes[each] = change._replace(
                        before=_scene_without(change.before, step.changes[each], edits)
                    )
        return step

    def put_by(self) -> None:
        """The page is being left."""
        self._take_up()
        kept_steps.put_by(self._store, self._steps)

    def _take_up(self) -> None:
        if not self._taken_up:
            self._taken_up = True
            earlier = kept_steps.taken_up(self._store, self._steps)
            self._steps = deque([*earlier, *self._steps], STEPS_KEPT)
            self._left = {key: self._store.at(key) for step in earlier for key in step.changes} | self._left

    def _without(self, key: str, change: Change, later: list[UndoStep], edits: list[Edit]) -> Any:
        """Give the record at this key as it is without the change."""
        (before, after), now = change, self._store.at(key)
        if key == LOG:
            return log_without(now, before, after)
        if now == after:
            return before
        if not (now and after) or now != self._left.get(key):
            raise Refusal(_CHANGED_SINCE)
        if isinstance(now, SavedScene):
            return _scene_without(now, change, edits) if any(key in each.changes for each in later) else before
        if key.startswith(_PARTY) and not before:  # it was first saved by this step, and is in use by now
            before = replace(after, log=(), session=1)
        if not (before and key.startswith((_CHARACTER, _PARTY))):
            raise Refusal(_CHANGED_SINCE)
        if isinstance(now, Character) and now.money < after.money - before.money:
            raise Refusal(f"That can no longer be undone: {now.name} has spent the money.")
        return without_change(now, before, after)


def _scene_without(now: SavedScene, change: Change, edits: list[Edit]) -> SavedScene:
    """Take a step out of a scene that has gone on since. `edits` are what that does to the characters."""
    before, after = change.before or SavedScene(), change.after
    its_own = now.script and after.script and now.script.commands[0] == after.script.commands[0]
    now = replace(now, script=None) if its_own and before.script != after.script else now
    if not isinstance(now, Fight):
        return now
    written = set(map(id, added(before.log, after.log)))
    kept = [id(line) not in written for line in now.log]
    return replace(
        now,
        combatants=without_change(now.combatants, before.combatants, after.combatants),
        changes=followed_by(now.changes, edits),
        log=tuple(line for line in now.log if id(line) not in written),
        fresh=sum(kept[max(0, len(kept) - now.fresh) :]),
    )

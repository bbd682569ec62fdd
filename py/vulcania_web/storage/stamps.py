"""Marking what this device changes in a character as its own, just before it is saved."""

import secrets
import string

from vulcania.character.character import Character
from vulcania.character.lineage import Writer
from vulcania.character.merging.cells import read_mark
from vulcania.character.merging.stamping import stamped
from vulcania.core.replacing import replace
from vulcania_web.storage.store import Store
from vulcania_web.storage.upkeep import Upkeep

CHARACTERS_REMEMBERED = 100


def stamp_changes(store: Store) -> None:
    """Bring the lineage of each staged character up to date. One that is new here, or only taken in, is left alone."""
    for key, (before, after) in store.changes().items():
        start = store.taken_in.get(key, before)
        if isinstance(after, Character) and start == after:
            store.put(start)  # with the lineage that came in
        elif isinstance(after, Character) and start:
            upkeep = store.one(Upkeep)
            writer = _writer(start, upkeep.last_changes.get(after.id, ""))
            store.put(done := stamped(start, after, writer))
            others = [each for each in upkeep.last_changes.items() if each[0] != after.id][1 - CHARACTERS_REMEMBERED :]
            latest = f"{done.lineage.writers[writer].count}{writer}"
            store.put(replace(upkeep, last_changes=dict([*others, (after.id, latest)])))


def _writer(character: Character, last_change: str) -> str:
    """The name under which this device changes a character.

    It takes a new one if the copy lacks its last change, as after a restore point: that change may come back.
    """
    count, writer = read_mark(last_change)
    if writer and character.lineage.writers.get(writer, Writer()).count == count:
        return writer
    return "".join(secrets.choice(string.ascii_letters) for _ in range(5))

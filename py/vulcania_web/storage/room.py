"""Saving when the browser's storage is full."""

from vulcania.core.names import plural
from vulcania_web.storage.store import Store, key_of
from vulcania_web.storage.upkeep import Binned, in_bin


def dispensable(store: Store) -> list[str]:
    """List the keys of what the bin can give up to make room, the oldest first.

    A displaced edit stays, as nobody chose to part with it. So does the version that an import is replacing.
    """
    arriving = {*store.changes(), *store.unsaved}
    binned = ((key_of(Binned, each.id), each) for each in reversed(in_bin(store)) if each.why != "displaced")
    return [key for key, each in binned if each.why == "deleted" or key not in arriving]


def room_made(given_up: list[Binned]) -> str:
    """Say what left the bin to make room."""
    *others, latest = given_up
    more = f" and {plural(len(others), 'older thing')}" if others else ""
    return f"Storage is full, so the bin no longer keeps {latest.name}{more}."

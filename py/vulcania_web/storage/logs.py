"""Keeping the device's log true: to what was undone, and to the party being run."""

from dataclasses import replace

from vulcania.dice.log import Line, Log
from vulcania_web.storage.store import PREFIX, Store
from vulcania_web.storage.undo_step import added

LOG = f"{PREFIX}log:log"
SET_ASIDE = f"{LOG}-"
"""Another party's log is at this key, followed by that party's id."""
_DESK, _PARTY = f"{PREFIX}desk:desk", f"{PREFIX}party:"


def log_without(now: Log | None, before: Log | None, after: Log | None) -> Log | None:
    """Take a step out of the log. Lines that it rewrote come back, and a roll that it made stays, as undone."""
    if not (now and after):
        return now
    earlier = before.lines if before else ()
    written, gone = added(earlier, after.lines), added(after.lines, earlier)
    rewritten = _rewritten(earlier, gone, full=len(after.lines) == Log.KEPT)
    lines, at = [*now.lines], None
    for line in reversed(written):
        places = [n for n, each in enumerate(lines) if each is line] or [n for n, e in enumerate(lines) if e == line]
        if places:
            del lines[at := places[-1]]
    if at is not None:
        lines[at:at] = rewritten or [replace(line, text="Undone.") for line in written if line.roll]
    return replace(now, lines=tuple(lines[-Log.KEPT :])) if lines else None


def _rewritten(earlier: tuple[Line, ...], gone: list[Line], *, full: bool) -> list[Line]:
    """Those of the lines that went which did not just drop off the start of a full log."""
    dropped = next((n for n, line in enumerate(gone) if line is not earlier[n]), len(gone)) if full else 0
    return gone[dropped:]


def follow_party(store: Store) -> None:
    """If the staged changes put another party in play, set the log aside and bring out that party's own."""
    changes = store.changes()
    if not any(key == _DESK or (key.startswith(_PARTY) and not all(each)) for key, each in changes.items()):
        return
    if any(key.startswith(LOG) for key in changes):  # a backup brings its parties with their logs
        return
    keys = store.listing(_PARTY)
    were = [key for key in keys if (changes[key].before if key in changes else store.at(key))]
    are = [key for key in keys if store.at(key)]
    desk = store.at(_DESK)
    now = _running(desk and desk.party, are)
    desk = changes[_DESK].before if _DESK in changes else desk
    # A party that was never saved is saved as the next one starts.
    then = _running(desk and desk.party, were) or _running(None, [key for key in are if key != _PARTY + now])
    if then and then != now and now:
        log, other = store.at(LOG), store.at(SET_ASIDE + now)
        store.stage(SET_ASIDE + then, replace(log, id=f"log-{then}") if log and _PARTY + then in are else None)
        store.stage(LOG, other and replace(other, id="log"))
        store.stage(SET_ASIDE + now, None)
    for key in {*were} - {*are}:
        store.stage(SET_ASIDE + key.removeprefix(_PARTY), None)


def _running(chosen: str | None, parties: list[str]) -> str:
    ids = [key.removeprefix(_PARTY) for key in parties]
    return chosen if chosen and chosen in ids else next(iter(ids), "")

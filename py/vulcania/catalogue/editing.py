"""Changing a pack, and one field of an entry at a time. Whatever is not named stays as it was."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.pack import Entries, Pack
from vulcania.core.names import new_id
from vulcania.core.refusal import Refusal

E = TypeVar("E", bound=Entry)
T = TypeVar("T")

GONE = object()
"""For `changed`: take this member out of its list or table."""


def entry_in(pack: Pack, kind: str, id: str) -> Any:
    """The entry that counts, which is the last with that id, or None."""
    return next((entry for entry in reversed(getattr(pack.entries, kind)) if entry.id == id), None)


def with_entry(pack: Pack, kind: str, entry: Entry) -> Pack:
    by_id = {each.id: each for each in (*getattr(pack.entries, kind), entry)}
    return changed(pack, ("entries", kind), tuple(by_id.values()))


def without_entry(entries: Entries, kind: str, id: str) -> Entries:
    return changed(entries, [kind], tuple(each for each in getattr(entries, kind) if each.id != id))


def copy_of(entry: E) -> E:
    """A new entry that starts out like this one, and claims neither its page, its other names nor its other Ranks."""
    copy = replace(entry, id=new_id(), name=f"{entry.name} (copy)", page=None, aliases=())
    return changed(copy, ["series"], "") if isinstance(entry, Adversary) else copy


def part_at(whole: object, path: Sequence[str]) -> Any:
    """What a path such as ("features", "0", "name") leads to."""
    part: Any = whole
    try:
        for step in path:
            if isinstance(part, tuple):
                part = part[int(step)]
            else:
                part = part[step] if isinstance(part, Mapping) else getattr(part, step)
    except (LookupError, AttributeError, ValueError) as error:
        raise Refusal("That part of the entry is no longer there.") from error
    return part


def changed(whole: T, path: Sequence[str], value: Any) -> T:
    """`whole` with `value` at the path. Raises ValueError if the entry's own checks turn it down."""
    holder: Any = whole
    step, *rest = path
    if rest:
        value = changed(part_at(holder, [step]), rest, value)
    if isinstance(holder, tuple):
        part_at(holder, [step])
        holder = (*holder[: int(step)], *([] if value is GONE else [value]), *holder[int(step) + 1 :])
    elif isinstance(holder, Mapping):
        holder = {key: each for key, each in {**holder, step: value}.items() if each is not GONE}
    else:
        part_at(holder, [step])
        holder = replace(holder, **{step: value})
    result: T = holder
    return result

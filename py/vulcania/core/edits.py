"""What was done to a record, kept so that it can be taken back from the record as it is later.

Taking back leaves alone whatever else has happened since: a Wound healed on the sheet stays healed, and a rope bought
meanwhile stays bought.
"""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from functools import cache
from itertools import groupby
from typing import Any, TypeVar, get_args, get_type_hints

from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored, read, write

S = TypeVar("S", bound=Stored)
_shapes_in: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@dataclass(frozen=True, kw_only=True)
class Edit(Stored):
    """One value of a record before and after, as JSON text. `path` names fields, and last perhaps an id or a key."""

    record: str
    path: tuple[str, ...]
    before: str = "null"
    after: str = "null"
    at: int = 0
    """Where the item stood in its list or, for a plain list, how many items at its start were left alone."""


def edits_between(
    record: str, before: Stored, after: Stored, ignored: Collection[str] = (), path: tuple[str, ...] = ()
) -> Iterator[Edit]:
    """List what turned `before` into `after`, apart from the `ignored` fields."""
    for each in fields(before) if before is not after else ():
        old, new = getattr(before, each.name), getattr(after, each.name)
        if old is new or each.name in ignored or not each.compare or old == new:
            continue
        was, now, here = _by_key(old), _by_key(new), (*path, each.name)
        if isinstance(old, Stored) and isinstance(new, Stored):
            yield from edits_between(record, old, new, path=here)
        elif was is not None and now is not None:
            for at, key in reversed([*enumerate({**was, **now})]):  # so that they go back first to last
                if was.get(key) is not now.get(key) and was.get(key) != now.get(key):
                    texts = {"before": _text(was.get(key)), "after": _text(now.get(key))}
                    yield Edit(record=record, path=(*here, key), at=at, **texts)
        elif isinstance(old, tuple) and isinstance(new, tuple):
            at = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
            yield Edit(record=record, path=here, before=_text(old[at:]), after=_text(new[at:]), at=at)
        else:
            yield Edit(record=record, path=here, before=_text(old), after=_text(new))


def followed_by(earlier: Sequence[Edit], later: Iterable[Edit]) -> tuple[Edit, ...]:
    """Join two runs of edits. One that carries on from another becomes part of it, so a long fight keeps few."""
    edits = [*earlier]
    for edit in later:
        same = (each for each in reversed(edits) if each.record == edit.record and each.path == edit.path)
        last = next(same, None)
        if last and last.after == edit.before and (last.at == edit.at or not edit.before.startswith("[")):
            del edits[len(edits) - 1 - edits[::-1].index(last)]
            edit = replace(last, after=edit.after)  # noqa: PLW2901
        if edit.before != edit.after:
            edits.append(edit)
    return tuple(edits)


def taken_back(record: str, now: S, edits: Iterable[Edit]) -> S:
    """Undo the edits to this record, the latest first."""
    try:
        return _undone(now, [each for each in edits if each.record == record][::-1], 0)
    except (ValueError, LookupError, TypeError, RecursionError, Refusal) as error:
        raise Refusal("That can no longer be taken back: too much has changed since.") from error


def made_again(record: str, now: S, edits: Sequence[Edit]) -> S:
    """Redo edits to this record that were taken back."""
    return taken_back(record, now, [replace(each, before=each.after, after=each.before) for each in reversed(edits)])


def without_change(now: Any, before: Any, after: Any) -> Any:
    """Undo the step from `before` to `after` in a value. Counts and lists keep later changes; otherwise those win."""
    if now == after or before == after:
        return before if now == after else now
    if len({type(now), type(before), type(after)}) > 1:
        return now
    if type(now) is int:
        return max(now + before - after, min(0, now, before))
    if isinstance(now, Stored):
        for each in (field for field in fields(now) if field.compare):
            with suppress(ValueError):  # out of its bounds
                value = without_change(*(getattr(version, each.name) for version in (now, before, after)))
                now = replace(now, **{each.name: value})
        return now
    keyed = [items for version in (now, before, after) if (items := _by_key(version)) is not None]
    if len(keyed) == 3:
        items = {key: without_change(*(each.get(key) for each in keyed)) for key in {**keyed[0], **keyed[1]}}
        return _rebuilt(now, items.items())
    if isinstance(now, tuple) and not any(type(each) is int for each in now):  # a square is no list
        added, lost = Counter(after) - Counter(before), Counter(before) - Counter(after)
        return (*(Counter(now) - added).elements(), *lost.elements())
    return now


def _undone(value: S, edits: list[Edit], depth: int) -> S:
    """All of a record's fields change at once, as it may be valid only with all of them."""
    shapes, changes = _shapes_in(type(value)) if edits else {}, dict[str, Any]()
    for (name, whole), run in groupby(edits, lambda each: (each.path[depth], len(each.path) == depth + 1)):
        shape, now = shapes[name], changes.get(name, getattr(value, name))
        if whole:
            for edit in run:
                before, after = _value(edit.before, shape), _value(edit.after, shape)
                start = now[: edit.at] if edit.at else None
                now = (
                    without_change(now, start + before, start + after) if start else without_change(now, before, after)
                )
        elif isinstance(now, Stored):
            now = _undone(now, [*run], depth + 1)
        else:
            for edit in run if now is not None else ():
                now = _item_undone(now, edit, get_args(shape)[isinstance(now, Mapping)])
        changes[name] = now
    return replace(value, **changes) if changes else value


def _item_undone(now: Any, edit: Edit, shape: Any) -> Any:
    key, keyed = edit.path[-1], _by_key(now) or {}
    item = without_change(keyed.get(key), _value(edit.before, shape), _value(edit.after, shape))
    items = [*({**keyed, key: item} if key in keyed else keyed).items()]
    if key not in keyed:
        items.insert(edit.at, (key, item))
    return _rebuilt(now, items)


def _by_key(value: Any) -> Mapping[str, Any] | None:
    """A mapping, or a list of things that each have an id of their own, by those ids."""
    if isinstance(value, Mapping):
        return value
    if not isinstance(value, tuple):
        return None
    found = {getattr(each, "id", ""): each for each in value}
    return found if "" not in found and len(found) == len(value) else None


def _rebuilt(like: Any, items: Iterable[tuple[str, Any]]) -> Any:
    kept = {key: item for key, item in items if item is not None}
    return kept if isinstance(like, Mapping) else tuple(kept.values())


def _text(value: object) -> str:
    return json.dumps(write(value), separators=(",", ":"))


def _value(text: str, shape: Any) -> Any:
    raw = json.loads(text)
    return None if raw is None else read(raw, shape)

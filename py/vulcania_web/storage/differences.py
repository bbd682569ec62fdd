"""Where two versions of a record of any kind differ, in words."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.core.names import is_new_id, title

_SHELVES = ("equipment", "arts", "conditions", "origins", "traits", "past_experiences", "adversaries")
_LONGEST = 70


class Difference(NamedTuple):
    what: str
    here: str
    there: str


def differences(here: Any, there: Any, catalogue: Catalogue, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    if here == there:
        return
    mine, theirs = _parts(here, catalogue), _parts(there, catalogue)
    if mine is None or theirs is None or mine == theirs:
        yield Difference(" › ".join(path), *_brief(_shown(here, catalogue), _shown(there, catalogue)))
        return
    for key, (label, _) in (mine | theirs).items():
        values = (parts.get(key, ("", None))[1] for parts in (mine, theirs))
        yield from differences(next(values), next(values), catalogue, (*path, label))


def _parts(value: Any, catalogue: Catalogue) -> dict[Any, tuple[str, Any]] | None:
    """The labelled parts of a value that is compared part by part."""
    if is_dataclass(value):
        return {each.name: (_label(each.name), getattr(value, each.name)) for each in fields(value) if each.compare}
    if isinstance(value, Mapping):
        return {key: (_label(str(key)), each) for key, each in value.items()}
    if isinstance(value, tuple) and all(getattr(each, "id", "") for each in value):
        return {each.id: (_shown(each, catalogue), each) for each in value}
    return None


def _label(name: str) -> str:
    return "Fields from a newer version" if name == "unknown" else title(name.replace("_", " "))[:_LONGEST]


def _shown(value: Any, catalogue: Catalogue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, "", (), {}):
        return "none"
    if isinstance(value, str) and is_new_id(value):
        return f"#{value[:4]}"
    if isinstance(value, str):
        return next((entry.name for shelf in _SHELVES if (entry := getattr(catalogue, shelf).get(value))), value)
    if isinstance(value, tuple | Mapping):
        return ", ".join(_shown(each, catalogue) for each in value) if len(value) <= 30 else f"{len(value)} entries"
    if is_dataclass(value):
        texts = (getattr(value, name, None) for name in ("name", "item", "condition", "adversary", "creature", "text"))
        return _shown(next(filter(None, texts), "an entry"), catalogue)
    return str(value)


def _brief(here: str, there: str) -> Iterator[str]:
    """A value in few words. Long texts are shown from shortly before the first letter that differs."""
    shared = next((n for n, (a, b) in enumerate(zip(here, there, strict=False)) if a != b), min(len(here), len(there)))
    start = max(0, shared - 20) if max(len(here), len(there)) > _LONGEST else 0
    for text in (here, there):
        yield "…" * (start > 0) + text[start : start + _LONGEST] + "…" * (len(text) > start + _LONGEST)

"""A form's controls, worked out from the types of an entry's fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from vulcania.catalogue.adversaries import Adversary
from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.editing import part_at
from vulcania.catalogue.effects import Grant
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.search import is_spoiler
from vulcania.core.names import alphabetical, title
from vulcania.core.skills import SKILLS
from vulcania_web.pages.homebrew.layout import (
    CATEGORIES,
    EFFECTS,
    LABELS,
    OWN_LABELS,
    SHELVES,
    SIGNED,
    fields_of,
    is_filled,
)

Widget = Literal["text", "number", "stepper", "check", "select", "choices", "scores", "group", "groups", "pages"]
LONGEST_LIST = 30


class Shape(NamedTuple):
    """A field's type, without the None that it may also be."""

    type: Any
    optional: bool


@dataclass(frozen=True)
class Control:
    """One field of a form.

    `parts` are the forms inside a "group" or "groups". Each member of "pages" opens in a dialog.
    """

    path: str
    label: str
    widget: Widget
    value: Any
    options: Mapping[str, str]
    filled: bool
    parts: Sequence["Form"] = ()

    @property
    def is_long(self) -> bool:
        """Its options are searched in a dialog, as a phone's own list would take many swipes."""
        return len(self.options) > LONGEST_LIST


class Form(NamedTuple):
    path: str
    heading: str
    first: list[Control]
    more: list[Control]


def shape_of(holder: Any, name: str) -> Shape:
    hint = _hints(holder.__class__)[name]
    optional = NoneType in get_args(hint)
    return Shape(get_args(hint)[0] if optional else hint, optional)


@cache
def _hints(holder: type) -> dict[str, Any]:
    """The type of each field, without its bounds."""
    return get_type_hints(holder)


def form_of(catalogue: Catalogue, entry: Entry, path: str = "") -> Form:
    """The form for the part of the entry that the path leads to. Only a stat block has attacks to name."""
    part = part_at(entry, path.split(".") if path else [])
    hidden = "" if isinstance(entry, Adversary) or getattr(part, "attack", None) else "attack"
    first, more = (
        [_control(catalogue, entry, part, name, path) for name in names if name != hidden] for names in fields_of(part)
    )
    return Form(path, EFFECTS[part.kind][0] if hasattr(part, "kind") else "", first, more)


def control_at(catalogue: Catalogue, entry: Entry, path: str) -> Control:
    *within, name = path.split(".")
    return _control(catalogue, entry, part_at(entry, within), name, ".".join(within))


def _control(catalogue: Catalogue, entry: Entry, holder: Any, name: str, within: str) -> Control:
    path, value = f"{within}.{name}".lstrip("."), getattr(holder, name)
    widget = _widget(holder, name)
    parts = []
    if widget == "groups":
        parts = [form_of(catalogue, entry, f"{path}.{n}") for n in range(len(value))]
    elif widget == "group" and value:
        parts = [form_of(catalogue, entry, path)]
    attacks = {each.id: each.name for each in getattr(entry, "attacks", ())}
    options = attacks if name == "attack" else _options(catalogue, holder, name)
    if widget == "select":
        may_be_empty = shape_of(holder, name).optional or (_is_id(name) and not _needs_condition(holder))
        options = ({"": "None"} if may_be_empty else {}) | options
        if value and value not in options:
            options[value] = f"{title(value)} (missing)"
    label = OWN_LABELS.get((type(holder), name)) or LABELS.get(name) or title(name.replace("_", " "))
    shown = "\n".join(value) if name == "aliases" else value
    return Control(path, label, widget, shown, options, is_filled(holder, name), parts)


def _is_id(name: str) -> bool:
    return name in SHELVES or name == "attack"


def _needs_condition(holder: object) -> bool:
    return getattr(holder, "do", "") in ("inflict", "worsen")


def _widget(holder: object, name: str) -> Widget:
    shape = shape_of(holder, name).type
    if get_origin(shape) is tuple and name != "aliases":
        member = get_args(shape)[0]
        if member is str or get_origin(member) is Literal:
            return "choices"
        return "pages" if name in ("features", "attacks") else "groups"
    if get_origin(shape) is Mapping:
        return "scores"
    if get_origin(shape) is Literal or _is_id(name):
        return "select"
    if is_dataclass(shape):
        return "group"
    if shape is int:
        return "stepper" if name in SIGNED else "number"
    return "check" if shape is bool else "text"


def _options(catalogue: Catalogue, holder: Any, name: str) -> dict[str, str]:
    shelf = holder.of if isinstance(holder, Grant) and name == "options" else SHELVES.get(name)
    if name == "effects":
        return {kind: label for kind, (label, _) in EFFECTS.items()}
    if shelf == "skill-points":
        return {skill: title(skill) for skill in SKILLS}
    if shelf:
        own = holder.id if isinstance(holder, Entry) else None
        entries = (entry for entry in getattr(catalogue, shelf) if entry.id != own and _is_offered(entry, name))
        return dict(sorted(((entry.id, _named(entry)) for entry in entries), key=lambda each: alphabetical(each[1])))
    shape = shape_of(holder, name).type
    words = get_args(shape)[0] if get_origin(shape) in (tuple, Mapping) else shape
    return {word: title(word) for word in get_args(words)} if get_origin(words) is Literal else {}


def _is_offered(entry: Entry, field: str) -> bool:
    return not is_spoiler(entry) and (field not in CATEGORIES or getattr(entry, "category", "") in CATEGORIES[field])


def _named(entry: Entry) -> str:
    """An entry's name in a list. Blocks of several Ranks share a name."""
    return f"{entry.name} ({title(entry.rank)})" if isinstance(entry, Adversary) and entry.rank else entry.name

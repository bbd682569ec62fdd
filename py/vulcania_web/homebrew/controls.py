"""A form's controls, worked out from the types of an entry's fields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Grant
from vulcania.names import title
from vulcania.skills import SKILLS
from vulcania.stored import Large
from vulcania_web.homebrew.layout import EFFECTS, LABELS, SHELVES, SIGNED, fields_of

Widget = Literal["text", "number", "stepper", "check", "select", "choices", "scores", "group", "groups", "pages"]


class Shape(NamedTuple):
    """A field's type, without the None that it may also be."""

    type: Any
    optional: bool


@dataclass(frozen=True)
class Control:
    """`parts` are the forms inside a "group" or "groups". Each member of "pages" opens in a dialog."""

    path: str
    label: str
    widget: Widget
    value: Any
    options: Mapping[str, str]
    parts: Sequence["Form"] = ()


class Form(NamedTuple):
    path: str
    heading: str
    first: list[Control]
    more: list[Control]


def shape_of(holder: Any, name: str) -> Shape:
    hint = next(each.type for each in fields(holder) if each.name == name)
    optional = NoneType in get_args(hint)
    shape = get_args(hint)[0] if optional else hint
    return Shape(int if shape == Large else shape, optional)


def form_of(catalogue: Catalogue, part: Any, path: str = "") -> Form:
    first, more = ([_control(catalogue, part, name, path) for name in names] for names in fields_of(part))
    return Form(path, EFFECTS[part.kind][0] if hasattr(part, "kind") else "", first, more)


def _control(catalogue: Catalogue, holder: Any, name: str, within: str) -> Control:
    path, value = f"{within}.{name}".lstrip("."), getattr(holder, name)
    widget = _widget(holder, name)
    parts = []
    if widget == "groups":
        parts = [form_of(catalogue, member, f"{path}.{n}") for n, member in enumerate(value)]
    elif widget == "group" and value:
        parts = [form_of(catalogue, value, path)]
    options = _options(catalogue, holder, name)
    if widget == "select":
        may_be_empty = shape_of(holder, name).optional or (name in SHELVES and not _needs_condition(holder))
        options = ({"": "None"} if may_be_empty else {}) | options
        if value and value not in options:
            options[value] = f"{title(value)} (missing)"
    return Control(path, LABELS.get(name) or title(name.replace("_", " ")), widget, value, options, parts)


def _needs_condition(holder: object) -> bool:
    return getattr(holder, "do", "") in ("inflict", "worsen")


def _widget(holder: object, name: str) -> Widget:
    shape = shape_of(holder, name).type
    if get_origin(shape) is tuple:
        member = get_args(shape)[0]
        if member is str or get_origin(member) is Literal:
            return "choices"
        return "pages" if name in ("features", "attacks") else "groups"
    if get_origin(shape) is Mapping:
        return "scores"
    if get_origin(shape) is Literal or name in SHELVES:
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
        entries = (entry for entry in getattr(catalogue, shelf) if entry.id != getattr(holder, "id", None))
        return {entry.id: entry.name for entry in sorted(entries, key=lambda entry: entry.name.casefold())}
    shape = shape_of(holder, name).type
    words = get_args(shape)[0] if get_origin(shape) in (tuple, Mapping) else shape
    return {word: title(word) for word in get_args(words)} if get_origin(words) is Literal else {}

"""Turning frozen dataclasses into JSON values and back, strictly, without dropping fields a later release added."""

import json
import types
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, TypeVar, Union, get_args, get_origin

import cattrs
from cattrs.gen import make_dict_structure_fn, make_dict_unstructure_fn, override

from vulcania.core.bounds import Between, Bounded, require_range
from vulcania.core.names import fold
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILL_ALIASES

T = TypeVar("T")
Hook = Callable[[Any, Any], Any]

LARGEST_COUNT = 1_000_000
LARGEST_NUMBER = 10**15
Large = Annotated[int, Between(-LARGEST_NUMBER, LARGEST_NUMBER)]
"""Money, a timestamp or the like. A stored `int` with no bounds of its own is refused beyond `LARGEST_COUNT`."""
_TWICE = "gives one thing twice, under two spellings"


@dataclass(frozen=True, kw_only=True)
class Stored(Bounded):
    """Anything that is saved. A `__post_init__` may raise ValueError with a phrase such as "should have a pilot".

    A field left at its default is not written, so defaults are part of the file format.
    """

    unknown: str = field(default="", repr=False)
    """The fields this release does not know, as JSON text, written back as they came."""

    often_rewritten: ClassVar[bool] = False
    """It is saved again and again inside a record that changes, so it keeps its JSON value."""


def read(raw: object, shape: type[T]) -> T:
    """Build `shape` from a JSON value, or refuse with the first field at fault. Parts may be built already."""
    try:
        return _converter.structure(raw, shape)
    except (cattrs.BaseValidationError, ValueError) as error:
        cause, _, path = cattrs.transform_error(error, "", _describe)[0].rpartition(" @ ")
        subject = f"The field \u201c{path.lstrip('.')[:120]}\u201d" if path else "The content"
        raise Refusal(f"{subject} {cause}.") from error


def write(value: object) -> Any:
    """The JSON value of anything that `read` can build. Its inner parts may be shared, so are not to be changed."""
    return _converter.unstructure(value)


def prepare(shape: type) -> None:
    """Generate the readers and writers of `shape` and of all that it can hold, now and not at their first use."""
    waiting: list[Any] = [shape]
    seen = set()
    for each in waiting:
        if _is_stored(each) and each not in seen:
            seen.add(each)
            _converter.get_structure_hook(each)
            _converter.get_unstructure_hook(each)
            waiting += (member.type for member in fields(each))
        waiting += get_args(each)


def _describe(error: BaseException, _: type | None) -> str:
    if isinstance(error, KeyError):
        return "is missing"
    return str(error) if isinstance(error, ValueError) else "has the wrong form"


def _exactly(expected: type, wanted: str) -> Hook:
    def hook(raw: Any, _: Any) -> Any:
        if type(raw) is not expected:
            raise ValueError(f"should be {wanted}")
        return raw

    return hook


def _whole_number(raw: Any, _: Any) -> int:
    if type(raw) not in (int, float):
        raise ValueError("should be a number, without quotes")
    if not abs(raw) <= LARGEST_NUMBER or raw != int(raw):
        raise ValueError("should be a whole number of at most 15 digits")
    return int(raw)


def _word(shape: Any) -> Hook:
    """Read one of a Literal's values, whatever its letter case and under either of a Skill's names."""
    allowed = get_args(shape)
    words = {fold(str(word)): word for word in allowed}
    words |= {alias: skill for alias, skill in SKILL_ALIASES.items() if skill in allowed and alias not in words}

    def hook(raw: Any, _: Any) -> Any:
        if type(raw) is str and raw in allowed:
            return raw
        if type(raw) in (str, int) and (word := fold(str(raw)[:80])) in words:
            return words[word]
        raise ValueError(f"should be one of: {', '.join(map(str, allowed[:16]))}{', ...' * (len(allowed) > 16)}")

    return hook


def _container(expected: type[Sized], wanted: str, shape: Any) -> Hook:
    """Read a list or a mapping strictly. cattrs would take a string for a list of letters."""
    inner = _library_hook(shape)

    def hook(raw: Any, _: Any) -> Any:
        if not isinstance(raw, expected):
            raise ValueError(f"should be {wanted}")
        value = inner(raw, shape)
        if len(value) < len(raw):
            raise ValueError(_TWICE)
        return value

    return hook


def _library_hook(shape: Any) -> Hook:
    if get_origin(shape) is not tuple:
        return cattrs.cols.mapping_structure_factory(shape, _converter)
    return cattrs.cols.homogenous_tuple_structure_factory(shape, _converter)


def _is_generic(origin: object) -> Callable[[Any], bool]:
    return lambda shape: get_origin(shape) is origin


def _is_list(shape: Any) -> bool:
    return get_origin(shape) is tuple and get_args(shape)[-1] is ...


def _is_stored(shape: Any) -> bool:
    return is_dataclass(shape) and isinstance(shape, type) and issubclass(shape, Stored)


def _is_choice_of_kinds(shape: Any) -> bool:
    return get_origin(shape) in (Union, types.UnionType) and all(map(_is_stored, get_args(shape)))


def _is_optional(shape: Any) -> bool:
    return get_origin(shape) in (Union, types.UnionType) and get_args(shape)[1:] == (types.NoneType,)


def _optional(shape: Any) -> Hook:
    """Read a value or None. cattrs would look its reader up for each value, which for a Literal hashes every word."""
    inner = get_args(shape)[0]
    reader = cache(lambda: _converter.get_structure_hook(inner))
    return lambda raw, _: None if raw is None else reader()(raw, inner)


def _by_kind(shape: Any) -> Hook:
    """Read a union of dataclasses that each have a `kind` field with its own default."""
    kinds = {member.kind: member for member in get_args(shape)}

    def hook(raw: Any, _: Any) -> Any:
        if type(raw) in kinds.values():
            return raw
        member = kinds.get(fold(str(raw.get("kind")))) if isinstance(raw, dict) else None
        if member is None:
            raise ValueError(f"should have a kind, one of: {', '.join(kinds)}")
        return _converter.structure(raw, member)

    return hook


def _respelled(raw: dict[str, Any], known: set[str]) -> dict[str, Any]:
    """Match keys to fields, however they are typed.

    A key typed as "Past Experience" is the field `past_experience`, not one from a later release.
    """
    fields = {name if (name := fold(key[:80]).replace("-", "_")) in known else key: raw[key] for key in raw}
    if len(fields) < len(raw):
        raise ValueError(_TWICE)
    return fields


def _holds_counts(shape: Any) -> bool:
    return shape is int or (get_origin(shape) is not Annotated and any(map(_holds_counts, get_args(shape))))


def _counts_of(shape: type[Stored]) -> list[str]:
    return [each.name for each in fields(shape) if _holds_counts(each.type)]


def _require_counts(name: str, raw: Any) -> None:
    """Refuse a plain `int` beyond a million.

    Checked both ways, so that nothing is written that could not be read back.
    """
    if isinstance(raw, list | tuple | dict):
        for each in raw.values() if isinstance(raw, dict) else raw:
            _require_counts(name, each)
    else:
        require_range(name, raw, -LARGEST_COUNT, LARGEST_COUNT)


@cache  # cattrs forgets the hooks that it has made whenever it meets a new kind of list
def _reader(shape: type[Stored]) -> Hook:
    known, counts = {each.name for each in fields(shape)} - {"unknown"}, _counts_of(shape)
    build = make_dict_structure_fn(shape, _converter, unknown=override(omit=True))

    def inner(raw: dict[str, Any]) -> Stored:
        value = build(raw, shape)
        for name in counts:
            _require_counts(name, raw.get(name))
        return value

    def hook(raw: Any, _: Any) -> Stored:
        if not isinstance(raw, dict):
            if isinstance(raw, shape):
                return raw
            raise ValueError("should be a group of named fields")
        if raw.keys() <= known:
            return inner(raw)
        raw = _respelled(raw, known)
        value = inner(raw)
        if not raw.keys() <= known:
            object.__setattr__(value, "unknown", json.dumps({key: raw[key] for key in sorted(raw.keys() - known)}))
        return value

    return hook


@cache
def _writer(shape: type[Stored]) -> Callable[[Stored], dict[str, Any]]:
    inner = make_dict_unstructure_fn(
        shape,
        _converter,
        _cattrs_omit_if_default=True,
        unknown=override(omit=True),
        kind=override(omit_if_default=False),
        id=override(omit_if_default=getattr(shape, "id", None) == ""),
    )
    counts = _counts_of(shape)

    def hook(value: Stored) -> dict[str, Any]:
        raw = inner(value)
        for name in counts:
            if name in raw:
                _require_counts(name, raw[name])
        return raw | json.loads(value.unknown) if value.unknown else raw

    def once(value: Stored) -> dict[str, Any]:
        kept = vars(value)
        raw: dict[str, Any] = kept.get("_json") or kept.setdefault("_json", hook(value))
        return raw

    return once if shape.often_rewritten else hook


_converter = cattrs.Converter(unstruct_collection_overrides={tuple: list})
_converter.register_structure_hook(int, _whole_number)
_converter.register_structure_hook(str, _exactly(str, "text"))
_converter.register_structure_hook(bool, _exactly(bool, "true or false"))
_converter.register_structure_hook_factory(_is_generic(Literal), _word)
_converter.register_structure_hook_factory(_is_list, lambda shape: _container(list, "a list", shape))
_converter.register_structure_hook_factory(
    _is_generic(Mapping), lambda shape: _container(dict, "a group of named fields", shape)
)
_converter.register_structure_hook_factory(_is_optional, _optional)
_converter.register_structure_hook_factory(_is_choice_of_kinds, _by_kind)
_converter.register_structure_hook_factory(_is_stored, _reader)
_converter.register_unstructure_hook_factory(_is_stored, _writer)

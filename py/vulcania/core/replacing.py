"""Copying `Stored` records quickly, for the code that every roll goes through. `replace` is that of `dataclasses`."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from dataclasses import replace as replace  # mypy checks the changes of this function alone
else:

    def replace(record: Any, /, **changes: Any) -> Any:
        """Copy a record with some fields changed. The copy's bounds are checked, and nothing cached is carried over."""
        shape = type(record)
        names, values = _names_of(shape), record.__dict__
        values = values | changes if len(values) == len(names) else {name: values[name] for name in names} | changes
        if len(values) != len(names):
            raise TypeError(f"{shape.__name__} has no field {', '.join(changes.keys() - names)}")
        copy = object.__new__(shape)
        object.__setattr__(copy, "__dict__", values)
        if hasattr(shape, "__post_init__"):
            copy.__post_init__()
        return copy


@cache
def taker(shape: type) -> Callable[[object, object], None]:
    """Make a function that gives a working copy an attribute for each field of a record."""
    return _compiled("; ".join(f"copy.{name} = record.{name}" for name in _names_of(shape)))


@cache
def matcher(shape: type) -> Callable[[object, object], bool]:
    """Make a function that tells whether a working copy still has the very values that it took."""
    return _compiled("return " + " and ".join(f"copy.{name} is record.{name}" for name in _names_of(shape)))


def _compiled(body: str) -> Callable[[object, object], Any]:
    """Compile a line, as dataclasses do an `__init__`: a loop over `setattr` takes five times as long."""
    names: dict[str, Callable[[object, object], Any]] = {}
    exec(f"def run(copy, record): {body}", names)
    return names["run"]


@cache
def _names_of(shape: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(shape))

"""What a tap can call. An action's name is its module and function, so its module loads only when it is needed."""

import importlib
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any, TypeVar, get_type_hints

from markupsafe import Markup

from vulcania.core.numbers import read_number
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read

A = TypeVar("A", bound=Callable[..., None])
D = TypeVar("D", bound=Callable[..., Markup])

LARGEST = 10**12 - 1

_DECLARED: dict[str, tuple[Callable[..., Any], bool]] = {}


class FieldRefusal(Refusal):
    """What was typed into the field of this name will not do. The message shows there, and the typing stays."""

    def __init__(self, field: str, reason: str) -> None:
        super().__init__(reason)
        self.field = field


class Question(Exception):
    """The action cannot go on without an answer. This dialog opens; its answer calls `App.resume`."""

    def __init__(self, dialog: Callable[..., Markup], **arguments: Any) -> None:
        super().__init__(dialog.__name__)
        self.dialog = partial(dialog, **arguments)


def action(function: A) -> A:
    """Lets a tap call `function(app, **arguments)`."""
    _DECLARED[_name(function)] = (function, False)
    return function


def dialog(function: D) -> D:
    """Lets a tap open a dialog that shows `function(app, **arguments)`, drawn afresh after each action."""
    _DECLARED[_name(function)] = (function, True)
    return function


def resolve(name: str, arguments: Mapping[str, Any]) -> tuple[Callable[..., Any], bool]:
    """The function of this name with its arguments read and bound, and whether it is a dialog."""
    if name not in _DECLARED:
        importlib.import_module(f"vulcania_web.{name.rpartition('.')[0]}")
    function, opens = _DECLARED[name]
    shapes = _shapes(function)
    typed = {key: _argument(key, value, shapes[key]) if key in shapes else value for key, value in arguments.items()}
    return partial(function, **typed), opens


def _name(function: Callable[..., Any]) -> str:
    return f"{function.__module__.removeprefix('vulcania_web.')}.{function.__name__}"


@cache
def _shapes(function: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(function)


def _argument(field: str, value: Any, shape: Any) -> Any:
    """A field sends text; where the action wants a whole number, this reads one."""
    if isinstance(value, str) and shape in (int, int | None):
        return None if shape is not int and not value.strip() else whole_number(field, value)
    return read(value, shape)


def whole_number(field: str, text: str, lowest: int = -LARGEST, highest: int = LARGEST) -> int:
    """Read what was typed into a field, or refuse it there."""
    typed = read_number(text)
    if typed is None or typed.hundredths:
        raise FieldRefusal(field, "Type a whole number.")
    number = -typed.units if typed.negative else typed.units
    if not lowest <= number <= highest:
        bounds = f"Type {lowest:,} to {highest:,}.".replace("-", "−")
        raise FieldRefusal(field, bounds if highest < LARGEST else "That is too large a number.")
    return number

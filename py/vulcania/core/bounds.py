"""Bounds on whole numbers, written as annotations: `rounds: Annotated[int, Between(0, 99)]`.

Construction checks them, and so the reader does too. The schemas state the same bounds.
"""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args, get_origin

Validator = Callable[[Any], None]


class Between(NamedTuple):
    """The lowest and highest that a number may be. It may be optional, or the value of a tuple or a mapping."""

    lowest: int
    highest: int


class OutOfRange(ValueError):
    """A number is out of bounds. The text goes on from a subject: "has “rounds” at 500, outside 0 to 99"."""


class Bounded:
    """A dataclass that checks its fields' bounds whenever it is made, before any `__post_init__` of its own."""

    further_check: ClassVar[Validator | None] = None
    """The class's own `__post_init__`, for what no bound can say, such as that two fields agree."""

    def __init_subclass__(cls) -> None:
        cls.further_check = vars(cls).get("__post_init__", cls.further_check)
        shapes = {name: shape for base in cls.__mro__[-2::-1] for name, shape in base.__annotations__.items()}
        if bounded := {name: (shape, bounds) for name, shape in shapes.items() if (bounds := _bounds_in(shape))}:
            cls.__post_init__ = _checker(bounded, cls.further_check)  # type: ignore[attr-defined]


def require_range(name: str, value: int | None, lowest: int, highest: int) -> None:
    """Check a number that no annotation can bound: a length, or one whose limit is another field."""
    if value is not None and not lowest <= value <= highest:
        raise OutOfRange(f"has \u201c{name}\u201d at {value}, outside {lowest} to {highest}")


def _bounds_in(shape: Any) -> Between | None:
    if type(shape) is type or (origin := get_origin(shape)) is Literal:
        return None
    if origin is Annotated:
        return Between(*shape.__metadata__[0])
    return next(filter(None, map(_bounds_in, get_args(shape))), None)


def _checker(bounded: Mapping[str, tuple[Any, Between]], further: Validator | None) -> Validator:
    """Compile a `__post_init__`, as dataclasses do an `__init__`: the simulator makes too many records for a loop."""
    lines = ["def check(record):"]
    for name, (shape, (lowest, highest)) in bounded.items():
        subject = repr(name)
        if get_origin(shape) is Mapping:
            subject = "key" if get_origin(get_args(shape)[0]) is Literal else subject
            lines.append(f" for key, value in record.{name}.items():")
        elif get_origin(shape) is tuple:
            lines.append(f" for value in record.{name}:")
        else:
            lines.append(f" if (value := record.{name}) is not None:")
        lines.append(f"  if not {lowest} <= value <= {highest}: require_range({subject}, value, {lowest}, {highest})")
    names: dict[str, Any] = {"require_range": require_range, "further": further}
    exec("\n".join(lines + [" further(record)"] * bool(further)), names)
    check: Validator = names["check"]
    return check

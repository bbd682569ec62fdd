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
        if bounded := {name: shape for name, shape in shapes.items() if _bounds_in(shape)}:
            cls.__post_init__ = _checker(bounded, cls.further_check)  # type: ignore[attr-defined]


def require_range(name: str, value: int | None, lowest: int, highest: int) -> None:
    """Check a number that no annotation can bound: a length, or one whose limit is another field."""
    if value is not None and not lowest <= value <= highest:
        raise OutOfRange(f"has \u201c{name}\u201d at {value}, outside {lowest} to {highest}")


def _bounds_in(shape: Any) -> Between | None:
    if get_origin(shape) is Annotated:
        return Between(*shape.__metadata__[0])
    return next(filter(None, map(_bounds_in, get_args(shape))), None)


def _checker(shapes: Mapping[str, Any], further: Validator | None) -> Validator:
    """Build a `__post_init__`. The simulator makes many records, so a number within bounds costs no call."""
    numbers, collections = [], []
    for name, shape in shapes.items():
        bounds = _bounds_in(shape)
        assert bounds
        if get_origin(shape) in (tuple, Mapping):
            named_by_key = get_origin(get_args(shape)[0]) is Literal
            collections.append((name, bounds.lowest, bounds.highest, get_origin(shape) is Mapping, named_by_key))
        else:
            numbers.append((name, bounds.lowest, bounds.highest))

    def check(record: Any) -> None:
        for name, lowest, highest in numbers:
            value = getattr(record, name)
            if value is not None and not lowest <= value <= highest:
                require_range(name, value, lowest, highest)
        for name, lowest, highest, is_mapping, named_by_key in collections:
            if held := getattr(record, name):
                for key, value in held.items() if is_mapping else enumerate(held):
                    if not lowest <= value <= highest:
                        require_range(str(key) if named_by_key else name, value, lowest, highest)
        if further:
            further(record)

    return check

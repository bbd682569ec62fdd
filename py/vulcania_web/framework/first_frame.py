"""A page or dialog that is new on screen is drawn twice: at once as far as it can be seen, and whole a frame later."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass
class Drawing:
    hurried: bool
    unfinished: bool = False


_drawing: ContextVar[Drawing | None] = ContextVar("drawing", default=None)


@contextmanager
def drawing(*, hurried: bool) -> Iterator[Drawing]:
    token = _drawing.set(made := Drawing(hurried))
    try:
        yield made
    finally:
        _drawing.reset(token)


def for_later() -> bool:
    """Whether to leave out something that is folded away or below the screen. Never ask in a cached function."""
    now = _drawing.get()
    if now is None or not now.hurried:
        return False
    now.unfinished = True
    return True


def at_first(things: Iterable[T], count: int) -> list[T]:
    """These things, or for now only as many as fill the screen."""
    listed = [*things]
    return listed[:count] if len(listed) > count and for_later() else listed

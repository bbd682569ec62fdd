"""Lists that grow with play are drawn a part at a time, above `ui.more`'s button."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App

T = TypeVar("T")


@dataclass(frozen=True)
class Unrolled:
    parts: Mapping[str, int] = field(default_factory=dict)
    """How many are on show, by the list's name."""


class Start(NamedTuple, Generic[T]):
    name: str
    shown: Sequence[T]
    rest: int


def start_of(app: App, name: str, things: Sequence[T], at_a_time: int = 40) -> Start[T]:
    shown = things[: at_a_time * app.view(Unrolled).parts.get(name, 1)]
    return Start(name, shown, len(things) - len(shown))


@action
def more(app: App, name: str) -> None:
    parts = app.view(Unrolled).parts
    app.set_view(Unrolled({**parts, name: parts.get(name, 1) + 1}))

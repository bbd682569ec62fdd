"""One action's changes, and what to call them."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any

from vulcania.core.names import new_id, title
from vulcania.dice.log import Line
from vulcania_web.storage.records import kind_of, name_of
from vulcania_web.storage.store import Change

LONGEST_WORDS = 140
_LATEST_LINES = 100
_BOOKKEEPING = ("binned", "desk", "fight-log", "log", "scene")


@dataclass(eq=False)
class UndoStep:
    changes: dict[str, Change]
    page: str = ""
    """The route at which it was taken."""
    said: str = ""
    """What its toast said."""
    announced: str = ""
    typing: int = 0
    """Which run of keys made it, if any did."""
    id: str = field(default_factory=new_id)

    @property
    def words(self) -> str:
        """What it did: as the user was told, or else as its records have it."""
        written = " ".join(dict.fromkeys(filter(None, self._written())))
        words = self.said or written or self.announced or "; ".join(self._changed()) or "The last step"
        return words if len(words) <= LONGEST_WORDS else words[:LONGEST_WORDS].rsplit(" ", 1)[0] + "…"

    def _written(self) -> Iterator[str]:
        for before, after in self.changes.values():
            for name in ("log", "history", "lines") if after and kind_of(type(after)) != "fight-log" else ():
                for line in added(getattr(before, name, ()), getattr(after, name, ())):
                    roll = line.roll if isinstance(line, Line) else None
                    text = f"{roll.test.who} rolls {roll.test.name}".strip() if roll else getattr(line, "text", "")
                    yield text and text.rstrip(".") + "."

    def _changed(self) -> Iterator[str]:
        for before, after in self.changes.values():
            if kind_of(type(after or before)) in _BOOKKEEPING:
                continue
            if not (before and after):
                yield f"{'Added' if after else 'Deleted'} {name_of(after or before)}"
                continue
            names = [each.name for each in fields(after) if each.compare]
            differing = [title(n.replace("_", " ")).lower() for n in names if getattr(before, n) != getattr(after, n)]
            yield f"Changed {name_of(after)} ({', '.join(differing)})"


def added(before: Any, after: Any) -> list[Any]:
    """The lines that an action wrote. Equal ones may have been there already, so they are told apart by identity."""
    if before is after or not isinstance(after, tuple):
        return []
    earlier = set(map(id, before))
    return [line for line in after[-_LATEST_LINES:] if id(line) not in earlier]

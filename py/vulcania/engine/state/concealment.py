"""Whom the players cannot see, and wording that keeps them out of it."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Protocol

from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fog import in_view
from vulcania.battlefield.patches import holds
from vulcania.dice.log import Line

SOMEONE = "Someone unseen"


class Body(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def hidden(self) -> bool: ...


def concealed(bodies: Collection[Body], field: Battlefield | None) -> set[str]:
    """The ids of those whom the Narrator has hidden, and of the adversaries in the fog."""
    found = {each.id for each in bodies if each.hidden}
    if field and field.fog:
        view, places = in_view(field), field.positions
        found |= {e.id for e in bodies if e.side == "foes" and not holds(view, places.get(e.id, (-1, -1)))}
    return found


def unnamed(text: str, bodies: Iterable[Body], unseen: Collection[str]) -> str:
    """The text without the names of the unseen. The longest name wins, so Brute 12 is not taken for Brute 1."""
    secret = {each.name: each.id in unseen for each in sorted(bodies, key=lambda each: each.id in unseen) if each.name}
    if not any(name in text for name, is_secret in secret.items() if is_secret):
        return text
    names = "|".join(map(re.escape, sorted(secret, key=len, reverse=True)))

    def reworded(found: re.Match[str]) -> str:
        return found[0] if not secret[found[0]] else SOMEONE.lower() if found.start() else SOMEONE

    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", reworded, text)


def discreet(line: Line, bodies: Collection[Body], field: Battlefield | None) -> Line:
    """A line as it is written. The players are told nothing of the unseen, then or later."""
    unseen = concealed(bodies, field)
    if not unseen or line.told == "":
        return line
    if line.who in unseen:
        return replace(line, told="")
    if (roll := line.roll) and not line.told:
        terms = " ".join(f"{each.name} {each.note}" for each in roll.test.bonus.terms)
        if unnamed(about := f"{roll.test.name} {terms}", bodies, unseen) != about:
            told = f"{roll.test.who}, {roll.test.name}: {roll.total}. {roll.verdict}. {line.text}".strip()
            return replace(line, told=unnamed(told, bodies, unseen))
    told = unnamed(line.told or line.text, bodies, unseen)
    return line if told == (line.told or line.text) else replace(line, told=told)

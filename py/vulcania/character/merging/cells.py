"""A character as separate values, so that two devices can change different ones.

| Key | Value |
| --- | --- |
| `notes` | A plain field. One at its default has no cell |
| `choices/KEY` | A member of a mapping |
| `equipment[]` | The order of a list |
| `equipment[]/ID` | A member of a list. For a possession or an animal, only what it is |
| `equipment[]place/ID` | Another field of a possession or an animal |
| `conditions[]difficulty/ID` | What a condition is shaken off against, which can be withheld by itself |
"""

import json
import re
import string
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, pairwise
from typing import Any

from vulcania.catalogue.pack import Entries
from vulcania.character.character import Character
from vulcania.character.lineage import Lineage
from vulcania.character.merging.amounts import amounts_of, plus
from vulcania.core.replacing import replace
from vulcania.core.stored import write

Cells = dict[str, Any]
Versions = dict[str, dict[str, str]]
"""For each cell, the values that no later change has replaced, as JSON text by mark."""

ROOT = "0"
WITHHELD = ""
DIFFICULTY_OF = "conditions[]difficulty/"
_WHAT_IT_IS = {"equipment": "item", "animals": "creature"}
_APART: dict[str, Any] = {"history": (), "homebrew": Entries(), "lineage": Lineage(), "unknown": ""}
_ADDED_UP: dict[str, Any] = {"money": 0, "growth_points": 0, "growth": {}}
_STEP = re.compile(r"(-?[0-9]{1,15})(\S*)")


def cells_of(character: Character) -> Cells:
    """All but the id, the history, the homebrew and the amounts that only add up."""
    cells: Cells = {"unknown": character.unknown} if character.unknown else {}
    for name, value in write(replace(character, **_APART, **_ADDED_UP)).items():
        if isinstance(value, dict):
            cells |= {f"{name}/{key}": each for key, each in value.items()}
        elif isinstance(value, list):
            cells.update(_members(name, value))
        elif name != "id":
            cells[name] = value
    return cells


def fields_of(cells: Cells) -> dict[str, Any]:
    """The JSON fields that cells make. Members that their list's order does not name follow it, as `cells` has them."""
    fields: dict[str, Any] = {}
    lists: dict[str, dict[str, Any]] = defaultdict(dict)
    details = []
    for key, value in cells.items():
        head, slash, member = key.partition("/")
        name, listed, detail = head.partition("[]")
        if detail:
            details.append((name, member, detail, value))
        elif listed and slash:
            lists[name][member] = {"id": member, _WHAT_IT_IS[name]: value} if name in _WHAT_IT_IS else value
        elif slash:
            fields.setdefault(name, {})[member] = value
        elif not listed:
            fields[name] = value
    for name, member, detail, value in details:
        if member in lists[name]:
            lists[name][member] = {**lists[name][member], detail: value}
    for name, members in lists.items():
        order = dict.fromkeys((*cells.get(f"{name}[]", ()), *members))
        fields[name] = [members[member] for member in order if member in members]
    return json.loads(fields.pop("unknown", "{}")) | fields  # type: ignore[no-any-return]


def field_of(key: str) -> str:
    return key.partition("/")[0].partition("[]")[0]


def versions_of(character: Character) -> Versions:
    lineage = character.lineage
    shown = {key: {lineage.marks.get(key, ROOT): text_of(value)} for key, value in cells_of(character).items()}
    return shown | {key: dict(texts) for key, texts in lineage.aside.items()}


def text_of(value: object) -> str:
    return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)


def read_mark(mark: str) -> tuple[int, str]:
    """A change's number and writer, by which marks sort from earliest to latest. The root has no writer."""
    writer = mark.lstrip(string.digits)
    return int(mark[: len(mark) - len(writer)][:15] or 0), writer


def has_seen(lineage: Lineage, mark: str) -> bool:
    count, writer = read_mark(mark)
    return not writer or (writer in lineage.writers and lineage.writers[writer].count >= count)


def lines_of(character: Character) -> list[str]:
    """The mark of each line of the history. Those from the root are just numbered."""
    steps = _STEP.findall(character.lineage.lines)
    if len(steps) != len(character.history):
        return [*map(str, range(len(character.history)))]
    counts = accumulate(int(step) for step, _ in steps)
    return [f"{count}{writer}" for count, (_, writer) in zip(counts, steps, strict=True)]


def as_lines(marks: Iterable[str]) -> str:
    """Write marks with each number as its step from the one before, which a link compresses well."""
    steps = pairwise(((0, ""), *map(read_mark, marks)))
    return " ".join(f"{count - last}{writer}" for (last, _), (count, writer) in steps)


def rooted(character: Character) -> Character:
    """The character with a lineage. Equal copies that have none yet get the same."""
    if character.lineage.root:
        return character
    start = plus(amounts_of(character), {})
    text = json.dumps([cells_of(character), start, write(character.history)], sort_keys=True)
    lines = as_lines(lines_of(character))
    return replace(character, lineage=Lineage(root=f"{zlib.crc32(text.encode()):08x}", start=start, lines=lines))


def _members(name: str, things: list[Any]) -> Iterator[tuple[str, Any]]:
    members: dict[str, Any] = {}
    for thing in things:
        member = str(thing.get("id") or thing.get("condition") or text_of(thing) if isinstance(thing, dict) else thing)
        while member in members:
            member += "#"
        members[member] = thing
    yield f"{name}[]", [*members]
    for member, thing in members.items():
        if name in _WHAT_IT_IS:
            yield from _details(name, member, thing)
        elif name == "conditions" and "difficulty" in thing:
            yield f"{name}[]/{member}", {key: value for key, value in thing.items() if key != "difficulty"}
            yield f"{DIFFICULTY_OF}{member}", thing["difficulty"]
        else:
            yield f"{name}[]/{member}", thing


def _details(name: str, member: str, thing: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for detail, value in thing.items():
        if detail != "id" and "/" not in detail:
            yield f"{name}[]{'' if detail == _WHAT_IT_IS[name] else detail}/{member}", value

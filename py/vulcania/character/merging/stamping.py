"""Noting in a character's lineage what one device has changed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import Any

from vulcania.character.character import Character, Event
from vulcania.character.lineage import Lineage, Writer
from vulcania.character.merging.amounts import OWED, amounts_of, owed, plus, totals_of
from vulcania.character.merging.cells import (
    DIFFICULTY_OF,
    WITHHELD,
    as_lines,
    cells_of,
    field_of,
    lines_of,
    rooted,
    text_of,
)
from vulcania.core.replacing import replace

HOMEBREW = "homebrew"


def stamped(before: Character, after: Character, writer: str) -> Character:
    """`after`, with its differences from `before` noted as this writer's. A gain first pays back what is owed.

    A writer's name is of letters, and only one device may use it, on a copy that has all its earlier changes.
    """
    before = rooted(before)
    lineage = before.lineage
    numbers = count(1 + max((each.count for each in lineage.writers.values()), default=0))
    marks = (f"{number}{writer}" for number in numbers)
    after, added, lineage = _with_amounts(before, after)
    lineage = _with_cells(before, after, lineage, marks)
    if after.history != before.history:
        lineage = replace(lineage, lines=as_lines(_lines(before, after, marks)))
    mine = lineage.writers.get(writer, Writer())
    mine = Writer(count=next(numbers), added=plus(mine.added, added))
    return replace(after, lineage=replace(lineage, writers={**lineage.writers, writer: mine}))


def _with_amounts(before: Character, after: Character) -> tuple[Character, dict[str, int], Lineage]:
    """Work out what was added. Where a merge went past a limit, the change counts from what the character showed."""
    lineage, was, now = before.lineage, amounts_of(before), amounts_of(after)
    totals = totals_of(lineage)
    # Undo brings back an earlier lineage, and with it what was owed then.
    purses: dict[str, Any] = {name: now[name] - owed(after, name) for name in OWED}
    added = {name: purses[name] - totals[name] for name in OWED if purses[name] != totals[name]}
    changed = sorted(name for name in {*was, *now} - {*OWED} if was[name] != now[name])
    added |= {name: now[name] - was[name] for name in changed}
    if gaps := {name: gap for name in changed if (gap := was[name] - totals[name])}:
        excused = plus(lineage.excused, {name: max(0, gap) for name, gap in gaps.items()})
        doubled = plus(lineage.doubled, {name: max(0, -gap) for name, gap in gaps.items()})
        lineage = replace(lineage, excused=excused, doubled=doubled)
    shown: dict[str, Any] = {name: max(0, purse) for name, purse in purses.items()}
    return replace(after, **shown), added, lineage


def _with_cells(before: Character, after: Character, lineage: Lineage, new_marks: Iterator[str]) -> Lineage:
    """Mark the cells that changed. Whatever a merge set aside in the same fields gives way to what is shown."""
    was, now = cells_of(before), cells_of(after)
    changed = {key for key in {*was, *now} if was.get(key) != now.get(key)}
    changed |= now.keys() & {key.replace("conditions[]/", DIFFICULTY_OF) for key in changed}
    touched = {*map(field_of, changed)}
    changed |= {key for key in lineage.aside if field_of(key) in touched}
    marks = {key: mark for key, mark in lineage.marks.items() if key not in changed}
    marks |= {key: next(new_marks) for key in now if key in changed}
    if after.homebrew != before.homebrew:
        marks[HOMEBREW] = next(new_marks)
    aside = {key: texts for key, texts in lineage.aside.items() if key not in changed}
    for key in sorted(changed & lineage.aside.keys()):
        # Nobody replaces what they were not shown.
        if unread := {mark: text for mark, text in lineage.aside[key].items() if text == WITHHELD}:
            aside[key] = unread | ({marks.pop(key): text_of(now[key])} if key in now else {})
    return replace(lineage, marks=marks, aside=aside)


def _lines(before: Character, after: Character, new_marks: Iterator[str]) -> list[str]:
    marks, kept = lines_of(before), len(before.history)
    if after.history[:kept] == before.history:
        return [*marks, *(next(new_marks) for _ in after.history[kept:])]
    known: dict[Event, list[str]] = defaultdict(list)
    for event, mark in zip(before.history, marks, strict=True):
        known[event].append(mark)
    return [known[event].pop(0) if known[event] else next(new_marks) for event in after.history]

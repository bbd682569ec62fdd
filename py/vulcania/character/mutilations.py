"""Lasting marks: the mutilations of Table 4.4 (p. 122) and the mutations of Table 7.3 (p. 234)."""

from dataclasses import replace
from typing import Literal

from vulcania.character.character import Character
from vulcania.character.history import recorded
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice

Table = Literal["mutilations", "mutations"]


def with_marks(character: Character, table: Table, ids: tuple[str, ...]) -> Character:
    return replace(character, mutations=ids) if table == "mutations" else replace(character, mutilations=ids)


def gain_mark(sheet: Sheet, table: Table, id: str) -> Character:
    """A mutilation can come twice; a mutation cannot."""
    entry = sheet.catalogue.shelf(table)[id]
    if table == "mutations" and sheet.build.has(table, id):
        raise Refusal(f"{sheet.character.name} already has {entry.name}.", entry.page)
    marked = with_marks(sheet.character, table, (*getattr(sheet.character, table), id))
    return recorded(marked, f"Gained {entry.name}")


def lose_mark(character: Character, table: Table, id: str) -> Character:
    ids = list(getattr(character, table))
    if id in ids:
        ids.remove(id)
    return with_marks(character, table, tuple(ids))


def roll_mark(sheet: Sheet, table: Table, dice: Dice) -> Result:
    rows = {entry.die: entry for entry in sheet.catalogue.shelf(table)}
    lines, rolls = [], 1
    while rolls:
        die = dice.roll(f"{sheet.character.name}: {table}")
        row = rows[die]
        rolls += min(row.rerolls, 2) - 1
        if row.rerolls:
            lines.append(f"{die}: {row.name}. Two more rolls.")
        elif table == "mutations" and sheet.build.has(table, row.id):
            lines.append(f"{die}: {row.name} again, which changes nothing.")
        else:
            lines.append(f"{die}: {row.name}. {row.summary}")
            sheet = Sheet(gain_mark(sheet, table, row.id), sheet.catalogue)
    return Result(sheet.character, tuple(lines))

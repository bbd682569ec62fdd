"""The mutilations of Table 4.4 (p. 122) and the mutations of Table 7.3 (p. 234)."""

from typing import Literal, NamedTuple

from vulcania.character.character import Character
from vulcania.character.history import recorded
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.dice.dice import Dice

LastingTable = Literal["mutilations", "mutations"]


def with_lasting(character: Character, table: LastingTable, ids: tuple[str, ...]) -> Character:
    return replace(character, mutations=ids) if table == "mutations" else replace(character, mutilations=ids)


def gain_lasting(sheet: Sheet, table: LastingTable, id: str) -> Character:
    """Give the character a mutilation or a mutation. A mutilation can come twice; a mutation cannot."""
    entry = sheet.catalogue.shelf(table)[id]
    if table == "mutations" and sheet.build.has(table, id):
        raise Refusal(f"{sheet.character.name} already has {entry.name}.", entry.page)
    changed = with_lasting(sheet.character, table, (*getattr(sheet.character, table), id))
    return recorded(changed, f"Gained {entry.name}")


def lose_lasting(character: Character, table: LastingTable, id: str) -> Character:
    ids = list(getattr(character, table))
    if id in ids:
        ids.remove(id)
    return with_lasting(character, table, tuple(ids))


class Lasting(NamedTuple):
    """The character after a roll on a table, and what was rolled."""

    character: Character
    lines: tuple[str, ...]


def roll_lasting(sheet: Sheet, table: LastingTable, dice: Dice) -> Lasting:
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
            sheet = Sheet(gain_lasting(sheet, table, row.id), sheet.catalogue)
    return Lasting(sheet.character, tuple(lines))

"""Carrying, lifting and pushing: Table 2.5 (p. 67). The book gives no item a weight, so players enter their own."""

from typing import NamedTuple

from vulcania.character.sheet import Sheet

# What each Strength can carry. It lifts twice that and pushes four times.
LOADS = {4: 50, 6: 75, 8: 100, 10: 150, 12: 175, 14: 200}


class Load(NamedTuple):
    """What a character carries, against what they can.

    `row` is the table's row for the character: the last that their Strength reaches, or None below the first.
    """

    carried: int
    unweighed: int
    row: int | None

    @property
    def limit(self) -> int | None:
        return None if self.row is None else LOADS[self.row]

    @property
    def over(self) -> bool:
        return self.carried > (self.limit or min(LOADS.values()))


def load(sheet: Sheet) -> Load:
    equipment, strength = sheet.character.equipment, sheet.skills["strength"].value
    return Load(
        carried=sum(each.weight * each.quantity for each in equipment),
        unweighed=sum(not each.weight for each in equipment),
        row=max((row for row in LOADS if row <= strength), default=None),
    )

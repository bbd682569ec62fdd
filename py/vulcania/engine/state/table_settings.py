"""What a table has agreed on where our copy of the book is silent."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.stored import Stored

HOUSE_STARTING_GEARS = 2
HOUSE_VICE_GEARS = 1
GEAR_SETTINGS = ("starting_gears", "vice_gears")
BARS_PACK = "damage-bars"
"""The id of the pack that holds the bars a table has copied from its book."""


@dataclass(frozen=True, kw_only=True)
class Table(Stored):
    """None means that the table has not been asked yet. Both numbers are printed on p. 64."""

    id: str = "table"
    starting_gears: Annotated[int, Between(0, 20)] | None = None
    vice_gears: Annotated[int, Between(0, 20)] | None = None
    house_gears: tuple[str, ...] = ()
    """Which of those two the table left at the house value."""
    house_bars: tuple[str, ...] = ()
    """The damage bars whose house bar the table accepted one by one, as format 1 had it do."""
    house_bars_everywhere: bool = False
    """The table has had its one question, so any bar that it has not entered is a house bar."""

    def is_house(self, setting: str) -> bool:
        """Whether one of the two numbers of Gears is the app's, or will be unless the table gives its own."""
        return setting in self.house_gears or getattr(self, setting) is None

    def with_house_gears(self) -> "Table":
        """Fill in the numbers of Gears that the table has not given."""
        return replace(
            self,
            starting_gears=HOUSE_STARTING_GEARS if self.starting_gears is None else self.starting_gears,
            vice_gears=HOUSE_VICE_GEARS if self.vice_gears is None else self.vice_gears,
            house_gears=tuple(filter(self.is_house, GEAR_SETTINGS)),
        )

    def answered(self) -> "Table":
        """Take house values for all that the table has not entered, so that nothing is left to ask."""
        return replace(self.with_house_gears(), house_bars_everywhere=True)

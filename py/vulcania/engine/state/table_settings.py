"""What a table has agreed on where our copy of the book is silent."""

from dataclasses import dataclass
from typing import Annotated

from vulcania.core.bounds import Between
from vulcania.core.stored import Stored

HOUSE_STARTING_GEARS = 2
HOUSE_VICE_GEARS = 1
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
    """The damage bars for which the table has accepted the house bar."""
    house_bars_everywhere: bool = False

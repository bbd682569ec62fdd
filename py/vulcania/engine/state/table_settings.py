"""What a table has agreed on where our copy of the book is silent."""

from dataclasses import dataclass

from vulcania.core.stored import Stored, require_range

HOUSE_STARTING_GEARS = 2
HOUSE_VICE_GEARS = 1
BARS_PACK = "damage-bars"
"""The id of the pack that holds the bars a table has copied from its book."""


@dataclass(frozen=True, kw_only=True)
class Table(Stored):
    """None means that the table has not been asked yet. Both numbers are printed on p. 64."""

    id: str = "table"
    starting_gears: int | None = None
    vice_gears: int | None = None
    house_gears: tuple[str, ...] = ()
    """Which of those two the table left at the house value."""
    house_bars: tuple[str, ...] = ()
    """The damage bars for which the table has accepted the house bar."""
    house_bars_everywhere: bool = False

    def __post_init__(self) -> None:
        require_range("starting_gears", self.starting_gears, 0, 20)
        require_range("vice_gears", self.vice_gears, 0, 20)

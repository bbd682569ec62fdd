"""The book's tables as Tests to call for (chapters 2, 4 and 6)."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from vulcania.activities.calls.calls import Call
from vulcania.catalogue.book import book
from vulcania.core.stored import Stored, read


@dataclass(frozen=True, kw_only=True)
class Chart(Stored):
    """A table of the book's, as the Narrator's screen shows it.

    `shelves` are the pages that show it. `facts` are the rows that are no Test.
    """

    name: str
    number: str = ""
    page: int
    shelves: tuple[str, ...]
    summary: str = ""
    shared: Call = Call()
    """What all its rows have in common."""
    rows: tuple[Call, ...] = ()
    facts: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def tests(self) -> list[tuple[Call, Call]]:
        """Each row as it is listed, and as the whole Test."""
        common = {"page": self.page, **self.shared.written}
        return [(row, read(common | row.written | {"name": f"{self.name}: {row.name}"}, Call)) for row in self.rows]


def charts() -> tuple[Chart, ...]:
    return book("narrator/charts", Chart)


def charts_on(shelf: str) -> list[Chart]:
    return [chart for chart in charts() if shelf in chart.shelves]


def preload() -> None:
    charts()

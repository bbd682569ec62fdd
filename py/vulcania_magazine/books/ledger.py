"""Every transaction, in order.

A page of lines is one piece of text, and only the last page is written to. So saving a long ledger copies a few
strings, and the sums of the full pages are worked out once.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from vulcania.core.names import id_at
from vulcania.core.stored import Stored
from vulcania_magazine.books.accounts import ACCOUNTS
from vulcania_magazine.books.money import LARGEST_AMOUNT, plain

LINES_PER_PAGE = 100
LONGEST_NOTE = 200
LAST_MONTH = 99_999

# Where a cell starts, also for a spreadsheet that splits on semicolons or tabs.
_FORMULA = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[\s\"]*[-=+@＝＋－＠])")


class LedgerLine(NamedTuple):
    """A line of the ledger. The amount is positive: the account says which way it moves."""

    month: int
    account: str
    amount: int
    note: str = ""

    @property
    def cash(self) -> int:
        return self.amount * ACCOUNTS[self.account].cash


Sums = dict[int, Counter[str]]
"""For each month, the total of each account."""


@dataclass(frozen=True, kw_only=True)
class Page(Stored):
    lines: str
    """CSV: month, account, amount in hundredths, note."""

    def __post_init__(self) -> None:
        try:
            sound = all(
                account in ACCOUNTS and 0 < amount <= LARGEST_AMOUNT and 1 <= month <= LAST_MONTH
                for month, account, amount, _ in self.entries
            )
        except (ValueError, csv.Error):
            sound = False
        if not sound:
            raise ValueError("should have a month, a known account, a positive amount and a note on each line")

    @classmethod
    def of(cls, entries: Iterable[LedgerLine]) -> "Page":
        return cls(lines=_csv(entries))

    @cached_property
    def entries(self) -> tuple[LedgerLine, ...]:
        rows = csv.reader(io.StringIO(self.lines, newline=""))
        return tuple(LedgerLine(int(month), account, int(amount), note) for month, account, amount, note in rows)


@dataclass(frozen=True, kw_only=True)
class Ledger(Stored):
    pages: tuple[Page, ...] = ()

    def __len__(self) -> int:
        return sum(len(page.entries) for page in self.pages)

    def __iter__(self) -> Iterator[LedgerLine]:
        return (entry for page in self.pages for entry in page.entries)

    def plus(self, *entries: LedgerLine) -> "Ledger":
        lines = (*(self.pages[-1].entries if self.pages else ()), *entries)
        written = (Page.of(lines[start : start + LINES_PER_PAGE]) for start in range(0, len(lines), LINES_PER_PAGE))
        return replace(self, pages=(*self.pages[:-1], *written))

    def without(self, page: int, line: int) -> "Ledger":
        entries = self.pages[page].entries
        kept = entries[:line] + entries[line + 1 :]
        return replace(self, pages=(*self.pages[:page], *([Page.of(kept)] if kept else []), *self.pages[page + 1 :]))

    def newest_first(self) -> Iterator[tuple[str, LedgerLine]]:
        """Each entry after its id."""
        for number in reversed(range(len(self.pages))):
            page = id_at(self.pages[number].lines, number)
            for line, entry in reversed(list(enumerate(self.pages[number].entries))):
                yield f"{page}/{line}", entry

    def place_of(self, id: str) -> tuple[int, int] | None:
        """Find the page and the line of the entry with this id."""
        page, _, line = id.partition("/")
        found = (number for number, each in enumerate(self.pages) if id_at(each.lines, number) == page)
        return next(((number, int(line)) for number in found), None)

    def totals(self, first_month: int = 1, last_month: int = LAST_MONTH) -> Counter[str]:
        """Each account's total over these months."""
        closed = _totals(self.pages[:-1], first_month, last_month)
        return closed + _totals(self.pages[-1:], first_month, last_month)

    def as_csv(self) -> str:
        """The ledger as CSV, for a spreadsheet. A note that it would run as a formula gets a leading apostrophe."""
        rows: list[Sequence[object]] = [("Month", "Kind", "Account", "Note", "Amount", "Cash change", "Cash")]
        cash = 0
        for entry in self:
            account, cash = ACCOUNTS[entry.account], cash + entry.cash
            note = _FORMULA.sub("'", entry.note)
            rows.append((entry.month, account.group, account.name, note, *map(plain, (entry.amount, entry.cash, cash))))
        return "\N{BYTE ORDER MARK}" + _csv(rows)


@lru_cache(maxsize=256)
def _totals(pages: tuple[Page, ...], first_month: int, last_month: int) -> Counter[str]:
    totals = Counter[str]()
    for month, sums in _sums(pages).items():
        if first_month <= month <= last_month:
            totals.update(sums)
    return totals


@lru_cache(maxsize=16)
def _sums(pages: tuple[Page, ...]) -> Sums:
    sums: Sums = {}
    for page in pages:
        for month, account, amount, _ in page.entries:
            if month not in sums:
                sums[month] = Counter()
            sums[month][account] += amount
    return sums


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()

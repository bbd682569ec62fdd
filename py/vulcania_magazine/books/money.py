"""Exact money. Every amount is a whole number of hundredths."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from vulcania.core.numbers import read_number
from vulcania.core.refusal import Refusal

WHOLE = 100
LARGEST_AMOUNT = 10**14 - 1

_EITHER_WAY = re.compile(r"\D*(\d+) ?[.,] ?(?!000)(\d{3})\D*")


class Currency(NamedTuple):
    symbol: str
    coin: int
    """The smallest amount that can be paid, in hundredths."""

    def show(self, amount: int) -> str:
        units, cents = divmod(abs(amount), WHOLE)
        space = "\N{NO-BREAK SPACE}" if len(self.symbol) > 1 else ""
        return f"{'−' * (amount < 0)}{self.symbol}{space}{units:,}{f'.{cents:02}' if cents else ''}"

    def read(self, typed: str) -> int:
        """An amount as people type it: "1 250 000", "1.250.000,50" or "Cr. 1,250,000.5"."""
        number = read_number(typed, self.symbol)
        if number is None or "%" in typed:
            raise Refusal("Type an amount, such as 1250, 1 250 or 1,250.00.")
        if number.negative:
            raise Refusal("Type the amount without a minus sign.")
        if self.coin < WHOLE and (doubt := _EITHER_WAY.fullmatch(typed)):
            raise Refusal(f"Is that thousands or a fraction? Type {doubt[1]}{doubt[2]} or {doubt[1]}.{doubt[2][:2]}.")
        amount = number.units * WHOLE + number.hundredths
        if amount % self.coin:
            raise Refusal("This currency has no fractions. Which whole amount do you mean?")
        if amount > LARGEST_AMOUNT:
            raise Refusal("An amount can have at most 12 digits.")
        return amount

    def split(self, amount: int, weights: Sequence[int]) -> list[int]:
        """Share out the whole coins. Spare ones go to the largest remainders, and on a tie to the earlier."""
        coins = amount // self.coin
        parts = [divmod(coins * weight, sum(weights)) for weight in weights]
        spare = coins - sum(whole for whole, _ in parts)
        lucky = sorted(range(len(parts)), key=lambda index: -parts[index][1])[:spare]
        return [(whole + (index in lucky)) * self.coin for index, (whole, _) in enumerate(parts)]


CREDITS = Currency("Cr.", 1)
SESTERZII = Currency("$", WHOLE)


def plain(amount: int) -> str:
    """An amount with no symbol or grouping, for a field or a spreadsheet."""
    units, cents = divmod(abs(amount), WHOLE)
    return f"{'-' * (amount < 0)}{units}{f'.{cents:02}' if cents else ''}"

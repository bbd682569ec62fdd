"""Reading what was typed, with each complaint at its own field."""

from collections.abc import Iterator
from contextlib import contextmanager

from vulcania.core.refusal import Refusal
from vulcania_magazine.books.money import SESTERZII, WHOLE, Currency
from vulcania_web.framework.actions import FieldRefusal

LONGEST_NAME = 80


@contextmanager
def at_field(field: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise FieldRefusal(field, str(refusal)) from refusal


def read_name(field: str, typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise FieldRefusal(field, f"Keep it to {LONGEST_NAME} characters." if name else "Type a name.")
    return name


def read_amount(field: str, typed: str, currency: Currency, *, required: bool = False) -> int:
    """Read a typed amount. An empty field is 0."""
    with at_field(field):
        amount = currency.read(typed) if typed.strip() else 0
    if required and not amount:
        raise FieldRefusal(field, "Type an amount above zero.")
    return amount


def read_count(field: str, typed: str, lowest: int, highest: int) -> int:
    """A whole number, grouped like any amount, and perhaps with a percent sign. An empty field is 0."""
    try:
        count = read_amount(field, typed.strip().removesuffix("%"), SESTERZII) // WHOLE
    except FieldRefusal:
        count = None
    if count is None or not lowest <= count <= highest:
        raise FieldRefusal(field, f"Type a whole number from {lowest:,} to {highest:,}.")
    return count

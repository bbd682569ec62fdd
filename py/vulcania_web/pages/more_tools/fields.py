"""Reading what was typed, with each complaint at its own field."""

from collections.abc import Iterator
from contextlib import contextmanager

from vulcania.core.refusal import Refusal
from vulcania_magazine.books.money import Currency
from vulcania_web.framework.actions import FieldRefusal, whole_number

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
    """Read a whole number. An empty field is 0."""
    return whole_number(field, typed.strip() or "0", lowest, highest)

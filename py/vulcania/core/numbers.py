"""Numbers as people type them: "1,250", "$3000", "1.250.000,50", "−2" or "40%"."""

import re
from typing import NamedTuple

LONGEST = 60

_NUMBER = re.compile(
    r"(?P<units>\d*|[1-9]\d{0,2}(?P<group>[., '])\d{3}(?:(?P=group)\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3})"
    r"(?:(?P<point>[.,])(?P<cents>\d{1,2}))?"
)
_UNFINISHED = re.compile(r"[-+$ ]*(?:\d{1,3}(?:[., ']\d{3})*[., ']\d{0,2})?")
_PLAIN_SIGNS = str.maketrans("\u2212\u2010\u2013\u2014\u2019\u066c\u066b\uff0c", "----',.,", "\u200e\u200f")


class TypedNumber(NamedTuple):
    negative: bool
    units: int
    hundredths: int


def read_number(typed: str, symbol: str = "$") -> TypedNumber | None:
    """Read a number with any sign, currency symbol and grouping. None if the text is not one."""
    mark = re.escape(_plain(symbol).rstrip("."))
    text = re.sub(rf"(?i)^([-+]?) ?{mark}(?:(?<=[a-z])\.)?|(?:{mark}\.?|%)$", r"\1", _plain(typed)).strip()
    negative, text = text.startswith("-"), re.sub(r" ?([.,]) ?", r"\1", re.sub(r"^[-+] ?", "", text))
    found = _NUMBER.fullmatch(text) if text and len(typed.strip()) <= LONGEST else None
    if not found or (found["point"] and found["point"] == found["group"]):
        return None
    return TypedNumber(negative, int(re.sub(r"\D", "", found["units"]) or 0), int((found["cents"] or "").ljust(2, "0")))


def is_unfinished(typed: str) -> bool:
    """Whether more digits could make a whole number of it, as of "-" or "1,25"."""
    return bool(_UNFINISHED.fullmatch(_plain(typed)))


def _plain(typed: str) -> str:
    return " ".join(typed.strip()[:LONGEST].translate(_PLAIN_SIGNS).split())

"""Names as people type and read them, and ids."""

import re
import secrets
import unicodedata
import zlib
from collections.abc import Container, Iterable
from functools import lru_cache
from itertools import count, filterfalse
from typing import Protocol, TypeVar

# Letters whose mark is part of them, so that Unicode does not take it off.
_BARE = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)
_WORD = re.compile(r"[^\W_]+")
_DIGITS = re.compile("[0-9]+")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def fold(name: str) -> str:
    """A name without its case, accents, spacing or punctuation, to match by: "  War Axe" is "war-axe"."""
    return (_kept_folded if len(name) <= _LONGEST_KEPT else _folded)(name)


def _folded(name: str) -> str:
    if name.isascii():
        bare = name.lower()
    else:
        bare = "".join(filterfalse(unicodedata.combining, unicodedata.normalize("NFKD", name)))
        bare = bare.casefold().translate(_BARE).replace("\u2019", "")
    return "-".join(_WORD.findall(bare.replace("'", "")))


_LONGEST_KEPT = 80
_kept_folded = lru_cache(maxsize=4096)(_folded)


@lru_cache(maxsize=4096)
def alphabetical(name: str) -> str:
    """What to sort a name by. Case and accents do not count, and "Scene 2" comes before "Scene 10"."""
    return _DIGITS.sub(lambda number: number[0].zfill(9), fold(name))


def by_name(things: Iterable[N]) -> list[N]:
    return sorted(things, key=lambda each: alphabetical(each.name))


def has_words(folded: str, typed: str) -> bool:
    """Whether each typed word is somewhere in this folded text."""
    return all(word in folded for word in fold(typed).split("-"))


def title(word: str) -> str:
    """A lower-case game word as a heading: "damage-reduction" becomes "Damage Reduction"."""
    return word.replace("-", " ").title().replace(" To ", " to ")


def plural(number: int, noun: str) -> str:
    """A number of things: "1 Wound", "3 Wounds"."""
    return f"{number} {noun}{'s' * (abs(number) != 1)}"


def unused(name: str, taken: Container[str], space: str = " ") -> str:
    """The name itself, or else the first of "name 2", "name 3" and so on that is not taken."""
    return next(each for n in count(1) if (each := f"{name}{space}{n}" if n > 1 else name) not in taken)


def new_id() -> str:
    """An id from the operating system's randomness, which a memory snapshot cannot freeze as it does `random`."""
    return secrets.token_hex(6)


def id_at(items: object, at: int | str) -> str:
    """An id for an item that has none of its own. Once the list has changed, it names nothing."""
    return f"{at}-{zlib.crc32(ascii(items).encode()):x}"


def is_new_id(id: str) -> bool:
    """Whether it has the form of those that `new_id` makes."""
    return bool(re.fullmatch("[0-9a-f]{12}", id))

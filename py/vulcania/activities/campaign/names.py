"""The names that a Narrator's text may mention: finding them in it, and finishing one that is half typed."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

from vulcania.core.names import fold

WORD = re.compile(r"[^\W_]+")
LONGEST_NAME = 8
"""In words."""
MOST_SUGGESTED = 6
_NEARLY = 0.8
"""How alike a word and a name must be for one to be a slip for the other."""
_PLURALS = {"man": "men", "lf": "lves", "ife": "ives", "y": "ies", "s": "ses", "ch": "ches", "x": "xes"}


class Known(NamedTuple):
    """Something with a name. `kind` is a kind of record, a shelf of the catalogue, "trap", "place" or "skill"."""

    kind: str
    id: str
    name: str
    own: bool = False
    """It is the Narrator's, and not the book's."""
    block: str = ""
    """The stat block that it fights with."""


class Suggestion(NamedTuple):
    known: Known
    replaces: str
    """What has been typed of it."""


@lru_cache(maxsize=16_384)
def _folded(word: str) -> str:
    return word.lower() if word.isascii() else fold(word)


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """A name without its case, accents or punctuation."""
    return " ".join(map(_folded, WORD.findall(name)))


@lru_cache(maxsize=4096)
def _plural(key: str) -> str:
    for one, many in _PLURALS.items():
        if key.endswith(one) and not key.endswith(("ay", "ey", "oy")):
            return key.removesuffix(one) + many
    return f"{key}s"


class Names:
    """An index of names. Of two things with one spelling the earlier wins, and `behind` has the rest."""

    def __init__(self, spellings: Iterable[tuple[str, Known]], behind: "Names | None" = None) -> None:
        self._behind = behind
        self._own: dict[str, Known] = {}
        for spelling, known in spellings:
            if key := key_of(spelling):
                self._own.setdefault(key, known)
        plurals = {_plural(key): known for key, known in self._own.items() if known.kind != "person"}
        self._by_key: dict[str, Known] = (behind._by_key if behind else {}) | plurals | self._own
        self._starts: set[str] = {key.partition(" ")[0] for key in (*self._own, *plurals)}
        self._starts |= behind._starts if behind else set()

    def get(self, name: str) -> Known | None:
        return self._by_key.get(key_of(name))

    def foe_meant_by(self, word: str) -> Known | None:
        """The adversary whose name this word nearly is, such as the Rifleman for "rifelman"."""
        key = key_of(word)
        foes = [each for each, known in self._by_key.items() if known.block and each[0] == key[:1]]
        return next((self._by_key[each] for each in get_close_matches(key, foes, 1, _NEARLY)), None)

    def found_in(self, line: str) -> Iterator[tuple[int, int, Known]]:
        """Where each name starts and ends. The longest wins, and none runs across punctuation that it lacks."""
        words, at = [*WORD.finditer(line)], 0
        keys = [_folded(word[0]) for word in words]
        for first, key in enumerate(keys):
            if first < at or key not in self._starts:
                continue
            for at in range(min(len(keys), first + LONGEST_NAME), first, -1):
                start, end = words[first].start(), words[at - 1].end()
                known = self._by_key.get(" ".join(keys[first:at]))
                if known and all(mark in known.name for mark in re.findall(r"[.,;:+!?]", line[start:end])):
                    yield start, end, known
                    break

    @cached_property
    def _endings(self) -> list[tuple[str, Known]]:
        """Each name from each of its words on, in order."""
        named = ((key_of(known.name).split(), known) for known in set(self._own.values()))
        return sorted((" ".join(words[n:]), known) for words, known in named for n in range(len(words)))

    def starting(self, key: str) -> Iterator[Known]:
        """Those with a word that starts like this, the Narrator's own first."""
        at = bisect_left(self._endings, (key,))
        near = [known for ending, known in self._endings[at : at + 40] if ending.startswith(key)]
        yield from sorted(near, key=lambda known: (known.kind != "skill", not key_of(known.name).startswith(key)))
        if self._behind:
            yield from self._behind.starting(key)

    def suggested(self, before: str) -> list[Suggestion]:
        """Ways to finish the text before the caret. The more of a name that is typed, the earlier it comes."""
        line = before[-60:].rpartition("\n")[2]
        found: dict[str, Suggestion] = {}
        for word in [*WORD.finditer(line)][-3:] if line[-1:].isalnum() else ():
            typed = line[word.start() :]
            if len(typed) >= (2 if typed[0].isupper() else 3):
                for known in islice(self.starting(key_of(typed)), MOST_SUGGESTED):
                    found.setdefault(known.name, Suggestion(known, typed))
        return [each for name, each in found.items() if name != each.replaces][:MOST_SUGGESTED]


def caret_after(old: str, new: str) -> int:
    """Where the caret is after the one edit that turned the old text into the new."""
    same = bisect_left(range(min(len(old), len(new))), True, key=lambda n: old[: n + 1] != new[: n + 1])
    rest = range(min(len(old), len(new)) - same)
    return len(new) - bisect_left(rest, True, key=lambda n: old[-n - 1 :] != new[-n - 1 :])

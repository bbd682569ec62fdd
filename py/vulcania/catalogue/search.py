"""Finding entries by what someone has typed so far."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import nsmallest
from itertools import islice, takewhile
from typing import NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.entry import Entry
from vulcania.core.names import fold

# Of two equally good matches, the one whose kind comes first here is listed first.
SEARCHED = (
    "rules", "conditions", "arts", "weapons", "armors", "items", "adversaries", "past_experiences", "origins", "traits",
    "proficiencies", "knowledges", "personalities", "vices", "mutations", "mutilations", "abilities", "encounters",
)  # fmt: skip
MOST_LETTERS = 80
SHORTEST_SLIP = 4
"""In a shorter word, one wrong letter makes another word."""

# What a typed word scores, by where an entry has it.
NAME, ALIAS, LABEL, TEXT = 100, 80, 30, 10
WHOLE, BEGUN, SLIPPED, BEGUN_AND_SLIPPED = 1.0, 0.8, 0.45, 0.3
_LABELS = ("topic", "family", "category", "school", "rank", "role", "form", "type")


class Hit(NamedTuple):
    kind: str
    entry: Entry


def is_spoiler(entry: Entry) -> bool:
    return bool(getattr(entry, "spoiler", False))


def listed(catalogue: Catalogue, kind: str) -> list[Entry]:
    """What anyone at the table may see of a shelf."""
    return [entry for entry in catalogue.shelf(kind) if not is_spoiler(entry)]


class Index:
    """A search index over a catalogue.

    Every typed word has to match the start of a word in the entry, give or take one letter in a name.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._hits = [Hit(kind, entry) for kind in SEARCHED for entry in listed(catalogue, kind)]
        self._names = [[_squeezed(name) for name in (entry.name, *entry.aliases)] for _, entry in self._hits]
        self._weights: dict[str, dict[int, int]] = {}
        for number, hit in enumerate(self._hits):
            for weight, text in _texts(hit):
                for word in _words(text):
                    self._weights.setdefault(word, {}).setdefault(number, weight)
        self._sorted = sorted(self._weights)
        self._letters = {letter for word in self._sorted for letter in word if letter.isascii()}
        self._named = {word for word, weights in self._weights.items() if max(weights.values()) > TEXT}
        self._beginnings = {word[:end] for word in self._named for end in range(3, min(len(word), MOST_LETTERS) + 1)}

    def search(self, typed: str, most: int) -> list[Hit]:
        """Find entries, the best matches first. An adversary with several Ranks is listed once."""
        words = _words(typed[:MOST_LETTERS])
        if not words:
            return []
        first, *others = (self._scores(word) for word in dict.fromkeys(words))
        whole = "".join(words)
        best: dict[tuple[str, str], tuple[float, int]] = {}
        for number, score in first.items():
            if all(number in other for other in others):
                kind, entry = self._hits[number]
                place = (-score - sum(other[number] for other in others) - self._bonus(number, whole), number)
                key = (kind, entry.name if kind == "adversaries" else entry.id)
                best[key] = min(place, best.get(key, place))
        return [self._hits[number] for _, number in nsmallest(most, best.values())]

    def _bonus(self, number: int, whole: str) -> float:
        names = self._names[number]
        if whole in names:
            return 3 * NAME if whole == names[0] else 2 * NAME
        return (NAME / 2 if names[0].startswith(whole) else 0) - min(len(names[0]), 40) / 100

    def _scores(self, typed: str) -> dict[int, float]:
        scores: dict[int, float] = {}
        for word, closeness, least in self._matches(typed):
            for number, weight in self._weights[word].items():
                if weight >= least and weight * closeness > scores.get(number, 0):
                    scores[number] = weight * closeness
        return scores

    def _matches(self, typed: str) -> Iterator[tuple[str, float, int]]:
        """Each known word that may be meant, how close it is, and the least weight at which it counts."""
        for word in self._beginning_with(typed):
            if len(typed) > 2 or word in self._named or word == typed:
                yield word, WHOLE if word == typed else BEGUN, TEXT if len(typed) > 2 or word == typed else LABEL
        if len(typed) >= SHORTEST_SLIP:
            spelled_right = typed in self._weights or typed in self._beginnings
            for meant in self._beginnings.intersection(_slips(typed, self._letters)):
                for word in self._beginning_with(meant):
                    if word == meant or not spelled_right:
                        closeness = SLIPPED if word == meant else BEGUN_AND_SLIPPED
                        yield word, closeness / (5 if spelled_right else 1), LABEL

    def _beginning_with(self, letters: str) -> Iterator[str]:
        later = islice(self._sorted, bisect_left(self._sorted, letters), None)
        return takewhile(lambda word: word.startswith(letters), later)


@lru_cache(maxsize=2)
def index_of(catalogue: Catalogue) -> Index:
    return Index(catalogue)


def _texts(hit: Hit) -> Iterator[tuple[int, str]]:
    """An entry's text, the weightiest first. Names also count with their spaces left out."""
    kind, entry = hit
    for weight, names in ((NAME, [entry.name]), (ALIAS, entry.aliases)):
        for name in names:
            yield from ((weight, name), (weight, _squeezed(name)))
    for label in (kind, *(getattr(entry, name, None) or "" for name in _LABELS), *(f.name for f in entry.features)):
        yield LABEL, label
    details = getattr(entry, "details", {})
    for text in (entry.summary, *(feature.summary for feature in entry.features), *details, *details.values()):
        yield TEXT, text


@lru_cache(maxsize=8192)
def _words(text: str) -> tuple[str, ...]:
    return tuple(filter(None, fold(text).split("-")))


def _squeezed(name: str) -> str:
    return "".join(_words(name))


def _slips(word: str, letters: Iterable[str]) -> Iterator[str]:
    """The word with one letter dropped, added, changed, or swapped with the next."""
    for at in range(len(word) + 1):
        head, tail = word[:at], word[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in letters:
            yield head + letter + tail
            yield head + letter + tail[1:]

"""Finding entries by what someone has typed so far."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from heapq import nsmallest
from itertools import islice, pairwise, takewhile
from typing import NamedTuple

from vulcania.catalogue.catalogue import BOOK, Catalogue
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
WHOLE, BEGUN, INFLECTED, SLIPPED, BEGUN_AND_SLIPPED = 1.0, 0.8, 0.7, 0.6, 0.35
LEAST_ALIKE = 0.72
MOST_COMPARED = 40
_ASKING = frozenset([
    "a", "about", "an", "and", "are", "at", "be", "can", "do", "does", "for", "from", "happen", "happens", "how", "i",
    "if", "in", "is", "it", "many", "me", "mean", "means", "much", "my", "of", "on", "s", "someone", "the", "to",
    "what", "when", "where", "which", "who", "why", "with", "work", "worked", "works", "you",
])  # fmt: skip
"""The words that make a question, and say nothing of its subject."""
_ENDINGS = ("ing", "ed", "es", "s", "e", "ion")
_LABELS = ("topic", "family", "category", "school", "rank", "role", "form", "type")


class Hit(NamedTuple):
    """An entry of the catalogue's, or with a `route` something that has a page, and perhaps an `anchor` on it."""

    kind: str
    entry: Entry
    route: str = ""
    anchor: str = ""


def is_spoiler(entry: Entry) -> bool:
    return bool(getattr(entry, "spoiler", False))


def listed(catalogue: Catalogue, kind: str) -> list[Entry]:
    """What anyone at the table may see of a shelf."""
    return [entry for entry in catalogue.shelf(kind) if not is_spoiler(entry)]


class Index:
    """A search index. Entries with every typed word come first. A word may be begun, inflected or misspelled."""

    def __init__(self, hits: Iterable[Hit]) -> None:
        self._hits = [*hits]
        self._names = [[_squeezed(name) for name in (hit.entry.name, *hit.entry.aliases)] for hit in self._hits]
        self._weights: dict[str, dict[int, int]] = {}
        for number, hit in enumerate(self._hits):
            for weight, text in _texts(hit):
                for word in _words(text):
                    self._weights.setdefault(word, {}).setdefault(number, weight)
        self._sorted = sorted(self._weights)
        self._named = {word for word, weights in self._weights.items() if max(weights.values()) > TEXT}
        self._with_pair: dict[str, list[str]] = {}
        for word in sorted(self._named, key=lambda word: (len(word), word)):
            for pair in _pairs(word[:MOST_LETTERS]):
                self._with_pair.setdefault(pair, []).append(word)
        self._scores = lru_cache(maxsize=64)(self._find_scores)

    def ranked(self, words: Sequence[str], whole: str) -> dict[tuple[str, str], tuple[float, int, Hit]]:
        """Score each entry that has any of these words. An adversary with several Ranks is listed once."""
        scores, found = Counter[int](), Counter[int]()
        for word in words:
            scores.update(self._scores(word))
            found.update(self._scores(word).keys())
        # A name typed in pieces, or with a slip in a short word, is still that name.
        joined = self._scores(whole) if len(words) > 1 else {}
        best: dict[tuple[str, str], tuple[float, int, Hit]] = {}
        for number in scores.keys() | joined.keys():
            hit = self._hits[number]
            score = scores[number] * (found[number] / len(words)) ** 2
            if joined.get(number, 0) > LABEL:
                score = max(score, len(words) * joined[number])
            if hit.kind == "rules" and whole != "".join(words):  # a question is most often about a rule
                score *= 2
            place = (-score - self._bonus(number, whole, "".join(words)), number, hit)
            key = (hit.kind, hit.entry.name if hit.kind == "adversaries" else hit.entry.id)
            best[key] = min(place, best.get(key, place), key=lambda each: each[:2])
        return best

    def _bonus(self, number: int, whole: str, subject: str) -> float:
        names = self._names[number]
        if whole in names or subject in names:
            return 4 * NAME if whole == names[0] else 3 * NAME if subject == names[0] else 2 * NAME
        return (NAME / 2 if names[0].startswith(subject) else 0) - min(len(names[0]), 40) / 100

    def _find_scores(self, typed: str) -> dict[int, float]:
        scores: dict[int, float] = {}
        for word, closeness, least in self._matches(typed):
            for number, weight in self._weights[word].items():
                if weight >= least and weight * closeness > scores.get(number, 0):
                    scores[number] = weight * closeness
        return scores

    def _matches(self, typed: str) -> Iterator[tuple[str, float, int]]:
        """Each known word that may be meant, how close it is, and the least weight at which it counts."""
        begun = [*self._beginning_with(typed)]
        for word in begun:
            if len(typed) > 2 or word in self._named or word == typed:
                yield word, WHOLE if word == typed else BEGUN, TEXT if len(typed) > 2 or word == typed else LABEL
        for stem in _stems(typed):
            inflected = (stem + doubled + ending for doubled in ("", stem[-1]) for ending in ("", *_ENDINGS))
            yield from ((word, INFLECTED, TEXT) for word in inflected if word in self._weights)
        if len(typed) >= SHORTEST_SLIP:
            for word, closeness in self._alike(typed):
                yield word, closeness / (5 if begun else 1), LABEL

    def _alike(self, typed: str) -> Iterator[tuple[str, float]]:
        """Find the words of names that are spelled nearly so, among those that share most pairs of letters with it."""
        shared = Counter(word for pair in _pairs(typed) for word in self._with_pair.get(pair, ()))
        matcher = SequenceMatcher(b=typed, autojunk=False)
        for word in nsmallest(MOST_COMPARED, shared, key=lambda word: abs(len(word) - len(typed)) / 4 - shared[word]):
            for meant, closeness in {word[: len(typed)]: BEGUN_AND_SLIPPED, word: SLIPPED}.items():
                matcher.set_seq1(meant)
                if (letters := matcher.quick_ratio()) >= LEAST_ALIKE:
                    ratio = max(matcher.ratio(), LEAST_ALIKE if letters == 1 else 0)  # the same letters, shuffled
                    if ratio >= LEAST_ALIKE:
                        yield word, closeness * ratio

    def _beginning_with(self, letters: str) -> Iterator[str]:
        later = islice(self._sorted, bisect_left(self._sorted, letters), None)
        return takewhile(lambda word: word.startswith(letters), later)


def search(indexes: Iterable[Index], typed: str, most: int) -> list[Hit]:
    """Find what was meant, the best matches first. Of two as good, the one from the earlier index leads."""
    every, words = _words(typed[:MOST_LETTERS]), subject_of(typed)
    found = (
        (score, order, number, hit)
        for order, index in enumerate(indexes if words else ())
        for score, number, hit in index.ranked(words, "".join(every)).values()
    )
    return [hit for *_, hit in nsmallest(most, found, key=lambda each: each[:3])]


def subject_of(typed: str) -> list[str]:
    """List the typed words, without those that only make a question of them."""
    every = _words(typed[:MOST_LETTERS])
    return [*dict.fromkeys([word for word in every if word not in _ASKING] or every)]


def has_named_entries(catalogue: Catalogue) -> bool:
    """Whether its packs hold anything to look for. Many tables' hold only damage bars."""
    return any(getattr(pack, kind) for pack in catalogue.packs for kind in SEARCHED)


def index_of(catalogue: Catalogue) -> Index:
    return _index_of(catalogue if has_named_entries(catalogue) else BOOK)


@lru_cache(maxsize=2)
def _index_of(catalogue: Catalogue) -> Index:
    return Index(Hit(kind, entry) for kind in SEARCHED for entry in listed(catalogue, kind))


def _texts(hit: Hit) -> Iterator[tuple[int, str]]:
    """An entry's text, the weightiest first. Names also count with their spaces left out."""
    kind, entry = hit.kind, hit.entry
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


def _pairs(word: str) -> list[str]:
    return [*dict.fromkeys(one + other for one, other in pairwise(f"^{word}$"))]


def _stems(word: str) -> set[str]:
    """The word, and the word without an English ending: "jammed" gives "jamm" and "jam"."""
    bare = {word.removesuffix(ending) for ending in _ENDINGS}
    stems = {stem for each in bare for stem in (each, each[:-1] if each[-1:] == each[-2:-1] else each) if len(stem) > 2}
    return stems | {f"{stem[:-2]}ying" for stem in stems if stem.endswith("ie")}

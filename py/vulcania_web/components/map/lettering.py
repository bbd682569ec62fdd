"""The letters on tokens. No two in one fight are the same."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, count


@lru_cache(maxsize=8)
def letters(named: tuple[tuple[str, str], ...]) -> dict[str, str]:
    """Give each (id, name) its letters, by id. Brute 1 beside Banderillero 1 is Br1, and namesakes are numbered."""
    parts = {id: _split(name) for id, name in sorted(named)}
    short = _shortened({(words, bool(number)) for words, number in parts.values()})
    wanted = {id: short[words, bool(number)] + number for id, (words, number) in parts.items()}
    times, found, taken = Counter(wanted.values()), {}, set(wanted.values())
    for id, text in wanted.items():
        numbered = (f"{text}{'.' * text[-1].isdigit()}{n}" for n in count(1))
        found[id] = next(each for each in numbered if each not in taken) if times[text] > 1 else text
        taken.add(found[id])
    return found


Stem = tuple[tuple[str, ...], bool]
"""The words of a name, and whether a number follows them."""


def _split(name: str) -> tuple[tuple[str, ...], str]:
    words: list[str] = re.findall(r"[^\W_]+", name.lower()) or ["?"]
    return (tuple(words[:-1]), words[-1][:2]) if words[1:] and words[-1].isdigit() else (tuple(words), "")


def _shortened(stems: set[Stem]) -> dict[Stem, str]:
    """Those who would share their usual letters each take the first others that are free."""
    usual = {stem: next(_spellings(stem)) for stem in sorted(stems)}
    times = Counter(text.lower() for text in usual.values())
    taken = set(times)
    for stem, text in usual.items():
        if times[text.lower()] > 1:
            usual[stem] = next((each for each in _spellings(stem) if each.lower() not in taken), text)
            taken.add(usual[stem].lower())
    return usual


def _spellings(stem: Stem) -> Iterator[str]:
    (first, *others), numbered = stem
    capital = first[0].upper()
    if numbered:
        yield capital
    yield from (capital + word[0].upper() for word in reversed(others))
    yield from (capital + letter for letter in chain(first[1:], *others))
    yield capital

"""Telling whether a PDF is the rulebook, and which of its pages bears which printed number."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

PRINTED_PAGES = 436
ADVENTURE = range(380, 412)
"""The pages of The Usual Suspects."""
FURTHEST_OFFSET = 30
_OWN_WORDS = ("vulcania", "cubitus", "narrator", "islenation", "markon", "tormentum", "opportunit", "sesterzi")
_WORDS_NEEDED = 2
_LETTERS_OF_A_TEXT = 200
_VOTES_NEEDED = 3


def offset_of(labels: Sequence[str], margins: Mapping[int, str]) -> int | None:
    """Work out how far a page's place in the PDF is beyond its printed number, if anything shows it.

    `margins` has the text at the head and foot of some pages, by their place. It goes before the labels, which may
    only count the pages.
    """
    labelled = {place: label for place, label in enumerate(labels, 1) if label.isdecimal()}
    for texts in (margins, labelled):
        offsets = (
            place - number
            for place, text in texts.items()
            for number in set(map(int, re.findall(r"\b\d{1,3}\b", text)))
        )
        votes = Counter(offset for offset in offsets if abs(offset) <= FURTHEST_OFFSET).most_common(1)
        if votes and votes[0][1] >= max(_VOTES_NEEDED, len(texts) // 3):
            return votes[0][0]
    return None


def seems_another_book(pages: int, sample: str) -> bool:
    """Judge by its length and, unless it is a scan, by the words on some of its pages."""
    if abs(pages - PRINTED_PAGES) > FURTHEST_OFFSET:
        return True
    text = sample.casefold()
    return len(text.strip()) > _LETTERS_OF_A_TEXT and sum(word in text for word in _OWN_WORDS) < _WORDS_NEEDED

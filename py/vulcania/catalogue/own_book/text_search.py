"""Finding words in the text of the user's own book."""

import re
from collections.abc import Container, Sequence
from heapq import nsmallest
from typing import NamedTuple

SHORTEST_WORD = 3
AROUND = 50


class Passage(NamedTuple):
    """`words` is what matched, as the book has it."""

    page: int
    words: str
    excerpt: str


class BookText:
    """The text of each page of the PDF, in order."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = [" ".join(text.split()) for text in texts]
        self._lowered = [text.lower() for text in self._texts]

    def search(self, words: Sequence[str], offset: int, withheld: Container[int], most: int) -> list[Passage]:
        """Find the printed pages that have all these words, with those that have them as a phrase first."""
        if max(map(len, words), default=0) < SHORTEST_WORD:
            return []
        phrase = " ".join(words)
        found = (
            (-text.count(phrase), -text.count(words[0]), place)
            for place, text in enumerate(self._lowered, 1)
            if place > offset and place - offset not in withheld and all(word in text for word in words)
        )
        best = nsmallest(most, found)
        return [self._passage(place, offset, phrase if together else words[0]) for together, _, place in best]

    def _passage(self, place: int, offset: int, sought: str) -> Passage:
        text = self._texts[place - 1]
        match = re.search(re.escape(sought), text, re.IGNORECASE)
        start, end = match.span() if match else (0, 0)
        return Passage(place - offset, text[start:end], f"…{text[max(0, start - AROUND // 2) : end + 2 * AROUND]}…")

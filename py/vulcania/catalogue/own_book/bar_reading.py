"""Reading the damage bars on a page of the book: the numerals 1 to 12 over white, green, yellow and red (p. 130).

Places are fractions of the page's width and height, from its top left corner.
"""

import colorsys
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import dist
from statistics import median
from typing import NamedTuple

from vulcania.catalogue.bars import DamageBar
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.names import fold
from vulcania.core.skills import RANKS
from vulcania.dice.tests import FACES

Colour = tuple[int, int, int]
_NUMERALS = [str(face) for face in FACES]
_WIDEST_GAP = 0.08
_NEAR_COLOUR = 22
_DIGIT = 0.5
"""A digit's width, against the height of its type."""


class Piece(NamedTuple):
    """A stretch of text, with its left end, the height of its middle, and its size."""

    text: str
    x: float
    y: float
    width: float
    height: float


class Run(NamedTuple):
    """A bar's numerals: the middle of each from 1 to 12, and the line that they stand on."""

    middles: tuple[float, ...]
    y: float
    height: float

    @property
    def cell_width(self) -> float:
        return abs(self.middles[-1] - self.middles[0]) / (len(FACES) - 1)

    @property
    def column(self) -> int:
        return int(median(self.middles) > 1 / 2)


class Named(NamedTuple):
    """A run, with the bar that it is and the height of that one's name, if one could be told."""

    run: Run
    bar: DamageBar | None
    top: float


def runs_in(pieces: Iterable[Piece], aspect: float) -> list[Run]:
    """Find each row of the numerals 1 to 12, in reading order. `aspect` is the page's height over its width."""
    lines: list[list[Piece]] = []
    for numeral in sorted((each for piece in pieces for each in _numerals(piece, aspect)), key=lambda each: each.y):
        if lines and numeral.y - lines[-1][-1].y < numeral.height / 3:
            lines[-1].append(numeral)
        else:
            lines.append([numeral])
    runs = []
    for line in lines:
        line.sort(key=lambda each: each.x)
        for start in range(len(line) - len(FACES) + 1):
            row = line[start : start + len(FACES)]
            close = all(right.x - left.x < _WIDEST_GAP for left, right in pairwise(row))
            for ordered in (row, row[::-1]):
                if close and [each.text for each in ordered] == _NUMERALS:
                    runs.append(Run(tuple(each.x for each in ordered), row[0].y, row[0].height))
    return sorted(runs, key=lambda run: (run.column, run.y))


def _numerals(piece: Piece, aspect: float) -> Iterator[Piece]:
    """Split a piece that has only numerals, with `x` at the middle of each. Cells are equally wide, and digits not."""
    words = piece.text.split()
    if words and all(word in _NUMERALS for word in words):
        digit = _DIGIT * piece.height * aspect
        first, last = piece.x + digit * len(words[0]) / 2, piece.x + piece.width - digit * len(words[-1]) / 2
        for place, word in enumerate(words):
            middle = first + (last - first) * place / (len(words) - 1) if words[1:] else piece.x + piece.width / 2
            yield piece._replace(text=word, x=middle)


def named(runs: Sequence[Run], pieces: Sequence[Piece], bars: Sequence[DamageBar]) -> list[Named]:
    """Give each run the one of these bars that is named nearest above it in its column, and below any other run."""
    found = []
    for run in runs:
        column = (each for each in pieces if int(each.x + each.height > 1 / 2) == run.column)
        above = sorted((each for each in column if each.y < run.y + run.height / 2), key=lambda each: -each.y)
        previous = max((other.y for other in runs if other.column == run.column and other.y < run.y), default=-1)
        headings = ((each, _bars_named(each.text, bars)) for each in above if each.y > previous)
        heading, meant = next((each for each in headings if each[1]), (None, []))
        meant = _of_the_block_above(meant, above)
        found.append(Named(run, meant[0] if len(meant) == 1 else None, heading.y if heading else run.y))
    claims = Counter(each.bar for each in found)
    return [each if claims[each.bar] == 1 else each._replace(bar=None) for each in found]


def _bars_named(text: str, bars: Iterable[DamageBar]) -> list[DamageBar]:
    """A heading is the name alone, or the name before a bracket or a colon. A sentence that begins with it is none."""
    heading = fold(re.split(r"[\[(:]", text)[0])
    return [bar for bar in bars if heading and heading in map(fold, _names_of(bar))]


def _names_of(bar: DamageBar) -> tuple[str, ...]:
    block_id, _, attack_id = bar.id.rpartition("/")
    if block := BOOK.adversaries.get(block_id):
        return tuple(attack.name for attack in block.attacks if attack.id == attack_id)
    entry = BOOK.equipment.get(bar.id)
    return (bar.name, *(entry.aliases if entry else ()))


def _of_the_block_above(bars: list[DamageBar], above: Sequence[Piece]) -> list[DamageBar]:
    """Tell attacks of one name apart by the nearest Rank above, and then by the nearest adversary's name."""
    blocks = {bar: block for bar in bars if (block := BOOK.adversaries.get(bar.id.rpartition("/")[0]))}
    texts = [fold(each.text).removeprefix("rank-") for each in above]
    if blocks and (rank := next((text for text in texts if text in RANKS), None)):
        bars = [bar for bar in blocks if blocks[bar].rank in (rank, None)]
    if len(bars) > 1:
        names = {bar: fold(blocks[bar].name) for bar in bars if bar in blocks}
        name = next((text for text in texts if text in names.values()), None)
        bars = [bar for bar in bars if name is None or names.get(bar) == name]
    return bars


def damage_of(cells: Sequence[Sequence[Colour]], paper: Colour, *, defended: bool) -> tuple[int, ...] | None:
    """Read a bar from a few colours of each cell. None if a cell is in doubt, or if the colours are out of order."""
    readings = [{_damage(colour, paper) for colour in cell} for cell in cells]
    damage = tuple(each.pop() or 0 for each in readings if len(each) == 1)
    in_order = sorted(damage, reverse=defended) == [*damage]
    # All white is what a bar looks like when its colours could not be drawn.
    return damage if len(damage) == len(FACES) and all(damage) and in_order and max(damage) > 1 else None


def _damage(colour: Colour, paper: Colour) -> int | None:
    hue, saturation, value = colorsys.rgb_to_hsv(*(part / 255 for part in colour))
    degrees = 360 * hue
    if value > 0.7 and (saturation < 0.1 or dist(colour, paper) < _NEAR_COLOUR):
        return 1
    if value < 0.3:
        return None
    if 75 <= degrees <= 170 and saturation >= 0.14:
        return 2
    if 40 <= degrees <= 66 and saturation >= 0.35 and value > 0.65:
        return 3
    return 4 if (degrees <= 18 or degrees >= 340) and saturation >= 0.28 else None

"""How a map looks: its floors, what its walls are made of, and its furniture. No rule reads any of it."""

import re
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple

from vulcania.battlefield.grid import Square

PLAIN = "."
FLOORS = {
    "planks": "p", "flagstones": "f", "cobbles": "c", "tiles": "t", "carpet": "r", "plate": "i",
    "earth": "e", "gravel": "v", "grass": "g", "water": "w", "sky": "s", "plain": PLAIN,
}  # fmt: skip
"""The character that stands for each in a map's `floors`."""

Masonry = Literal["", "brick", "stone", "timber", "iron", "rock"]

FURNITURE = {
    "table": "1", "stool": "", "bench": "1", "counter": "2", "shelves": "2", "bed": "1", "chest": "1", "rug": "",
    "hearth": "", "stairs": "^", "barrel": "2", "crate": "2", "sacks": "1", "rope": "", "hatch": "", "lamp": "",
    "stall": "1", "cart": "2", "fountain": "2", "bush": "1", "roof": "#", "boiler": "#", "rails": "", "coal": "^",
    "locomotive": "#", "hull": "", "helm": "1", "cannon": "2", "propeller": "", "cloud": "", "boulder": "2",
    "crystals": "1", "mushrooms": "", "campfire": "",
}  # fmt: skip
"""The ground that each gives its squares as it is put down, as a character of a map's `rows`."""

_WRITTEN = re.compile(r"([a-z]+) (\d{1,2}),(\d{1,2})(?: ([1-9]\d{0,2})x([1-9]\d{0,2}))?(?: (90|180|270))?", re.ASCII)


class Piece(NamedTuple):
    """A piece of furniture over a rectangle of squares. It points right, and is then turned clockwise."""

    kind: str
    x: int
    y: int
    width: int = 1
    height: int = 1
    turn: int = 0

    @property
    def squares(self) -> list[Square]:
        return list(product(range(self.x, self.x + self.width), range(self.y, self.y + self.height)))

    @property
    def text(self) -> str:
        size = f" {self.width}x{self.height}" * (self.width * self.height > 1)
        return f"{self.kind} {self.x},{self.y}{size}{f' {self.turn}' * bool(self.turn)}"


@lru_cache(maxsize=1024)
def read_piece(text: str) -> Piece:
    found = _WRITTEN.fullmatch(" ".join(text.lower().split()))
    if not found:
        raise ValueError("should give furniture as its kind, square, size and turn, such as “bed 3,4 1x2 90”")
    kind, x, y, width, height, turn = found.groups()
    if kind not in FURNITURE:
        raise ValueError(f"should have only furniture of these kinds: {', '.join(FURNITURE)}")
    return Piece(kind, int(x), int(y), int(width or 1), int(height or 1), int(turn or 0))


def fits(text: str, width: int, height: int) -> bool:
    piece = read_piece(text)
    return piece.x + piece.width <= width and piece.y + piece.height <= height


@lru_cache(maxsize=8)
def check_decor(floors: tuple[str, ...], furniture: tuple[str, ...], width: int, height: int) -> None:
    marks = "".join(FLOORS.values())
    if floors and (len(floors) != height or any(len(row) != width or row.strip(marks) for row in floors)):
        raise ValueError(f"should have floors of the same size as its rows, made of {' '.join(marks)}")
    if not all(fits(each, width, height) for each in furniture):
        raise ValueError("has furniture off the map")

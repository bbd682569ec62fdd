"""A patch is a set of squares held as the bits of one number, so that fog is joined and cut in single steps."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from vulcania.battlefield.grid import Square

STRIDE = 104
"""Bits to a row. The spare ones keep a row's squares from spilling into the next."""

Patch = int

_WRITTEN = re.compile(rf"[0-9a-fA-F]{{0,{STRIDE * STRIDE // 4}}}")
_RUN = re.compile("1+")


def patch_of(squares: Iterable[Square]) -> Patch:
    return sum(1 << (y * STRIDE + x) for x, y in set(squares))


def holds(patch: Patch, square: Square) -> bool:
    x, y = square
    return x >= 0 and y >= 0 and bool(patch >> (y * STRIDE + x) & 1)


@lru_cache(maxsize=256)
def rectangle(width: int, height: int) -> Patch:
    """So many columns and rows from the top left."""
    return sum(((1 << width) - 1) << (y * STRIDE) for y in range(height))


def grown(patch: Patch) -> Patch:
    """A patch with every square that touches it."""
    patch |= patch << 1 | patch >> 1
    return patch | patch << STRIDE | patch >> STRIDE


def runs(patch: Patch) -> Iterator[tuple[int, int, int]]:
    """The column, row and length of each unbroken run of squares along a row."""
    for run in _RUN.finditer(f"{patch:b}"[::-1]):
        y, x = divmod(run.start(), STRIDE)
        yield x, y, run.end() - run.start()


def squares_in(patch: Patch) -> list[Square]:
    return [(x + step, y) for x, y, length in runs(patch) for step in range(length)]


@lru_cache(maxsize=16)
def read_patch(text: str) -> Patch:
    if not _WRITTEN.fullmatch(text):
        raise ValueError("should give each set of squares as a hexadecimal number")
    return int(text or "0", 16)


def write_patch(patch: Patch) -> str:
    return f"{patch:x}" if patch else ""

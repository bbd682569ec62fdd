"""Any number of squares as one SVG path, so that a large map costs no more elements than a small one."""

from collections import defaultdict
from functools import lru_cache

from vulcania.battlefield.field import GROUNDS, Ground
from vulcania.battlefield.grid import Square, label
from vulcania.battlefield.lines import UNIT, segments_of
from vulcania.battlefield.patches import Patch, runs


@lru_cache(maxsize=64)
def outline(squares: frozenset[Square]) -> str:
    """The border of `squares`, clockwise around them and the other way around holes."""
    edges: dict[Square, list[Square]] = defaultdict(list)
    for x, y in sorted(squares):
        if (x, y - 1) not in squares:
            edges[x, y].append((x + 1, y))
        if (x + 1, y) not in squares:
            edges[x + 1, y].append((x + 1, y + 1))
        if (x, y + 1) not in squares:
            edges[x + 1, y + 1].append((x, y + 1))
        if (x - 1, y) not in squares:
            edges[x, y + 1].append((x, y))
    commands = []
    for start in list(edges):
        here = start
        if edges[here]:
            commands.append(f"M{here[0]} {here[1]}")
            while edges[here]:
                there = edges[here].pop()
                command = f"H{there[0]}" if there[1] == here[1] else f"V{there[1]}"
                if commands[-1][0] == command[0]:
                    commands.pop()
                commands.append(command)
                here = there
            commands.append("Z")
    return "".join(commands)


@lru_cache(maxsize=16)
def patch_path(patch: Patch) -> str:
    """A patch as strips along its rows, to be filled and not outlined."""
    return "".join(f"M{x} {y}h{length}v1H{x}z" for x, y, length in runs(patch))


@lru_cache(maxsize=64)
def wall_path(walls: tuple[str, ...]) -> str:
    return "".join(map(_line_path, walls))


@lru_cache(maxsize=8192)
def _line_path(line: str) -> str:
    pieces = segments_of(line)
    points = [*(each[:2] for each in pieces[:1]), *(each[2:] for each in pieces)]
    return "".join(f"{'L' if n else 'M'}{x / UNIT:g} {y / UNIT:g}" for n, (x, y) in enumerate(points))


@lru_cache(maxsize=64)
def terrain(rows: tuple[str, ...]) -> dict[Ground, str]:
    """An outline for each kind of ground but the open."""
    found: dict[Ground, set[Square]] = defaultdict(set)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            found[GROUNDS[mark]].add((x, y))
    return {
        ground: outline(frozenset(found[ground]))
        for ground in reversed(GROUNDS.values())
        if ground != "open" and found[ground]
    }


@lru_cache(maxsize=4)
def ruler(width: int, height: int) -> tuple[str, str, str]:
    """The column letters and row numbers as one text, with each character's x and y in fortieths of a square."""
    marks = [(label((x, 0))[:-1], 40 * x + 20, -7) for x in range(width)]
    marks += [(str(y + 1), -12, 40 * y + 25) for y in range(height)]
    letters = [
        (letter, x + 9 * index - 4 * (len(text) - 1), y) for text, x, y in marks for index, letter in enumerate(text)
    ]
    text, xs, ys = zip(*letters, strict=True)
    return "".join(text), " ".join(map(str, xs)), " ".join(map(str, ys))

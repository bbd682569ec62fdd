"""Laying floors and putting furniture down, a rectangle at a time."""

from collections.abc import Collection
from dataclasses import replace

from vulcania.battlefield.decor import FLOORS, FURNITURE, PLAIN, Piece, read_piece
from vulcania.battlefield.field import GROUNDS, Battlefield
from vulcania.battlefield.grid import Square


def with_floor(field: Battlefield, floor: str, start: Square, end: Square) -> Battlefield:
    rows = [list(row) for row in field.floors or (PLAIN * field.width,) * field.height]
    for x, y in _between(floor, start, end).squares:
        rows[y][x] = FLOORS[floor]
    floors = tuple(map("".join, rows))
    return replace(field, floors=floors if "".join(floors).strip(PLAIN) else ())


def with_piece(field: Battlefield, kind: str, start: Square, end: Square) -> Battlefield:
    """Put furniture down, pointing the way from `start` to `end`, with the cover or the ground that it gives."""
    piece, mark = _between(kind, start, end), FURNITURE[kind]
    others = (each for each in field.furniture if each != piece.text)
    field = replace(field, furniture=(*others, piece.text))
    return field.painted(piece.squares, GROUNDS[mark]) if mark else field


def without_pieces(field: Battlefield, squares: Collection[Square]) -> Battlefield:
    """Take away the topmost furniture on each square, and the ground that it gave."""
    uppermost = {square: text for text in field.furniture for square in read_piece(text).squares}
    gone = {uppermost[square] for square in squares if square in uppermost}
    freed = [square for piece in map(read_piece, gone) if FURNITURE[piece.kind] for square in piece.squares]
    return replace(field.painted(freed, "open"), furniture=tuple(each for each in field.furniture if each not in gone))


def _between(kind: str, start: Square, end: Square) -> Piece:
    across, down = end[0] - start[0], end[1] - start[1]
    turn = (180 if across < 0 else 0) if abs(across) >= abs(down) else (270 if down < 0 else 90)
    return Piece(kind, min(start[0], end[0]), min(start[1], end[1]), abs(across) + 1, abs(down) + 1, turn)

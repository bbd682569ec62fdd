"""What is saved of a map: its ground and walls, who stands where, and what bombs have left on it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Annotated, Literal

from vulcania.battlefield.barriers import WALL, Barriers, barriers_of
from vulcania.battlefield.decor import PLAIN, Masonry, check_decor, fits
from vulcania.battlefield.fixtures import Door, Fog, Label, SetTrap, Start
from vulcania.battlefield.grid import COMPASS, Square, crow_flight, distance
from vulcania.battlefield.lines import UNIT, Box, clipped, joined, segments_of
from vulcania.catalogue.vocabulary import ZoneKind
from vulcania.core.bounds import Between, require_range
from vulcania.core.refusal import Refusal
from vulcania.core.stored import Stored

SHORTEST_SIDE, LONGEST_SIDE = 4, 100
MOST_SEGMENTS, MOST_FIXTURES = 5_000, 500
LONGEST_WALLS = 25_000
"""In squares: more than all the edges of the largest map."""

Ground = Literal["open", "wall", "cover-1", "cover-2", "cover-3", "high"]
MARKS: dict[Ground, str] = {"open": ".", "wall": WALL, "cover-1": "1", "cover-2": "2", "cover-3": "3", "high": "^"}
GROUNDS = {mark: ground for ground, mark in MARKS.items()}


@dataclass(frozen=True, kw_only=True)
class Zone(Stored):
    """Smoke, ice, glue, gas or foam on some squares (p. 166), or the mark of a rigged Bomb (p. 85)."""

    kind: Literal[ZoneKind, "timer", "mine"]
    squares: tuple[Square, ...]
    rounds: Annotated[int, Between(0, 10_000)] = 0
    """Still to run; 0 lasts as long as the fight."""
    cover: Annotated[int, Between(0, 3)] = 0
    condition: str = ""
    source: str = ""
    """The id of whoever left it, whose turns count its rounds."""


@dataclass(frozen=True, kw_only=True)
class Battlefield(Stored):
    rows: tuple[str, ...]
    """The ground, a character of `MARKS` for each square."""
    positions: Mapping[str, Square] = field(default_factory=dict)
    zones: tuple[Zone, ...] = ()
    picture: str = ""
    """The id of the background picture, which the browser keeps."""
    picture_at: Box | None = None
    """Its left, top, right and bottom, in hundredths of a square. Without them it is stretched over the grid."""
    ruled: bool = True
    """The lines of the grid are drawn."""
    walls: tuple[str, ...] = ()
    """Thin walls, each a line of points in squares, such as "0,0 4,0 4,2.5"."""
    doors: tuple[Door, ...] = ()
    traps: tuple[SetTrap, ...] = ()
    labels: tuple[Label, ...] = ()
    starts: tuple[Start, ...] = ()
    fog: Fog | None = None
    floors: tuple[str, ...] = ()
    """The texture of each square, in rows of `decor.FLOORS`."""
    masonry: Masonry = ""
    """The texture of the walls."""
    furniture: tuple[str, ...] = ()
    """Each a kind, its top left square, its size and its turn, such as "bed 3,4 1x2 90". Later ones lie on top."""

    def __post_init__(self) -> None:
        for name in ("doors", "traps", "labels", "starts", "furniture"):
            require_range(name, len(getattr(self, name)), 0, MOST_FIXTURES)
        _check_ground(self.rows, (*self.walls, *(door.line for door in self.doors)))
        check_decor(self.floors, self.furniture, self.width, self.height)
        marks: tuple[SetTrap | Label | Start, ...] = (*self.traps, *self.labels, *self.starts)
        if not all(self.holds(each.at) for each in marks):
            raise ValueError("has a trap, a label or a starting place off the map")
        if (box := self.picture_at) and not (box[0] < box[2] and box[1] < box[3]):
            raise ValueError("should give its picture’s left, top, right and bottom, in that order")
        if not all(map(self.holds, self.positions.values())):
            raise ValueError("has someone standing off the map")

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def barriers(self) -> Barriers:
        return barriers_of(self.rows, (*self.walls, *(door.line for door in self.doors if door.state != "open")))

    def holds(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def ground(self, square: Square) -> Ground:
        """The kind of ground on a square. Off the map, all is wall."""
        return GROUNDS[self.rows[square[1]][square[0]]] if self.holds(square) else "wall"

    def is_wall(self, square: Square) -> bool:
        return self.ground(square) == "wall"

    def can_step(self, start: Square, end: Square) -> bool:
        """Whether one can step between neighbours, or stay where one is."""
        return not self.is_wall(end) if start == end else self.holds(start) and end in self.barriers.exits(start)

    def distance(self, a: str, b: str) -> int:
        return distance(self.positions[a], self.positions[b])

    def adjacent(self, a: str, b: str) -> bool:
        start, end = self.positions[a], self.positions[b]
        return distance(start, end) <= 1 and self.can_step(start, end)

    def touches(self, body: str, squares: Collection[Square]) -> bool:
        """Whether it is adjacent to any of them."""
        x, y = here = self.positions[body]
        around = ((x + across, y + down) for across, down in ((0, 0), *COMPASS))
        return any(square in squares and self.can_step(here, square) for square in around)

    def is_above(self, a: str, b: str) -> bool:
        return self.ground(self.positions[a]) == "high" and self.ground(self.positions[b]) != "high"

    def standing_on(self, squares: Collection[Square]) -> list[str]:
        return [body for body, square in self.positions.items() if square in squares]

    def squares_of(self, bodies: Iterable[str]) -> set[Square]:
        return {self.positions[body] for body in bodies if body in self.positions}

    def zones_at(self, square: Square) -> list[Zone]:
        return [zone for zone in self.zones if square in zone.squares]

    def nearest_free(self, wanted: Square) -> Square:
        taken = set(self.positions.values())
        if not self.is_wall(wanted) and wanted not in taken:
            return wanted
        ground = ((x, y) for y, row in enumerate(self.rows) for x, mark in enumerate(row) if mark != WALL)
        free = [square for square in ground if square not in taken]
        if not free:
            raise Refusal("The map has no free square left. Make it larger first.")
        free.sort(key=lambda square: crow_flight(square, wanted))
        return next((square for square in free[:100] if not self.barriers.between(wanted, square)), free[0])

    def placed(self, body: str, square: Square) -> "Battlefield":
        if self.is_wall(square):
            raise Refusal("Nobody can stand in a wall or off the map.")
        return replace(self, positions={**self.positions, body: square})

    def without(self, body: str) -> "Battlefield":
        return replace(self, positions={other: square for other, square in self.positions.items() if other != body})

    def painted(self, squares: Iterable[Square], ground: Ground) -> "Battlefield":
        """The map with these squares painted. A wall goes around whoever stands in its way."""
        rows = [list(row) for row in self.rows]
        spared = set(self.positions.values()) if ground == "wall" else set()
        for x, y in filter(self.holds, set(squares) - spared):
            rows[y][x] = MARKS[ground]
        return replace(self, rows=tuple(map("".join, rows)))

    def resized(self, width: int, height: int) -> "Battlefield":
        """Grow or crop at the right and the bottom. Whoever would fall off steps in."""
        added = blank(width, height).rows[self.height :]
        rows = tuple(row[:width].ljust(width, MARKS["open"]) for row in self.rows[:height]) + added
        box, holds = (0, 0, width * UNIT, height * UNIT), Battlefield(rows=rows).holds
        floors = (row[:width].ljust(width, PLAIN) for row in (*self.floors, *[""] * height)[:height])
        ground = replace(
            self,
            rows=rows,
            positions={},
            zones=(),
            walls=joined(clipped((each for wall in self.walls for each in segments_of(wall)), box)),
            doors=tuple(door for door in self.doors if clipped([door.segment], box) == [door.segment]),
            traps=tuple(each for each in self.traps if holds(each.at)),
            labels=tuple(each for each in self.labels if holds(each.at)),
            starts=tuple(each for each in self.starts if holds(each.at)),
            floors=tuple(floors) if self.floors else (),
            furniture=tuple(each for each in self.furniture if fits(each, width, height)),
        )
        cropped = (replace(zone, squares=tuple(filter(ground.holds, zone.squares))) for zone in self.zones)
        staying = {body: square for body, square in self.positions.items() if ground.holds(square)}
        result = replace(ground, positions=staying, zones=tuple(zone for zone in cropped if zone.squares))
        for body, square in self.positions.items():
            if body not in staying:
                result = result.placed(body, result.nearest_free(square))
        return result

    def with_zone(self, zone: Zone) -> "Battlefield":
        """The map with a zone added. A zone replaces one of its kind on the same squares."""
        others = (old for old in self.zones if (old.kind, old.squares) != (zone.kind, zone.squares))
        return replace(self, zones=(*others, zone))

    def aged(self, sources: Collection[str]) -> "Battlefield":
        """The map a round later. A round has passed for the zones of `sources`."""
        zones = []
        for zone in self.zones:
            if not zone.rounds or zone.source not in sources:
                zones.append(zone)
            elif zone.rounds > 1:
                zones.append(replace(zone, rounds=zone.rounds - 1))
        return replace(self, zones=tuple(zones))


@lru_cache(maxsize=8)
def _check_ground(rows: tuple[str, ...], lines: tuple[str, ...]) -> None:
    """Check what seldom changes. Every move makes a new map, so a pass is remembered."""
    require_range("rows", len(rows), SHORTEST_SIDE, LONGEST_SIDE)
    width = len(rows[0])
    require_range("columns", width, SHORTEST_SIDE, LONGEST_SIDE)
    if any(len(row) != width or row.strip("".join(GROUNDS)) for row in rows):
        raise ValueError(f"should have rows of one length, made of {' '.join(GROUNDS)}")
    if sum(max(1, line.count(",") - 1) for line in lines) > MOST_SEGMENTS:
        raise ValueError(f"should have at most {MOST_SEGMENTS:,} straight pieces of wall")
    segments = [each for line in lines for each in segments_of(line)]
    if sum(abs(x2 - x1) + abs(y2 - y1) for x1, y1, x2, y2 in segments) > LONGEST_WALLS * UNIT:
        raise ValueError(f"should have at most {LONGEST_WALLS:,} squares' length of wall")
    if any(max(x1, x2) > width * UNIT or max(y1, y2) > len(rows) * UNIT for x1, y1, x2, y2 in segments):
        raise ValueError("has a wall or a door off the map")


def blank(width: int = 16, height: int = 12) -> Battlefield:
    if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (width, height)):
        raise Refusal(f"Each side of a map is {SHORTEST_SIDE} to {LONGEST_SIDE} squares.")
    return Battlefield(rows=(MARKS["open"] * width,) * height)

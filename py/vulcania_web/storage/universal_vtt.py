"""Reading a Universal VTT file (.dd2vtt, .df2vtt, .uvtt) as a map, with its picture, walls and doors."""

import re
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist
from typing import Any
from zlib import adler32, crc32

from vulcania.battlefield.field import LONGEST_SIDE, MARKS, MOST_SEGMENTS, SHORTEST_SIDE, Battlefield
from vulcania.battlefield.fixtures import Door, Fog
from vulcania.battlefield.lines import UNIT, Box, Point, Segment, clipped, joined
from vulcania.battlefield.prepared import Map
from vulcania.core.refusal import Refusal
from vulcania_web.storage.parsing import LARGEST_FILE, parse, text_of

LARGEST = 50_000_000
MOST_POINTS = 100_000
_FURTHEST = 1_000_000
_HEAD = 1000
_TELLTALE = re.compile(r'"(?:resolution|map_size|line_of_sight|portals|image)"\s*:')
_IMAGE = re.compile(rb'"image"\s*:\s*"([^"]*+)"')
_BASE_64 = re.compile(r"[A-Za-z0-9+/]+=*")
_TYPES = {"iVBORw0KGg": "png", "/9j/": "jpeg", "UklGR": "webp"}


def is_one(data: bytes | str) -> bool:
    """Tell from its first lines. The zero bytes are UTF-16's."""
    head = data[:_HEAD] if isinstance(data, str) else data[:_HEAD].replace(b"\0", b"").decode("latin-1")
    return "vulcania" not in head.lower() and bool(_TELLTALE.search(head))


def require_size(size: int) -> None:
    if size > LARGEST:
        raise Refusal("This map is larger than 50 MB, the most that the app reads. Export it with fewer pixels.")


def read_map(data: bytes | str, file_name: str = "") -> tuple[Map, dict[str, str]]:
    """The map, and its picture by id. The same file always gives the same ids."""
    require_size(len(data))
    image = ""
    if isinstance(data, bytes) and len(data) > LARGEST_FILE and (found := _IMAGE.search(data)):
        image, data = found[1].decode("latin-1").replace("\\/", "/"), data[: found.start(1)] + data[found.end(1) :]
    raw = parse(text_of(data))
    if not isinstance(raw, dict) or not isinstance(resolution := raw.get("resolution"), dict):
        raise Refusal("This is JSON, but not from this app, and it lacks the “resolution” of a Universal VTT map.")
    across, down = _numbers(resolution.get("map_size"), "map_size")
    if min(across, down) < 1 or max(across, down) > LONGEST_SIDE:
        raise Refusal(f"This map is {across:g} by {down:g} squares. The app takes 1 to {LONGEST_SIDE} a side.")
    box = (0, 0, round(across * UNIT), round(down * UNIT))
    origin = _numbers(resolution.get("map_origin") or {"x": 0, "y": 0}, "map_origin")
    address = _address(image or raw.get("image") or "")
    pictures = {_fingerprint(address): address} if address else {}
    walls, doors = joined(_walls(raw, origin, box)), tuple(dict(_doors(raw, origin, box)).values())
    width, height = (max(SHORTEST_SIDE, ceil(side)) for side in (across, down))
    try:
        field = Battlefield(
            rows=(MARKS["open"] * width,) * height,
            walls=walls,
            doors=doors,
            picture="".join(pictures),
            picture_at=box if pictures else None,
            fog=Fog() if walls else None,
        )
    except ValueError as error:
        raise Refusal(f"This map {error}.") from error
    return Map(id=_fingerprint(f"vtt {field}"), name=_name(file_name), battlefield=field), pictures


def _fingerprint(text: str) -> str:
    return f"{crc32(text.encode()):08x}{adler32(text.encode()):08x}"


def _name(file_name: str) -> str:
    stem = re.sub(r"(?i)(?:\.(?:dd2vtt|df2vtt|uvtt|json|txt))+$", "", file_name.strip())
    words = " ".join(re.sub(r"[-_]", " ", stem).split())[:80]
    return words[:1].upper() + words[1:] or "Imported map"


def _address(image: object) -> str:
    """The picture as a data address. The format gives it as bare base 64, of whatever type."""
    text = "".join(image.rpartition(",")[2].split()) if isinstance(image, str) else "?"
    kind = next((kind for start, kind in _TYPES.items() if text.startswith(start)), "")
    if text and not (kind and _BASE_64.fullmatch(text)):
        raise Refusal("The field “image” should be a PNG, JPEG or WebP picture in base 64.")
    return text and f"data:image/{kind};base64,{text}"


def _numbers(raw: Any, name: str) -> tuple[float, float]:
    x, y = (raw.get(axis) if isinstance(raw, dict) else None for axis in "xy")
    if not (isinstance(x, int | float) and isinstance(y, int | float) and max(abs(x), abs(y)) <= _FURTHEST):
        raise Refusal(f"The field “{name}” should give each point as two numbers, “x” and “y”.")
    return x, y


def _listed(raw: Any, name: str) -> list[Any]:
    if not isinstance(raw or [], list):
        raise Refusal(f"The field “{name}” should be a list.")
    return raw or []


def _points(raw: Any, name: str, origin: tuple[float, float]) -> list[Point]:
    numbers = (_numbers(each, name) for each in _listed(raw, name))
    return [(round((x - origin[0]) * UNIT), round((y - origin[1]) * UNIT)) for x, y in numbers]


def _walls(raw: dict[str, Any], origin: tuple[float, float], box: Box) -> list[Segment]:
    """The walls and the objects' outlines that lie on the picture. Curves are coarsened if there are too many."""
    names = ("line_of_sight", "objects_line_of_sight")
    listed = [(name, _listed(line, name)) for name in names for line in _listed(raw.get(name), name)]
    if sum(len(line) for _, line in listed) > MOST_POINTS:
        raise Refusal(f"This map's walls have more than {MOST_POINTS:,} points, the most that the app reads.")
    lines = [_points(line, name, origin) for name, line in listed]
    for shortest in (0, UNIT // 4, UNIT // 2):
        segments = clipped(((*a, *b) for line in lines for a, b in pairwise(_thinned(line, shortest))), box)
        if len(segments) + len(_listed(raw.get("portals"), "portals")) <= MOST_SEGMENTS:
            break
    return segments


def _thinned(line: list[Point], shortest: int) -> list[Point]:
    kept = line[:1]
    for point in line[1:-1]:
        if dist(point, kept[-1]) > shortest:
            kept.append(point)
    return kept + line[1:][-1:]


def _doors(raw: dict[str, Any], origin: tuple[float, float], box: Box) -> Iterator[tuple[str, Door]]:
    for portal in _listed(raw.get("portals"), "portals"):
        ends = _points(portal.get("bounds"), "bounds", origin) if isinstance(portal, dict) else []
        if len(ends) < 2:
            raise Refusal("The field “portals” should give each door's two ends as its “bounds”.")
        for line in joined(clipped([(*ends[0], *ends[-1])], box)):
            yield line, Door(line=line, state="closed" if portal.get("closed", True) else "open")

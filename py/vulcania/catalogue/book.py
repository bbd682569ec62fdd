"""Reading the book's content from the data folder."""

import json
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from vulcania.core.stored import read

T = TypeVar("T")

_PACKAGED = Path(__file__).parents[1] / "data"
DATA = _PACKAGED if _PACKAGED.is_dir() else Path(__file__).parents[3] / "data"


def book(kind: str, shape: type[T]) -> tuple[T, ...]:
    """The list in `data/KIND.json`, or in all of `data/KIND/*.json`. It is read once."""
    return _read_once(kind, shape)  # type: ignore[arg-type]


@cache
def _read_once(kind: str, shape: Any) -> tuple[Any, ...]:
    files = [*DATA.glob(f"{kind}.json"), *sorted(DATA.glob(f"{kind}/*.json"))]
    return tuple(read(raw, shape) for file in files for raw in json.loads(file.read_bytes()))

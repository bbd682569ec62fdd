"""Print one kind of the book's entries as a JSON list."""

import argparse
import json
from dataclasses import asdict
from typing import Any

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS
from vulcania.core.names import fold
from vulcania.core.stored import write


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", type=_kind, choices=[kind for kind in KINDS if kind != "bars"])


def run(arguments: argparse.Namespace) -> None:
    """Print the catalogue's entries.

    Every field is there, also at its default. Features are written as in the data files.
    """
    entries = (
        asdict(entry, dict_factory=_known) | {"features": [*map(write, entry.features)]}
        for entry in BOOK.shelf(arguments.kind)
    )
    print(json.dumps([*entries], indent=2))


def _kind(typed: str) -> str:
    return fold(typed).replace("-", "_")


def _known(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if name != "unknown"}

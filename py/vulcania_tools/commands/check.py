"""Read one of the app's files as the Import button does, and list what it holds."""

import argparse
import json
from pathlib import Path

from vulcania.core.refusal import Refusal
from vulcania_tools.project import ToolError
from vulcania_web.storage import universal_vtt
from vulcania_web.storage.files import Bundle, read_file
from vulcania_web.storage.parsing import LARGEST_WITH_PICTURES, require_size
from vulcania_web.storage.records import kind_of, name_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        type=Path,
        help="a character, party, encounter, pack, backup or any other export, or a Universal VTT map",
    )


def run(arguments: argparse.Namespace) -> None:
    bundle = read_path(arguments.file)
    for record in bundle.records:
        print(kind_of(type(record)), json.dumps(name_of(record), ensure_ascii=False))
    if bundle.unreadable:
        raise ToolError(_one_line(bundle.unreadable[0]))


def read_path(path: Path) -> Bundle:
    """What a file holds, or a ToolError with the cause."""
    try:
        size = path.stat().st_size
        with path.open("rb") as file:
            if universal_vtt.is_one(file.peek()):
                universal_vtt.require_size(size)
            elif size > LARGEST_WITH_PICTURES:
                require_size(size)
            return read_file(file.read(LARGEST_WITH_PICTURES + 1), name=path.name)
    except OSError as error:
        raise ToolError(f"{path} cannot be opened: {error.strerror}.") from error
    except Refusal as refusal:
        raise ToolError(_one_line(str(refusal))) from refusal


def _one_line(cause: str) -> str:
    """A message on one line, without control characters.

    A cause may quote the file, and a terminal would obey its control characters.
    """
    return "".join(letter if letter.isprintable() else " " for letter in cause)

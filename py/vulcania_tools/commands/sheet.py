"""Print a character's numbers as JSON."""

import argparse
import json
from pathlib import Path

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.skills import INDICATORS
from vulcania_tools.commands.check import read_path
from vulcania_tools.project import ToolError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, help="a file that holds one character")


def run(arguments: argparse.Namespace) -> None:
    records = read_path(arguments.file).records
    characters = [record for record in records if isinstance(record, Character)]
    if len(characters) != 1:
        raise ToolError(f"This file holds {len(characters) or 'no'} characters, and a sheet needs exactly one.")
    catalogue = Catalogue(each.entries for each in records if isinstance(each, Pack) and each.on)
    sheet = Sheet(characters[0], catalogue).rested()
    if sheet.missing:
        raise ToolError(f"The character uses content that the book and the file lack: {json.dumps(sheet.missing)}")
    numbers = {
        "name": sheet.character.name,
        "attributes": {name: total.value for name, total in sheet.build.attributes.items()},
        "skills": {name: total.value for name, total in sheet.skills.items()},
        "indicators": {name: sheet.indicator(name).value for name in INDICATORS},
    }
    print(json.dumps(numbers, indent=2))

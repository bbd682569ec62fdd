"""The book's six ready-made characters (pp. 428-433), which are ordinary character files."""

import json
from functools import cache

from vulcania.catalogue.book import DATA
from vulcania.character.character import Character
from vulcania_web.storage.records import from_json


@cache
def pregens() -> dict[str, Character]:
    characters = (from_json(json.loads(file.read_bytes())) for file in sorted(DATA.glob("pregens/*.json")))
    return {character.id: character for character in characters}


def preload() -> None:
    pregens()

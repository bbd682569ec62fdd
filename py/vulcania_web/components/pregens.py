"""The book's six ready-made characters (pp. 428-433), which are ordinary character files."""

import json
from functools import cache

from vulcania.catalogue.book import DATA
from vulcania.character.character import Character
from vulcania_web.storage.records import from_json

PITCHES = {
    "aziz-jabhar": "A tinkerer with a revolver, a grappling line and a prayer.",
    "loto-lucignani": "A charmer whose flying drone goes in first.",
    "paalvi-saarinen": "Hard to kill, harder to spot, and always behind you.",
    "rafo-poznak": "A brooding scientist with bombs and a lightning gun.",
    "raul-van-goof": "A tracker with a rifle and a sword. The easiest to start with.",
    "xyiu-hunda": "A fearless pilot who talks fast and fights with both hands.",
}
"""Why to pick each one, in a line."""


@cache
def pregens() -> dict[str, Character]:
    characters = (from_json(json.loads(file.read_bytes())) for file in sorted(DATA.glob("pregens/*.json")))
    return {character.id: character for character in characters}


def preload() -> None:
    pregens()

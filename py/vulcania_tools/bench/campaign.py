"""Ten times what a year of weekly play leaves on a Narrator's device: half of what a browser will store."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import cycle, islice
from random import Random
from typing import Any

from vulcania.activities.campaign.adventure import Act, Adventure, AdventureScene, Link
from vulcania.activities.campaign.party import Happening, Party
from vulcania.activities.campaign.people import Person, someone
from vulcania.battlefield.starters import starter_maps
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character, Event, JournalEntry
from vulcania.dice.log import Log
from vulcania_tools.bench.devices import stored
from vulcania_web.components.pregens import pregens
from vulcania_web.storage.records import Record, from_json

CHARACTERS, ADVENTURES, PEOPLE, MAPS, ENCOUNTERS = 60, 40, 500, 100, 200
ACTS, SCENES_IN_AN_ACT = 3, 5
SESSIONS, LINES_A_SESSION = 400, 10
EVENTS, ENTRIES = 100, 20
"""In each character's history, and in their journal."""

SCENE = """> The lamps of the quay go out one by one, and something heavy is dragged over the wet planks towards you.

{0} waits by the Tavern with a lantern, and will not say who sent them. Insight 12 shows that they are afraid. For $50 \
they point out {1}, who has been watching from the **customs shed** since dusk.

## If the party waits

- After an hour the tide turns, and the barge leaves with the crate still aboard.
- Senses 11 hears oars. Stealth 10 gets aboard unseen, and a Failure leaves the character Prone.

Secret: {1} has already sold the key to {2}, and means to be on the morning train.

Fight: Officer + 3 Scum

Loot: $600, Pistol, a brass key"""


def people() -> list[Person]:
    chance, named = Random(1), dict[str, Person]()
    while len(named) < PEOPLE:
        person = replace(someone(chance, taken=named), id=f"person-{len(named)}")
        named[person.name] = person
    return [*named.values()]


def acts(count: int, scenes: int, cast: Sequence[Person], chance: Random) -> tuple[Act, ...]:
    """Acts of this many scenes, each of which names three of the cast."""

    def scene(id: str) -> AdventureScene:
        named = chance.sample(cast, 3)
        links = tuple(Link(name=each.name, kind="person", to=each.id) for each in named)
        text = SCENE.format(*(each.name for each in named))
        return AdventureScene(id=id, name=f"Scene {id}", text=text, links=links)

    return tuple(Act(scenes=tuple(scene(f"{act}.{n}") for n in range(scenes))) for act in range(count))


def library() -> Iterator[Any]:
    """All that is kept beside the party in play."""
    chance, cast = Random(1), people()
    yield from cast
    for n in range(ADVENTURES):
        yield Adventure(id=f"tale-{n}", name=f"Tale {n}", acts=acts(ACTS, SCENES_IN_AN_ACT, cast, chance))
    played = [_aged(each) for each in pregens().values()]
    shelves: list[tuple[Any, int]] = [(played, CHARACTERS), (starter_maps(), MAPS), (BOOK.encounters, ENCOUNTERS)]
    for models, count in shelves:
        for n, model in enumerate(islice(cycle(models), count)):
            yield replace(model, id=f"{model.id}-{n}", name=f"{model.name} {n}")


def aged(texts: Mapping[str, str]) -> dict[str, str]:
    """The same stored records, with the years in their journals, histories and log."""
    return stored(*(_aged(from_json(json.loads(text))) for text in texts.values()))


def _aged(record: Record) -> Record:
    if isinstance(record, Party):
        text = "The party took the night barge to Gerola, and paid $%d for the crate."
        lines = (
            Happening(id=f"line-{n}", session=1 + n // LINES_A_SESSION, date="2026-05-04", text=text % n)
            for n in range(SESSIONS * LINES_A_SESSION)
        )
        return replace(record, session=SESSIONS, log=(*lines, *record.log))
    if isinstance(record, Character):
        events = (Event(date="2026-05-04", text=f"Bought supplies for voyage {n}", money=-n) for n in range(EVENTS))
        entries = (JournalEntry(id=f"entry-{n}", date="2026-05-04", text=SCENE[2:200]) for n in range(ENTRIES))
        return replace(record, history=(*events, *record.history), journal=(*entries, *record.journal))
    if isinstance(record, Log):
        return record.add(*record.lines * Log.KEPT)
    return record

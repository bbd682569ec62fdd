"""What the search looks through: the catalogue, the Narrator's screen and the world, and this device's own records."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from vulcania.activities.calls.hazards import traps
from vulcania.activities.campaign.adventure import Adventure, usual_suspects
from vulcania.activities.campaign.charts import charts
from vulcania.activities.campaign.lore import subjects
from vulcania.activities.campaign.party import Party
from vulcania.activities.campaign.people import DETAILS, Person
from vulcania.activities.campaign.world import islenations
from vulcania.battlefield.prepared import Map
from vulcania.battlefield.starters import starter_maps
from vulcania.catalogue.adversaries import Encounter
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.search import Hit, Index, index_of, is_spoiler, search
from vulcania.character.character import Character, JournalEntry
from vulcania.core.names import fold
from vulcania_web.components.party import at_the_desk
from vulcania_web.components.story.library import scene_address
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import day

_PAGE_OF_SHELF = {"nature": "hazards", "travel": "world", "prices": "world"}
_GUIDES = (
    ("tests", "How to play", "The rules in a minute. Roll as you read.", ("Tutorial", "Learn to play", "Beginner")),
    ("first-fight", "Your first fight", "A practice fight that explains each step.", ("Practice",)),
)
_kept: dict[str, tuple[list[Any], Index]] = {}


class _Written(NamedTuple):
    """What is searched of a character, which a Wound or a purchase leaves as it is."""

    id: str
    name: str
    appearance: str
    story: str
    notes: str
    journal: tuple[JournalEntry, ...]


_written = attrgetter(*_Written._fields)


def found(app: App, typed: str, most: int) -> list[Hit]:
    return search(all_indexes(app), typed, most) if typed.strip() else []


def all_indexes(app: App) -> list[Index]:
    """Everything to search. Spoilers and the Narrator's own material are found only from the desk."""
    characters = [_Written(*_written(each)) for each in app.store.all(Character)]
    indexes = [index_of(app.catalogue), _reference(), _own("characters", characters, _character)]
    if at_the_desk(app):
        indexes += [
            _own("spoilers", [each for each in app.catalogue.adversaries if is_spoiler(each)], _spoiler),
            _own("parties", app.store.all(Party), _party),
            _own("people", app.store.all(Person), _person),
            _own("adventures", [usual_suspects(), *app.store.all(Adventure)], _adventure),
            _own("prepared", [*app.store.all(Encounter), *app.store.all(Map), *starter_maps()], _prepared),
        ]
    return indexes


def _own(name: str, records: list[Any], hits: Callable[[Any], Iterator[Hit]]) -> Index:
    """Index these records, unless they are the same as at the last keystroke."""
    if name not in _kept or _kept[name][0] != records:
        _kept[name] = records, Index(hit for record in records for hit in hits(record))
    return _kept[name][1]


@cache
def _reference() -> Index:
    hits = [
        _hit("Trap", each.id, each.name, address("narrator", "hazards"), each.summary, anchor=f"trap-{each.id}")
        for each in traps()
    ]
    hits += (
        Hit("Guide", Entry(id=id, name=name, summary=summary, aliases=aliases), address("learn"), id)
        for id, name, summary, aliases in _GUIDES
    )
    for chart in charts():
        shelf, id = chart.shelves[0], f"chart-{fold(chart.name)}"
        route = address("narrator", _PAGE_OF_SHELF.get(shelf, "screen"), shelf)
        rows = (*(row.name for row in chart.rows), *chart.facts, *chart.facts.values())
        hits.append(_hit("Table", id, chart.name, route, chart.summary, *rows, anchor=id))
    for nation in islenations().values():
        route = address("narrator", "world", nation.id)
        hits.append(_hit("Islenation", nation.id, nation.name, route, nation.summary))
        for place in nation.places:
            id = f"place-{fold(place.name)}"
            hits.append(_hit("Place", id, place.name, route, place.summary, nation.name, anchor=id))
    hits.append(_hit("World", "routes", "Route chart", address("compendium", "world"), "Days and fares by air and sea"))
    for subject in subjects().values():
        route = address("compendium", "world", subject.id)
        hits.append(_hit("World", subject.id, subject.name, route, subject.summary))
        for topic in subject.topics:
            id = f"topic-{fold(topic.name)}"
            hits.append(_hit("World", id, topic.name, route, topic.when, topic.summary, anchor=id))
    return Index(hits)


def _character(who: _Written) -> Iterator[Hit]:
    yield _hit("Character", who.id, who.name, address("characters", who.id), who.appearance)
    for entry in who.journal:
        name, id = entry.name or f"{who.name}’s journal, {day(entry.date)}", f"entry-{entry.id}"
        yield _hit("Journal", f"{who.id} {id}", name, address("characters", who.id, "story"), entry.text, anchor=id)
    if who.story or who.notes:
        yield _hit("Notes", who.id, f"{who.name}’s notes", address("characters", who.id, "story"), who.notes, who.story)


def _spoiler(block: Entry) -> Iterator[Hit]:
    yield Hit("adversaries", block)


def _party(party: Party) -> Iterator[Hit]:
    texts = (party.notes, *(each.text for each in party.accounts), *(line.text for line in party.log))
    yield _hit("Campaign", party.id, party.name, address("narrator", "campaign"), *texts)
    for person in party.people:
        yield from _person(person)


def _person(person: Person) -> Iterator[Hit]:
    details = (getattr(person, detail) for detail in DETAILS[1:])
    yield _hit("Person", person.id, person.name, address("narrator", "people", person.id), *details, person.notes)


def _adventure(adventure: Adventure) -> Iterator[Hit]:
    route = address("narrator", "adventures", adventure.id)
    yield _hit("Adventure", adventure.id, adventure.name, route, *adventure.texts)
    for id, scene in adventure.scenes.items():
        yield _hit("Scene", adventure.key_of(id), scene.name, scene_address(adventure, id), *scene.texts)


def _prepared(record: Encounter | Map) -> Iterator[Hit]:
    kind, page = ("Map", "maps") if isinstance(record, Map) else ("Encounter", "encounters")
    yield _hit(kind, record.id, record.name, address("narrator", page, record.id))


def _hit(kind: str, id: str, name: str, route: str, *texts: str, anchor: str = "") -> Hit:
    return Hit(kind, Entry(id=id, name=name, summary=" · ".join(filter(None, texts))), route, anchor)


def preload() -> None:
    index_of(BOOK)
    _reference()

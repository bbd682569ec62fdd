"""The names known on this device, and tying a text to the Narrator's own things that it names."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from vulcania.activities.calls.hazards import traps
from vulcania.activities.campaign.adventure import Adventure, AdventureScene, Link
from vulcania.activities.campaign.cues import GOODS, cues_in
from vulcania.activities.campaign.names import Known, Names, key_of
from vulcania.activities.campaign.people import Person
from vulcania.activities.campaign.places import city_places
from vulcania.activities.campaign.world import islenations
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.adversaries import Encounter
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.search import has_named_entries
from vulcania.core.skills import SKILLS
from vulcania_web.components.map.choosing import map_by_id
from vulcania_web.components.story.library import cast
from vulcania_web.framework.app import App

MISSING = "missing"
"""The kind of a name whose thing is gone. Its id is the kind and id that it had."""

# Words of a name that do not stand for its bearer.
_TITLES = re.compile(
    "the|old|young|big|little|van|von|mr|mrs|miss|sir|madame?|lady|lord|baron(ess)?|count(ess)?|dr|doctor|professor|"
    "captain|sergeant|corporal|major|colonel|general|inspector|father|mother|brother|sister|master|king|queen"
)


@dataclass(frozen=True)
class Index:
    """The latest index, with what it was made from. Those are the same objects from one keystroke to the next."""

    sources: object = None
    names: Names | None = None
    own: tuple[Known, ...] = ()


def _books(catalogue: Catalogue) -> Iterator[tuple[str, Known]]:
    for kind in ("adversaries", *GOODS, "arts"):
        for entry in sorted(catalogue.shelf(kind), key=lambda each: each.id in BOOK.shelf(kind)):
            block = entry.id if kind == "adversaries" else ""
            known = Known(kind, entry.id, entry.name, entry.id not in BOOK.shelf(kind), block)
            yield from ((name, known) for name in (entry.name, *entry.aliases))
    others = [
        *(Known("trap", each.id, each.name) for each in traps()),
        *(Known("place", each.id, each.name) for each in city_places()),
        *(Known("world", id, nation.name) for id, nation in islenations().items()),
        *(Known("world", id, each.name) for id, nation in islenations().items() for each in nation.places),
        *(Known("skill", each, each.title()) for each in SKILLS),
    ]
    yield from ((each.name, each) for each in others)


@lru_cache(maxsize=2)
def _catalogue_names(catalogue: Catalogue) -> Names:
    return Names(_books(catalogue))


def _spellings(own: Iterable[Known], behind: Names) -> Iterator[tuple[str, Known]]:
    """A person goes by their first or last name too, if nothing else does. No map or encounter hides a book's name."""
    people = [each for each in own if each.kind == "person"]
    yield from ((each.name, each) for each in own if each.kind == "person" or not behind.get(each.name))
    short = [(word, each) for each in people for word in _short_names(each.name)]
    bearers = Counter(word for word, _ in short)
    yield from ((word, each) for word, each in short if bearers[word] == 1 and not behind.get(word))


@lru_cache(maxsize=4096)
def _short_names(name: str) -> tuple[str, ...]:
    ends = dict.fromkeys((*name.split()[:1], *name.split()[-1:]))
    return tuple(word for word in ends if len(word) > 2 and not _TITLES.fullmatch(key_of(word)))


@lru_cache(maxsize=1)
def _own_names(own: tuple[Known, ...], catalogue: Catalogue) -> Names:
    behind = _catalogue_names(catalogue if has_named_entries(catalogue) else BOOK)
    return Names(_spellings(own, behind), behind)


def _index(app: App) -> Index:
    people, encounters, maps = cast(app), app.store.all(Encounter), app.store.names(Map)
    if app.view(Index).sources != (sources := (people, encounters, maps, app.catalogue)):
        own = (
            *(Known("person", each.id, each.name, True, each.block) for each in people),
            *(Known("encounter", each.id, each.name, True) for each in encounters),
            *(Known("map", key.split(":", 2)[2], name, True) for key, name in maps.items()),
        )
        app.set_view(Index(sources, _own_names(own, app.catalogue), own))
    return app.view(Index)


def names_for(app: App, links: tuple[Link, ...] = ()) -> Names:
    """The names that a text with these links may mention."""
    index = _index(app)
    assert index.names
    astray = [link for link in links if not (known := index.names.get(link.name)) or known.id != link.to]
    if not astray:
        return index.names
    own, found = {each.id: each for each in index.own}, []
    for link in astray:
        namesake = index.names.get(link.name)
        if link.to in own:
            found.append((link.name, own[link.to]))
        elif link.kind in ("adversaries", *GOODS, "arts") and (entry := app.catalogue.shelf(link.kind).get(link.to)):
            found.append(
                (link.name, Known(link.kind, link.to, entry.name, True, link.to * (link.kind == "adversaries")))
            )
        elif not (namesake and namesake.own):
            found.append((link.name, Known(MISSING, f"{link.kind}/{link.to}", link.name, True)))
    return _laid_over(tuple(found), index.names)


@lru_cache(maxsize=16)
def _laid_over(spellings: tuple[tuple[str, Known], ...], behind: Names) -> Names:
    return Names(spellings, behind)


def links_in(texts: Iterable[str], names: Names) -> tuple[Link, ...]:
    found = {}
    for words, cue in cues_in(texts, names):
        if (known := cue.known) and known.own:
            kind, to = known.id.split("/", 1) if known.kind == MISSING else (known.kind, known.id)
            found[words if known.kind == "person" else known.name] = (kind, to)
    return tuple(Link(name=name, kind=kind, to=to) for name, (kind, to) in found.items())


def linked_scene(app: App, scene: AdventureScene) -> AdventureScene:
    links = links_in(scene.texts, names_for(app, scene.links))
    return scene if links == scene.links else replace(scene, links=links)


def with_own_links(app: App, adventure: Adventure) -> Adventure:
    return replace(adventure, links=links_in(adventure.texts, names_for(app, adventure.links)))


def linked(app: App, adventure: Adventure) -> Adventure:
    """The adventure with all its links up to date, as someone may have been made up after they were written of."""
    acts = (replace(act, scenes=tuple(linked_scene(app, each) for each in act.scenes)) for act in adventure.acts)
    return with_own_links(app, replace(adventure, acts=tuple(acts)))


def appearances(app: App, person: Person) -> Iterator[tuple[Adventure, AdventureScene]]:
    """The scenes that name a person, with their links up to date."""
    names, words = names_for(app), key_of(person.name).split()
    short = [
        key_of(word).split() for word in person.name.split() if (known := names.get(word)) and known.id == person.id
    ]
    for adventure in app.store.all(Adventure):
        for scene in adventure.scenes_that_may_name(person.id, (words, *short)):
            current = linked_scene(app, scene)
            if any(link.to == person.id for link in current.links):
                yield adventure, current


def missing_from(app: App, scene: AdventureScene) -> list[str]:
    """Name each thing that a scene relies on and this device lacks."""
    names = names_for(app, scene.links)
    gone = [known.name for link in scene.links if (known := names.get(link.name)) and known.kind == MISSING]
    if scene.map and not map_by_id(app, scene.map):
        gone.append(f"the map “{scene.map_name or scene.map}”")
    return [*dict.fromkeys(gone)]


def preload() -> None:
    _catalogue_names(BOOK)

"""The adventures and people on this device."""

from dataclasses import replace

from vulcania.activities.campaign.adventure import LONGEST_TEXT, THE_BOOKS, Adventure, AdventureScene, usual_suspects
from vulcania.activities.campaign.people import Person
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import party_of
from vulcania_web.framework.actions import FieldRefusal
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address


def find_adventure(app: App, id: str) -> Adventure | None:
    return app.store.get(Adventure, id) or (usual_suspects() if id == THE_BOOKS else None)


def adventure_of(app: App, id: str) -> Adventure:
    return find_adventure(app, id) or app.store.need(Adventure, id)


def being_played(app: App) -> Adventure:
    """The party's adventure: the book's, until they play a scene of another."""
    return find_adventure(app, party_of(app).adventure.removesuffix("~")) or adventure_of(app, THE_BOOKS)


def up_next(app: App) -> Adventure:
    """What the Adventure tab opens. Until the party begins one, that is the Narrator's own, if they have just one."""
    party = party_of(app)
    if not (party.adventure or party.scenes_played) and len(app.store.names(Adventure)) == 1:
        return next(iter(app.store.all(Adventure)), usual_suspects())
    return being_played(app)


def scene_at(app: App, key: str) -> tuple[Adventure, AdventureScene] | None:
    """The scene that a fight or a party names, unless it has been deleted."""
    id, own, scene = key.partition("~")
    adventure = find_adventure(app, id if own else THE_BOOKS)
    found = adventure and adventure.scenes.get(scene if own else key)
    return (adventure, found) if adventure and found else None


def scene_address(adventure: Adventure, scene: str, *more: str) -> str:
    return address("narrator", "adventures", adventure.id, scene, *more)


def within_limit(field: str, text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise FieldRefusal(field, f"This is not saved: a text holds {LONGEST_TEXT:,} characters. Split it in two.")
    return text


def cast(app: App) -> list[Person]:
    """Everyone: the people who have records of their own, and those whom the party's campaign holds."""
    people = app.store.all(Person)
    if met := party_of(app).people:
        return [*{each.id: each for each in (*people, *met)}.values()]
    return people


def person_of(app: App, id: str) -> Person:
    if found := next((each for each in party_of(app).people if each.id == id), None) or app.store.get(Person, id):
        return found
    raise Refusal("That person is not on this device.")


def replace_person(app: App, old: Person, *new: Person) -> None:
    """Save a changed person wherever they are held, or with none delete them."""
    party = party_of(app)
    if old in party.people:
        people = (kept for each in party.people for kept in (new if each == old else (each,)))
        app.store.put(replace(party, people=tuple(people)))
    if app.store.get(Person, old.id):
        app.store.put(*new) if new else app.store.delete(old)

"""The people of a campaign, and making one up. The tables are this app's own, not the book's."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal, get_args

from vulcania.catalogue.book import book
from vulcania.core.names import new_id, unused
from vulcania.core.stored import Stored

Detail = Literal["name", "trade", "manner", "wish", "secret"]
DETAILS: tuple[Detail, ...] = get_args(Detail)


@dataclass(frozen=True, kw_only=True)
class Person(Stored):
    """Someone whom the Narrator plays. `origin` is an Islenation's id, and `block` a stat block's."""

    id: str = field(default_factory=new_id)
    name: str
    origin: str = ""
    trade: str = ""
    manner: str = ""
    wish: str = ""
    secret: str = ""
    notes: str = ""
    portrait: str = ""
    block: str = ""


@dataclass(frozen=True, kw_only=True)
class Tables(Stored):
    """What a person is drawn from. `given` and `family` names are by Islenation."""

    given: Mapping[str, tuple[str, ...]]
    family: Mapping[str, tuple[str, ...]]
    details: Mapping[str, tuple[str, ...]]


def tables() -> Tables:
    return book("narrator/people", Tables)[0]


def redrawn(person: Person, detail: Detail, chance: Random, taken: Container[str] = ()) -> Person:
    """The person with another of one detail. A name suits their Islenation, and is none of those `taken`."""
    if detail == "name":
        origin = person.origin if person.origin in tables().given else chance.choice([*tables().given])
        names = [f"{given} {family}" for given in tables().given[origin] for family in tables().family[origin]]
        free = [name for name in names if name not in taken and name != person.name]
        return replace(person, name=chance.choice(free) if free else unused(chance.choice(names), taken))
    others = [each for each in tables().details[detail] if each != getattr(person, detail)]
    return replace(person, **{str(detail): chance.choice(others)})


def someone(chance: Random, origin: str = "", taken: Container[str] = ()) -> Person:
    """Make up a whole person, from this Islenation or from any."""
    person = Person(name="", origin=origin or chance.choice([*tables().given]))
    for detail in DETAILS:
        person = redrawn(person, detail, chance, taken)
    return person


def preload() -> None:
    tables()

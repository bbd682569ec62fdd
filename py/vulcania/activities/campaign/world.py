"""The Islenations, the crossings between them (Table 7.1), and what things cost (Table 7.2)."""

from collections.abc import Mapping
from dataclasses import dataclass

from vulcania.catalogue.book import book
from vulcania.core.stored import Large, Stored


@dataclass(frozen=True, kw_only=True)
class WorldPlace(Stored):
    name: str
    page: int
    people: Large | None = None
    summary: str


@dataclass(frozen=True, kw_only=True)
class Islenation(Stored):
    id: str
    name: str
    page: int
    summary: str
    facts: Mapping[str, str]
    places: tuple[WorldPlace, ...]
    hooks: tuple[str, ...]
    names: str


@dataclass(frozen=True, kw_only=True)
class Passage(Stored):
    """One way to travel a route. No line sells a ticket to Abrabazem, so there the `fare` is None."""

    tenths_of_days: int
    fare: int | None = None

    @property
    def days(self) -> float:
        return self.tenths_of_days / 10


@dataclass(frozen=True, kw_only=True)
class Route(Stored):
    """A journey between two places. `distance` is in kilocubitus."""

    between: tuple[str, ...]
    distance: int
    air: Passage
    sea: Passage


@dataclass(frozen=True, kw_only=True)
class Price(Stored):
    name: str
    by_quality: tuple[str, ...]
    """Low, average and good, as printed: some are fractions of a sesterzius."""


def islenations() -> dict[str, Islenation]:
    return {each.id: each for each in book("narrator/islenations", Islenation)}


def routes_from(start: str) -> dict[str, Route]:
    """The routes from a place, by where they lead."""
    routes = (route for route in book("narrator/routes", Route) if start in route.between)
    return {end: route for route in routes for end in route.between if end != start}


def prices() -> tuple[Price, ...]:
    return book("narrator/prices", Price)


def preload() -> None:
    islenations()
    routes_from("")
    prices()

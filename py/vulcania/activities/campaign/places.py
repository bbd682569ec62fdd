"""The places that any city has (pp. 215-217)."""

from dataclasses import dataclass

from vulcania.catalogue.book import book
from vulcania.core.stored import Stored


@dataclass(frozen=True, kw_only=True)
class CityPlace(Stored):
    id: str
    name: str
    page: int
    summary: str
    idea: str
    """Something that could happen there. It is this app's, not the book's."""


def city_places() -> tuple[CityPlace, ...]:
    return book("narrator/places", CityPlace)


def preload() -> None:
    city_places()

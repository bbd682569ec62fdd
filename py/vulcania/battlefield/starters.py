"""The maps that come with the app. They are ours, not the book's."""

from vulcania.battlefield.prepared import Map
from vulcania.catalogue.book import book


def starter_maps() -> tuple[Map, ...]:
    return book("maps", Map)


def preload() -> None:
    starter_maps()

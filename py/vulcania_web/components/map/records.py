"""The map of a fight, a sky battle or a library's record, by that record's kind and id."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from vulcania.battlefield.field import Battlefield
from vulcania.core.refusal import Refusal
from vulcania_web.framework.app import App
from vulcania_web.storage.records import shape_of


@dataclass
class Draft:
    field: Battlefield


def map_of(app: App, kind: str, id: str) -> Battlefield:
    field: Battlefield | None = app.store.need(shape_of(kind), id).battlefield
    if field is None:
        raise Refusal("This map has been removed.")
    return field


@contextmanager
def changing(app: App, kind: str, id: str) -> Iterator[Draft]:
    """Save the map that is left in the draft. One that is past a limit is refused."""
    draft = Draft(map_of(app, kind, id))
    try:
        yield draft
    except ValueError as error:
        raise Refusal(f"The map {error}.") from error
    app.store.put(app.store.need(shape_of(kind), id).remapped(draft.field))

"""Reading records that are kept together, so that an older fight can change those of its characters and vehicles."""

import pkgutil
from collections.abc import Callable, Sequence
from typing import Any

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.pack import Pack
from vulcania.core.refusal import Refusal
from vulcania_web.storage.records import from_json, kind_of, opened

Find = Callable[[str, str], Any]
"""Gives the record of a kind and an id, or None."""


def nothing(kind: str, id: str) -> None:
    return None


def upgraded_fight(raw: object, find: Find, catalogue: Catalogue) -> list[Any]:
    """Read an older fight, and give it with the characters and vehicles as it leaves them."""
    # Named as text, so that only a device with such a fight imports the combat rules to start.
    step = pkgutil.resolve_name("vulcania_web.storage.upgrades.fights:upgraded_fight")
    try:
        records: list[Any] = step(opened(raw).fields, find, catalogue)
    except Refusal:
        raise
    except Exception as error:
        raise Refusal("This fight is from an older version of the app, and is damaged.") from error
    return records


def read_together(raws: Sequence[object], catalogue: Catalogue, at_hand: Find = nothing) -> list[Any]:
    """Give each value's record, or the Refusal that says why it has none. Then come those that only a fight held.

    A fight's character or vehicle that is not among them is looked for `at_hand`.
    """
    found: dict[int, Any] = {}
    fights = []
    for place, raw in enumerate(raws):
        try:
            if opened(raw).is_older_fight:
                fights.append(place)
            else:
                found[place] = from_json(raw)
        except Refusal as refusal:
            found[place] = refusal
    records = {place: each for place, each in found.items() if not isinstance(each, Refusal)}
    places = {(kind_of(type(each)), each.id): place for place, each in records.items()}
    packs = [each.entries for each in records.values() if isinstance(each, Pack) and each.on]
    known = Catalogue([*catalogue.packs, *packs]) if fights and packs else catalogue

    def find(kind: str, id: str) -> Any:
        return found[places[kind, id]] if (kind, id) in places else at_hand(kind, id)

    for place in fights:
        try:
            found[place], *changed = upgraded_fight(raws[place], find, known)
        except Refusal as refusal:
            found[place], changed = refusal, []
        for each in changed:
            found[places.setdefault((kind_of(type(each)), each.id), len(raws) + len(places))] = each
    return [found[place] for place in sorted(found)]

"""Merging two copies of a character. The result is the same in any order, in any grouping and with any repeats."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Entries
from vulcania.character.character import MOST_MONEY, MOST_WOUNDS, Character, Event
from vulcania.character.inventory.stacks import LARGEST_STACK
from vulcania.character.lineage import Lineage
from vulcania.character.merging.amounts import GOODS, GROWTH, MONEY, POINTS, WOUNDS, amounts_of, is_counted, totals_of
from vulcania.character.merging.cells import (
    DIFFICULTY_OF,
    ROOT,
    WITHHELD,
    Versions,
    as_lines,
    cells_of,
    fields_of,
    has_seen,
    lines_of,
    read_mark,
    rooted,
    text_of,
    versions_of,
)
from vulcania.character.merging.stamping import HOMEBREW
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.stored import read, write

V = TypeVar("V")

_MOST_POINTS, _MOST_IN_A_SKILL = 999, 99


def merged(one: Character, other: Character) -> Character | None:
    """The character with the changes of both copies, or None if they share no history.

    Amounts add up. What either got rid of is gone. Where both set one value, the change with the higher number shows.
    A copy that was edited outside the app no longer fits its lineage, and shares no history.
    """
    one, other = rooted(one), rooted(other)
    if (one.id, one.lineage.root) != (other.id, other.lineage.root):
        return None
    try:
        return _joined(one, other) if _agree(one, other) else None
    except (Refusal, ValueError, TypeError, LookupError, AttributeError, RecursionError):  # a lineage that is damaged
        return None


def has_news(mine: Character, theirs: Character) -> bool:
    """Whether their copy holds a change that mine lacks."""
    here, there = rooted(mine).lineage, rooted(theirs).lineage
    return (
        here.root != there.root
        or not all(has_seen(here, f"{writer.count}{name}") for name, writer in there.writers.items())
        or bool(Counter(there.doubled) - Counter(here.doubled) or Counter(there.excused) - Counter(here.excused))
    )


def withheld(character: Character, fields: Collection[str]) -> Character:
    """A copy without these text fields. Merged with one that has them, it takes nothing away."""
    blank: dict[str, Any] = dict.fromkeys(fields, "")
    return replace(character, lineage=_unread(character, fields), **blank)


def without_difficulties(character: Character) -> Character:
    """A copy that withholds what its conditions are shaken off against, which is an adversary's number."""
    keys = [DIFFICULTY_OF + each.id for each in character.conditions if each.difficulty is not None]
    keys += [key for key in character.lineage.aside if key.startswith(DIFFICULTY_OF)]
    if not keys:
        return character
    conditions = tuple(replace(each, difficulty=None) for each in character.conditions)
    return replace(character, lineage=_unread(character, keys), conditions=conditions)


def lacks_a_difficulty(character: Character) -> bool:
    """Whether one of its conditions has a Difficulty that was withheld from this copy."""
    aside = character.lineage.aside
    return any(
        each.difficulty is None and WITHHELD in aside.get(DIFFICULTY_OF + each.id, {}).values()
        for each in character.conditions
    )


def _unread(character: Character, keys: Collection[str]) -> Lineage:
    character = rooted(character)
    lineage, versions = character.lineage, versions_of(character)
    unread = {key: dict.fromkeys(versions[key], WITHHELD) for key in keys if key in versions}
    marks = {key: mark for key, mark in lineage.marks.items() if key not in unread}
    return replace(lineage, marks=marks, aside={**lineage.aside, **unread})


def counted_once(character: Character, amount: str, twice: int) -> Character:
    """Take back a gain, or with less than 0 a loss, that two devices both noted. If both do so, it is done once."""
    lineage = character.lineage
    name, sofar = ("doubled", lineage.doubled) if twice > 0 else ("excused", lineage.excused)
    changed: dict[str, Any] = {name: {**sofar, amount: sofar.get(amount, 0) + abs(twice)}}
    return _showing(character, versions_of(character), replace(lineage, **changed))


def _agree(one: Character, other: Character) -> bool:
    """Whether each shows its own sums, and the two tell the same of every change that both know."""
    here, there = versions_of(one), versions_of(other)
    for character, versions in ((one, here), (other, there)):
        if amounts_of(_showing(character, versions, character.lineage)) != amounts_of(character):
            return False
    if not (has_news(one, other) or has_news(other, one)) and (
        here.keys() != there.keys() or one.history != other.history or amounts_of(one) != amounts_of(other)
    ):
        return False
    told = ((text, there.get(key, {}).get(mark)) for key, texts in here.items() for mark, text in texts.items())
    return all(text == theirs for text, theirs in told if text and theirs)


def _joined(one: Character, other: Character) -> Character:
    here, there = versions_of(one), versions_of(other)
    ours, theirs = one.lineage, other.lineage
    versions = {}
    for key in sorted({*here, *there}):
        mine, yours = here.get(key, {}), there.get(key, {})
        surviving = _surviving(mine, ours, yours, theirs)
        versions[key] = {mark: text or mine.get(mark) or WITHHELD for mark, text in sorted(surviving.items())}
    lines = _surviving(_history(one), ours, _history(other), theirs)
    order = sorted(lines, key=lambda mark: (not mark.isdecimal(), read_mark(mark)))
    writers = sorted((*ours.writers.items(), *theirs.writers.items()), key=lambda each: (each[0], each[1].count))
    earlier, later = sorted((one, other), key=_age_of_homebrew)
    lineage = replace(
        ours,
        writers=dict(writers),
        doubled=dict(Counter(ours.doubled) | Counter(theirs.doubled)),
        excused=dict(Counter(ours.excused) | Counter(theirs.excused)),
        marks=later.lineage.marks,
        lines=as_lines(order),
    )
    rest = replace(one, history=tuple(map(lines.__getitem__, order)), homebrew=carried_by(later, earlier))
    return _showing(rest, versions, lineage)


def _surviving(here: Mapping[str, V], ours: Lineage, there: Mapping[str, V], theirs: Lineage) -> dict[str, V]:
    """Keep what both have, and what one has that the other never saw. What one saw and no longer has, it replaced."""
    kept = {mark: value for mark, value in here.items() if not has_seen(theirs, mark)}
    return kept | {mark: value for mark, value in there.items() if mark in here or not has_seen(ours, mark)}


def _history(character: Character) -> dict[str, Event]:
    return dict(zip(lines_of(character), character.history, strict=True))


def _age_of_homebrew(character: Character) -> tuple[tuple[int, str], str]:
    return read_mark(character.lineage.marks.get(HOMEBREW, ROOT)), text_of(write(character.homebrew))


def carried_by(later: Character, earlier: Character) -> Entries:
    """The later copy's homebrew, with the earlier's other entries, in case they are in use. Corrections are not."""
    kinds: dict[str, Any] = {}
    for kind in KINDS:
        entries = {each.id: each for each in getattr(later.homebrew, kind)}
        others = (each for each in getattr(earlier.homebrew, kind) if each.id not in BOOK.shelf(kind))
        if more := [each for each in others if each.id not in entries]:
            kinds[kind] = tuple(sorted((*entries.values(), *more), key=lambda each: each.id))
    return replace(later.homebrew, **kinds)


def _showing(rest: Character, versions: Versions, lineage: Lineage) -> Character:
    """The character that these versions and sums make, with the id, history and homebrew of `rest`.

    Whatever it cannot show stays in its lineage, so that a later merge starts from the same facts.
    """
    latest = {
        key: max(readable, key=read_mark)
        for key, texts in versions.items()
        if (readable := [mark for mark, text in texts.items() if text != WITHHELD])
    }
    in_order = sorted(latest, key=lambda key: (read_mark(latest[key]), key))
    fields = fields_of({key: json.loads(versions[key][latest[key]]) for key in in_order})
    totals = totals_of(lineage)
    fewest_wounds = min([0, *map(int, versions.get(WOUNDS, {}).values())])
    growth = {name.removeprefix(GROWTH): points for name, points in totals.items() if name.startswith(GROWTH)}
    fields |= {
        "id": rest.id,
        MONEY: max(0, min(totals[MONEY], MOST_MONEY)),
        POINTS: max(0, min(totals[POINTS], _MOST_POINTS)),
        WOUNDS: max(fewest_wounds, min(totals[WOUNDS], MOST_WOUNDS)),
        "growth": {skill: min(points, _MOST_IN_A_SKILL) for skill, points in growth.items() if points > 0},
        "equipment": settled(_counted(fields.get("equipment", []), totals), latest),
    }
    character = read(fields, Character)
    shown = {key: text_of(value) for key, value in cells_of(character).items()}
    plain = {key for key, text in shown.items() if [*versions.get(key, {}).values()] == [text]}
    marks = {key: latest[key] for key in sorted(plain) if latest[key] != ROOT}
    marks |= {key: mark for key, mark in lineage.marks.items() if key == HOMEBREW}
    aside = {key: versions.get(key, {}) for key in sorted({*shown, *filter(versions.get, versions)} - plain)}
    lineage = replace(lineage, marks=marks, aside=aside)
    return replace(character, history=rest.history, homebrew=rest.homebrew, lineage=lineage)


def _counted(things: list[dict[str, Any]], totals: Counter[str]) -> list[dict[str, Any]]:
    """Make the stacks hold as many of each item as all devices' changes come to."""
    left = Counter({name.removeprefix(GOODS): total for name, total in totals.items() if name.startswith(GOODS)})
    unlisted = (+left).keys() - {each["item"] for each in things}
    things = [*things, *({"id": f"more-{item}", "item": item} for item in sorted(unlisted))]
    stacks = [each for each in things if is_counted(each["item"])]
    for each in stacks:
        each["quantity"] = max(0, min(each.get("quantity", 1), left[each["item"]]))
        left[each["item"]] -= each["quantity"]
    for each in stacks:
        more = max(0, min(left[each["item"]], LARGEST_STACK - each["quantity"]))
        each["quantity"] += more
        left[each["item"]] -= more
    return [each for each in things if each.get("quantity", 1)]


def settled(things: list[dict[str, Any]], marks: Mapping[str, str]) -> list[dict[str, Any]]:
    """Settle what two devices did apart: one thing to a hand, one armor, and nothing fitted or loaded that is gone."""
    ids, stock, taken = {each["id"] for each in things}, Counter[str](), set[str]()
    for each in things:
        stock[each["item"]] += each.get("quantity", 1)
    for each in sorted(things, key=lambda each: read_mark(marks.get(f"equipment[]place/{each['id']}", ROOT)))[::-1]:
        needed = _room_for(each)
        if needed & taken:
            del each["place"]
        else:
            taken |= needed
        if each.get("fitted_to") not in ids:
            each.pop("fitted_to", None)
        each["doses"] = _in_stock(each.get("doses", ()), stock)
    return things


def _room_for(thing: Mapping[str, Any]) -> set[str]:
    place = thing.get("place", "carried")
    if place == "both-hands":
        return {"main-hand", "off-hand"}
    return {place} if place.endswith("hand") or (place == "worn" and thing["item"] in BOOK.armors) else set()


def _in_stock(doses: Iterable[str], stock: Counter[str]) -> list[str]:
    loaded = []
    for dose in doses:
        if stock[dose] > 0:
            stock[dose] -= 1
            loaded.append(dose)
    return loaded

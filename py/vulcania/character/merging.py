"""One character from two versions that went separate ways, as when the Narrator holds a copy for the evening."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple

from vulcania.character.character import HANDS, Character

_PURSES = (("money",), ("growth_points",))


class Merged(NamedTuple):
    character: Character
    disputed: tuple[str, ...]
    """The fields in which one side's change had to give way."""


def merged(shared: Character, mine: Character, theirs: Character) -> Merged | None:
    """Both sides' changes since `shared`, or None if they cannot both hold, as when both spent the same money.

    Gains and spending add up. What either side got rid of is gone. In any other dispute, theirs wins.
    """
    disputed: list[str] = []

    def merge(sides: Sequence[Any], path: tuple[str, ...]) -> Any:
        was, here, there = sides
        if here in (was, there):
            return there
        if there == was:
            return here
        if path in _PURSES:
            return here + there - was
        if all(map(is_dataclass, sides)):
            names = (each.name for each in fields(was))
            return replace(was, **{name: merge([getattr(s, name) for s in sides], (*path, name)) for name in names})
        if all(isinstance(side, Mapping) for side in sides):
            parts = {key: merge([s.get(key) for s in sides], (*path, key)) for key in {**there, **here}}
            return {key: part for key, part in parts.items() if part is not None}
        if all(isinstance(side, tuple) for side in sides) and path[0] != "choices":
            return tuple(merge([*map(_keyed, sides)], path).values())
        disputed.append(path[0])
        return None if here is None else there

    try:
        both = merge((shared, mine, theirs), ())
    except ValueError:
        return None
    if _held(both) not in (_held(mine), _held(theirs)):
        disputed.append("equipment")
        both = _holding_as(theirs, both)
    return Merged(both, tuple(dict.fromkeys(disputed)))


def _keyed(things: tuple[Any, ...]) -> dict[Any, Any]:
    """Key a list's members by id, by condition or else by value. Equal things are told apart by their number."""
    seen: Counter[Any] = Counter()
    keyed = {}
    for thing in things:
        key = getattr(thing, "id", getattr(thing, "condition", thing))
        seen[key] += 1
        keyed[key, seen[key]] = thing
    return keyed


def _held(character: Character) -> set[tuple[str, str]]:
    return {(each.id, each.place) for each in character.equipment if each.place in HANDS}


def _holding_as(model: Character, character: Character) -> Character:
    """Settle what each hand holds after a merge. Two sides may each have put something in the same hand."""
    held = _held(model)
    stowed = (
        replace(each, place="carried") if each.place in HANDS and (each.id, each.place) not in held else each
        for each in character.equipment
    )
    return replace(character, equipment=tuple(stowed))

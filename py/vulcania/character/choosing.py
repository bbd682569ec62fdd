"""Changing a character's choices, at creation or later, so that what they grant follows."""

from collections.abc import Mapping
from typing import Any, TypeVar

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.build import Build
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace

K = TypeVar("K")


def broken_rule(reason: str, page: int | None) -> Refusal:
    """The refusal for a rule of the game, which the Narrator may waive."""
    return Refusal(reason, page, waivable=True)


def shifted(points: Mapping[K, int], name: K, by: int) -> dict[K, int]:
    """The points with more or fewer points under one name, and no entry for none."""
    return {key: value for key, value in {**points, name: points.get(name, 0) + by}.items() if value > 0}


def choose(character: Character, catalogue: Catalogue, **changes: Any) -> Character:
    """The character with other choices.

    The granted Arts follow, and picks for what the character no longer has are dropped.
    """
    before = Build(character, catalogue).granted_arts
    changed = replace(character, **changes)
    origin = catalogue.origins.get(changed.origin)
    if "origin" in changes and origin and changed.trait not in origin.traits:
        changed = replace(changed, trait="")
    build = Build(changed, catalogue)
    after = build.granted_arts
    kept = (art for art in changed.arts if art in after or art in changed.learned or art not in before)
    arts = tuple(dict.fromkeys([*kept, *(art for art in after if art not in before)]))
    if arts != changed.arts:
        changed = replace(changed, arts=arts)
        build = Build(changed, catalogue)
    if build.missing:  # their picks may belong to a pack that is switched off
        return changed
    return replace(changed, choices={choice.key: choice.picked for choice in build.choices if choice.picked})


def with_art(build: Build, art: str, *, known: bool) -> Character:
    """The character with or without an Art, whatever it costs or asks for."""
    character = build.character
    arts, learned = ((*(id for id in ids if id != art), *[art] * known) for ids in (character.arts, character.learned))
    return choose(character, build.catalogue, arts=arts, learned=learned)


def pick(build: Build, key: str, option: str) -> Character:
    """Take or give up one option of a choice. When the choice is full, the earliest pick makes room."""
    choice = next((each for each in build.choices if each.key == key and option in each.grant.options), None)
    if choice is None:
        raise Refusal("That choice is no longer on offer.")
    others = tuple(each for each in choice.picked if each != option)
    picked = others if option in choice.picked else (*others, option)[-choice.grant.pick :]
    return choose(build.character, build.catalogue, choices={**build.character.choices, key: picked})

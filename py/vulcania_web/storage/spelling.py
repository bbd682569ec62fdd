"""Names as someone typed them into a file, turned into the catalogue's ids. One that nothing matches is left alone."""

from typing import Any

from vulcania.catalogue.adversaries import Encounter
from vulcania.catalogue.catalogue import Catalogue, Shelf
from vulcania.catalogue.effects import Grant
from vulcania.character.character import Character
from vulcania.core.names import fold
from vulcania.core.replacing import replace
from vulcania.core.skills import SKILL_ALIASES

_GRANTING = ("origins", "traits", "past_experiences", "arts", "knowledges", "mutations", "mutilations", "vices")


def respell(record: Any, catalogue: Catalogue) -> Any:
    if isinstance(record, Character):
        return _character(record, catalogue.with_homebrew(record.homebrew))
    if isinstance(record, Encounter):
        groups = (replace(group, adversary=_block(group.adversary, record, catalogue)) for group in record.groups)
        return replace(record, groups=tuple(groups))
    return record


def _id(shelf: Shelf[Any], name: str) -> str:
    entry = shelf.find(name[:200])
    return entry.id if entry else name


def _character(character: Character, catalogue: Catalogue) -> Character:
    return replace(
        character,
        origin=_id(catalogue.origins, character.origin),
        trait=_id(catalogue.traits, character.trait),
        past_experience=_id(catalogue.past_experiences, character.past_experience),
        personality=character.personality and _id(catalogue.personalities, character.personality),
        vice=character.vice and _id(catalogue.vices, character.vice),
        arts=tuple(_id(catalogue.arts, name) for name in character.arts),
        mutations=tuple(_id(catalogue.mutations, name) for name in character.mutations),
        mutilations=tuple(_id(catalogue.mutilations, name) for name in character.mutilations),
        equipment=tuple(replace(each, item=_id(catalogue.equipment, each.item)) for each in character.equipment),
        conditions=tuple(replace(c, condition=_id(catalogue.conditions, c.condition)) for c in character.conditions),
        choices=dict(_choice(key, picked, catalogue) for key, picked in character.choices.items()),
    )


def _choice(key: str, picked: tuple[str, ...], catalogue: Catalogue) -> tuple[str, tuple[str, ...]]:
    owner, _, choice = key[:200].partition("/")
    for entry in filter(None, (catalogue.shelf(kind).find(owner) for kind in _GRANTING)):
        for effect in entry.effects():
            if isinstance(effect, Grant) and effect.pick and fold(effect.id) == fold(choice):
                return f"{entry.id}/{effect.id}", tuple(_option(name, effect, catalogue) for name in picked)
    return key, picked


def _option(name: str, grant: Grant, catalogue: Catalogue) -> str:
    if name in grant.options:
        return name
    if grant.of == "skill-points":
        return SKILL_ALIASES.get(fold(name), fold(name))
    return _id(catalogue.equipment if grant.of == "equipment" else catalogue.shelf(grant.of), name)


def _block(name: str, encounter: Encounter, catalogue: Catalogue) -> str:
    """Find the stat block that a name means.

    A name stands for a block at each Rank, so the encounter's Rank picks among them.
    """
    found = None if name in catalogue.adversaries else catalogue.adversaries.find(name[:200])
    if found is None:
        return name
    alike = (each for each in catalogue.adversaries if (each.name, each.rank) == (found.name, encounter.rank))
    return found.id if fold(name) == fold(found.id) else next(alike, found).id

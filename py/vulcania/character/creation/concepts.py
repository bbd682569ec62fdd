"""Ideas to build a character from. They are the app's own, and suggest only what chapter 1 allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from vulcania.catalogue.book import book
from vulcania.catalogue.catalogue import Catalogue
from vulcania.character import choosing
from vulcania.character.build import Build
from vulcania.character.creation import choices
from vulcania.character.creation.draft import Draft, money_left
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTES, SKILLS, Attribute, Skill
from vulcania.core.stored import Stored

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class Concept(Stored):
    """A kind of adventurer, as lists of wishes with the dearest first."""

    id: str
    name: str
    pitch: str
    pasts: tuple[str, ...]
    """The last is open to every Origin."""
    personality: str
    vice: str
    attributes: tuple[Attribute, ...]
    """The third mention of an Attribute is a wish for a score of 3, however much of that the Origin gives."""
    skills: tuple[Skill, ...]
    """The same, for Skill Bonuses."""
    likes: tuple[str, ...]
    """Traits, and options to pick."""
    kit: tuple[str, ...]


def concepts() -> dict[str, Concept]:
    return {each.id: each for each in book("concepts", Concept)}


def begun(draft: Draft, concept: Concept, catalogue: Catalogue) -> Draft:
    """The draft started afresh from a concept. Its Origin, name and story stay."""
    character = replace(draft.character, personality=concept.personality, vice=concept.vice, choices={})
    return suggested(replace(draft, character=character, concept=concept.id, own=()), catalogue)


def suggested(draft: Draft, catalogue: Catalogue, *, picks: bool = True) -> Draft:
    """The draft with its concept's suggestion for each part that is not the player's own, and for open `picks`."""
    concept, character = concepts().get(draft.concept), draft.character
    origin = catalogue.origins.get(character.origin)
    if not (concept and origin):
        return draft
    if "trait" not in draft.own or not character.trait:
        trait = next(_by_liking(concept, origin.traits), "")
        character = choosing.choose(character, catalogue, trait=trait)
    if "past" not in draft.own:
        pasts = (id for id in concept.pasts if catalogue.past_experiences[id].origin in ("", origin.id))
        character = choosing.choose(character, catalogue, past_experience=next(pasts, concept.pasts[-1]))
    build = Build(character, catalogue)
    if picks:
        build = _with_picks(build, concept)
    if "attributes" not in draft.own:
        build = _with_attributes(build, concept)
    if "skills" not in draft.own:
        build = _with_skills(build, concept)
    draft = replace(draft, character=build.character)
    return draft if "shop" in draft.own else _with_kit(draft, build, concept)


def _by_liking(concept: Concept, options: Sequence[str]) -> Iterator[str]:
    yield from (id for id in (*concept.likes, *concept.skills) if id in options)
    yield from options


def _with_picks(build: Build, concept: Concept) -> Build:
    """Make every open pick, avoiding what the character has already."""
    while choice := next(
        (each for each in build.choices if each.open and len(each.picked) < len({*each.grant.options})), None
    ):
        options = [id for id in _by_liking(concept, choice.grant.options) if id not in choice.picked]
        option = next((id for id in options if not build.has(choice.grant.of, id)), options[0])
        build = Build(choosing.pick(build, choice.key, option), build.catalogue)
    return build


def _wishes(wanted: Sequence[T], others: Sequence[T]) -> Iterator[tuple[T, int]]:
    """Each mention with the level that it asks for. Points that are left over go round the same names, then to all."""
    mentions: Counter[T] = Counter()
    for name in (*wanted, *dict.fromkeys(wanted), *[*others] * choices.POINTS):
        mentions[name] += 1
        yield name, mentions[name]


def _with_attributes(build: Build, concept: Concept) -> Build:
    build = Build(replace(build.character, attribute_points={}), build.catalogue)
    for attribute, score in _wishes(concept.attributes, ATTRIBUTES):
        if build.born_with(attribute).value < score and not choices.attribute_closed(build, attribute):
            points = choosing.shifted(build.character.attribute_points, attribute, 1)
            build = Build(replace(build.character, attribute_points=points), build.catalogue)
    return build


def _with_skills(build: Build, concept: Concept) -> Build:
    build = Build(replace(build.character, skill_points={}), build.catalogue)
    for skill, bonus in _wishes(concept.skills, SKILLS):
        if sum(build.character.skill_points.values()) == choices.POINTS:
            break
        if build.bonuses[skill].value < bonus and not choices.skill_closed(build, skill):
            points = choosing.shifted(build.character.skill_points, skill, 1)
            build = Build(replace(build.character, skill_points=points), build.catalogue)
    return build


def _with_kit(draft: Draft, build: Build, concept: Concept) -> Draft:
    """Buy each thing on the concept's list that the money left will cover."""
    left, bought = money_left(replace(draft, bought=()), build), []
    for id in concept.kit:
        price = build.catalogue.equipment[id].price
        if price is not None and price <= left:
            left -= price
            bought.append(id)
    return replace(draft, bought=tuple(bought))

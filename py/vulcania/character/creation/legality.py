"""Where a character departs from the rules of creation and growth. Such a character still plays."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from vulcania.character.build import Build, Choice
from vulcania.character.creation.choices import (
    HIGHEST_AT_CREATION,
    POINTS,
    POINTS_PER_ATTRIBUTE,
    as_created,
    past_closed,
    trait_closed,
    vice_closed,
)
from vulcania.character.learning import art_closed
from vulcania.core.names import plural, title
from vulcania.core.skills import ATTRIBUTE_OF, ATTRIBUTES, RANK_LIMITS, SKILLS_OF

FlagTopic = Literal["origin", "trait", "attributes", "past", "choices", "skills", "shop", "nature", "name", "growth"]


class Flag(NamedTuple):
    """A rule that is broken, or with `unfinished` only something that is left to choose."""

    topic: FlagTopic
    text: str
    unfinished: bool = False


def flags(build: Build) -> list[Flag]:
    return [*_background(build), *_attributes(build), *_starting_skills(as_created(build)), *_growth(build)]


def topic_of(choice: Choice, build: Build) -> FlagTopic:
    return "trait" if choice.entry.id == build.character.trait else "choices"


def _points_off(topic: FlagTopic, kind: str, spent: int, page: int) -> Iterator[Flag]:
    if spent < POINTS:
        yield Flag(topic, f"{plural(POINTS - spent, f'{kind} point')} left", unfinished=True)
    elif spent > POINTS:
        yield Flag(topic, f"{spent} {kind} points are spent, and a new character has {POINTS} (p. {page}).")


def _background(build: Build) -> Iterator[Flag]:
    character, catalogue = build.character, build.catalogue
    if not character.origin:
        yield Flag("origin", "Choose an Origin", unfinished=True)
    if not character.trait:
        yield Flag("trait", "Choose a trait", unfinished=True)
    elif closed := trait_closed(build, character.trait):
        yield Flag("trait", str(closed))
    if not character.past_experience:
        yield Flag("past", "Choose a Past Experience", unfinished=True)
    elif (past := catalogue.past_experiences.get(character.past_experience)) and (closed := past_closed(build, past)):
        yield Flag("past", str(closed))
    for choice in build.choices:
        if choice.open:
            text = f"Pick {choice.open}{' more' * bool(choice.picked)} for {choice.entry.name}"
            yield Flag(topic_of(choice, build), text, unfinished=True)
    if (vice := catalogue.vices.get(character.vice)) and (closed := vice_closed(build, vice)):
        yield Flag("nature", str(closed))


def _attributes(build: Build) -> Iterator[Flag]:
    character = build.character
    yield from _points_off("attributes", "Attribute", sum(character.attribute_points.values()), 19)
    for attribute in ATTRIBUTES:
        if (born := build.born_with(attribute).value) > HIGHEST_AT_CREATION:
            yield Flag("attributes", f"{title(attribute)} starts at {born}, above {HIGHEST_AT_CREATION} (p. 19).")
    for name, short in character.corrections.items():
        topic: FlagTopic = "attributes" if name in ATTRIBUTES else "skills"
        yield Flag(topic, f"{title(name)} is {-short} lower than the character's other choices make it (p. 52).")


def _starting_skills(build: Build) -> Iterator[Flag]:
    """Flag starting Skills that break a limit.

    Granted points always stand, so only a Skill or an Attribute that was spent on can be over its limit.
    """
    spent = build.character.skill_points
    yield from _points_off("skills", "Skill", sum(spent.values()), 42)
    for attribute, skills in SKILLS_OF.items():
        born, chosen = build.born_with(attribute).value, [skill for skill in skills if spent.get(skill)]
        for skill in chosen:
            if (bonus := build.bonuses[skill].value) > born + 1:
                text = f"{title(skill)} starts with a Bonus of {bonus}, and {title(attribute)} {born} allows {born + 1}"
                yield Flag("skills", f"{text} (p. 42).")
        if chosen and (held := build.bonus_under(attribute)) > POINTS_PER_ATTRIBUTE:
            text = f"The Skills of {title(attribute)} start with {held} points, above {POINTS_PER_ATTRIBUTE} (p. 42)."
            yield Flag("skills", text)


def _growth(build: Build) -> Iterator[Flag]:
    """Flag growth that breaks a limit. A point from a mutation gained in play is granted too, so it is left out."""
    growth, created = build.character.growth, as_created(build)
    most = RANK_LIMITS[build.rank].points_per_attribute
    for skill, points in growth.items():
        attribute = ATTRIBUTE_OF[skill]
        bonus, score = created.bonuses[skill].value + points, build.attributes[attribute].value
        if points and bonus > score + 1:
            text = f"{title(skill)} has a Bonus of {bonus}, and {title(attribute)} {score} allows {score + 1} (p. 219)."
            yield Flag("growth", text)
    for attribute, skills in SKILLS_OF.items():
        grown = sum(growth.get(skill, 0) for skill in skills)
        if grown and (held := created.bonus_under(attribute) + grown) > most:
            text = f"The Skills of {title(attribute)} hold {held} points, and {title(build.rank)} Rank allows {most}"
            yield Flag("growth", f"{text} (p. 53).")
    for id in build.character.arts:
        art = build.catalogue.arts.get(id)
        if art and id not in build.granted_arts and (closed := art_closed(build, art)):
            yield Flag("growth", str(closed))

"""Working back from the numbers on a paper sheet to the choices behind them (p. 54)."""

from collections.abc import Mapping

from vulcania.catalogue.catalogue import Catalogue
from vulcania.character.build import HIGHEST_ATTRIBUTE, Build
from vulcania.character.character import Character, Number
from vulcania.character.choosing import shifted
from vulcania.character.creation.choices import HIGHEST_AT_CREATION, POINTS, skill_closed
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTES, SKILLS


def from_paper(character: Character, catalogue: Catalogue, written: Mapping[Number, int]) -> Character:
    """The character with exactly the written Attribute scores and Skill Bonuses.

    One that is not written gets no points.

    Skill points count as those of creation while its limits allow, and as growth after that.
    """
    bare = replace(character, attribute_points={}, skill_points={}, growth={}, corrections={})
    granted = Build(bare, catalogue).bonuses
    extra = {skill: written[skill] - granted[skill].value for skill in SKILLS if skill in written}
    short: dict[Number, int] = {skill: points for skill, points in extra.items() if points < 0}
    growth = {skill: points for skill, points in extra.items() if points > 0}

    skilled = Build(replace(bare, growth=growth, corrections=short), catalogue)
    points = {name: written[name] - skilled.attributes[name].value for name in ATTRIBUTES if name in written}
    for name, spent in points.items():
        if spent < 0:
            short = {**short, name: spent}
        elif written[name] == HIGHEST_ATTRIBUTE:  # the top score may hide points
            room = HIGHEST_AT_CREATION - skilled.born_with(name).value - spent
            points[name] += max(0, min(room, POINTS - sum(points.values())))

    created = replace(bare, attribute_points={name: n for name, n in points.items() if n > 0}, corrections=short)
    for skill in SKILLS:
        while skill in growth and not skill_closed(Build(created, catalogue), skill):
            created = replace(created, skill_points=shifted(created.skill_points, skill, 1))
            growth = shifted(growth, skill, -1)
    return replace(created, growth=growth)

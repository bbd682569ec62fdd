"""The choices that make a character (pp. 10-52). A `*_closed` function says why a choice is not open."""

from vulcania.catalogue.background import PastExperience, Vice
from vulcania.character.build import Build
from vulcania.character.choosing import broken_rule
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTE_OF, RANK_LIMITS, Attribute, Skill

POINTS = 6
"""For Attributes (p. 19), and again for Skills (p. 42)."""
HIGHEST_AT_CREATION = 3
POINTS_PER_ATTRIBUTE = RANK_LIMITS["newbie"].points_per_attribute

# Table 1.2: a row for each Dexterity, a column for each Stamina.
_PHYSIQUES = (
    "Puny Rachitic Thin Squat Imposing Giant Bull",
    "Rachitic Thin Slender Squat Squat Giant Bull",
    "Thin Slender Slender Muscular Muscular Imposing Bull",
    "Slender Taut Taut Muscular Ripped Muscular Colossal",
    "Tight Tight Sinewy Ripped Ripped Ripped Colossal",
    "Sinewy Sinewy Sinewy Ripped Feline Colossal Colossal",
    "Monkey-like Monkey-like Monkey-like Feline Feline Feline Juggernaut",
)


def physique(build: Build) -> str:
    """The typical build for this Stamina and Dexterity (p. 51)."""
    stamina, dexterity = (max(0, build.attributes[name].value) for name in ("stamina", "dexterity"))
    return _PHYSIQUES[dexterity].split()[stamina]


def as_created(build: Build) -> Build:
    """The same character before any growth."""
    character = build.character
    if not (character.growth or character.mutations):
        return build
    return Build(replace(character, growth={}, mutations=()), build.catalogue)


def trait_closed(build: Build, trait: str) -> Refusal | None:
    origin = build.catalogue.origins.get(build.character.origin)
    if origin and trait not in origin.traits:
        return broken_rule(f"{title(trait)} is not a trait of {origin.name}", 11)
    return None


def past_closed(build: Build, past: PastExperience) -> Refusal | None:
    if past.origin and past.origin != build.character.origin:
        return broken_rule(f"{past.name} is only for characters from {title(past.origin)}", 36)
    return None


def vice_closed(build: Build, vice: Vice) -> Refusal | None:
    personality = build.catalogue.personalities.get(build.character.personality)
    if personality and personality.page and vice.personalities and personality.id not in vice.personalities:
        return broken_rule(f"{vice.name} is for the {' or the '.join(map(title, vice.personalities))}", 50)
    return None


def attribute_closed(build: Build, attribute: Attribute) -> Refusal | None:
    if build.born_with(attribute).value >= HIGHEST_AT_CREATION:
        return broken_rule(
            f"{title(attribute)} starts at {HIGHEST_AT_CREATION} at most, the Origin's point included", 19
        )
    if sum(build.character.attribute_points.values()) >= POINTS:
        return broken_rule(f"All {POINTS} Attribute points are spent. Take one back first", 19)
    return None


def skill_closed(build: Build, skill: Skill) -> Refusal | None:
    """Why a Skill can take no more starting points.

    For a build without growth. The limit uses the Attribute before its increases, as Lawrence does (p. 44).
    """
    attribute = ATTRIBUTE_OF[skill]
    born = build.born_with(attribute).value
    if build.bonuses[skill].value > born:
        return broken_rule(f"With {title(attribute)} {born}, {title(skill)} stops at a Bonus of {born + 1}", 42)
    if build.bonus_under(attribute) >= POINTS_PER_ATTRIBUTE:
        return broken_rule(f"The Skills of {title(attribute)} start with {POINTS_PER_ATTRIBUTE} points at most", 42)
    if sum(build.character.skill_points.values()) >= POINTS:
        return broken_rule(f"All {POINTS} Skill points are spent. Take one back first", 42)
    return None

"""The four Attributes, their sixteen Skills (pp. 42-45), and the Ranks (p. 53)."""

from typing import Literal, NamedTuple, get_args

Attribute = Literal["stamina", "dexterity", "mind", "magnetism"]
Skill = Literal[
    "athletics", "brawl", "strength", "resistance",
    "agility", "stealth", "handicraft", "reflexes",
    "analysis", "insight", "senses", "discipline",
    "charm", "cunning", "aggression", "luck",
]  # fmt: skip
Indicator = Literal["initiative", "dodge", "evade", "movement", "wounds"]
Rank = Literal["newbie", "expert", "veteran", "heroic", "legendary", "too-cool-to-care"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
SKILLS: tuple[Skill, ...] = get_args(Skill)
INDICATORS: tuple[Indicator, ...] = get_args(Indicator)
RANKS: tuple[Rank, ...] = get_args(Rank)

SKILLS_OF = {attribute: SKILLS[4 * n : 4 * n + 4] for n, attribute in enumerate(ATTRIBUTES)}
ATTRIBUTE_OF = {skill: attribute for attribute, skills in SKILLS_OF.items() for skill in skills}

# The book also prints these Skills under a second name.
SKILL_ALIASES: dict[str, Skill] = {
    "reaction": "reflexes",
    "perception": "senses",
    "handiwork": "handicraft",
    "deception": "cunning",
}


class RankLimits(NamedTuple):
    """A row of Table 1.3. Wealth is a guideline, and the top Rank has no upper figure."""

    from_points: int
    points_per_attribute: int
    wealth: tuple[int, int | None]


RANK_LIMITS: dict[Rank, RankLimits] = {
    "newbie": RankLimits(0, 8, (2_000, 3_000)),
    "expert": RankLimits(18, 11, (3_000, 5_000)),
    "veteran": RankLimits(25, 14, (5_000, 7_000)),
    "heroic": RankLimits(35, 17, (7_000, 10_000)),
    "legendary": RankLimits(47, 20, (10_000, 15_000)),
    "too-cool-to-care": RankLimits(55, 23, (15_000, None)),
}


def rank_for(skill_bonus: int) -> Rank:
    """The Rank that a total Skill Bonus has reached."""
    return next((rank for rank in reversed(RANKS) if skill_bonus >= RANK_LIMITS[rank].from_points), "newbie")

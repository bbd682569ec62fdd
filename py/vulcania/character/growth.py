"""Growth Points, and the limits on spending them (pp. 53, 218-219)."""

from vulcania.character.build import Build
from vulcania.character.character import Character
from vulcania.character.choosing import broken_rule, shifted
from vulcania.character.history import recorded
from vulcania.core.names import plural, title
from vulcania.core.refusal import Refusal
from vulcania.core.replacing import replace
from vulcania.core.skills import ATTRIBUTE_OF, RANK_LIMITS, RANKS, Rank, Skill, rank_for

MOST_POINTS = 99


def next_rank(build: Build) -> Rank | None:
    return next(iter(RANKS[RANKS.index(build.rank) + 1 :]), None)


def award(character: Character, points: int) -> Character:
    """The character with more Growth Points to spend, or fewer."""
    if not 0 <= character.growth_points + points <= MOST_POINTS:
        raise Refusal(f"A character holds from 0 to {MOST_POINTS} Growth Points.")
    text = f"{'Gained' if points > 0 else 'Gave back'} {plural(abs(points), 'Growth Point')}"
    return recorded(replace(character, growth_points=character.growth_points + points), text)


def growth_closed(build: Build, skill: Skill) -> Refusal | None:
    """Why a Skill can take no more. The point that reaches a Rank already enjoys that Rank's limit."""
    attribute = ATTRIBUTE_OF[skill]
    score, rank = build.attributes[attribute].value, rank_for(build.total_bonus + 1)
    if build.bonuses[skill].value > score:
        return broken_rule(f"With {title(attribute)} {score}, {title(skill)} stops at a Bonus of {score + 1}", 219)
    if build.bonus_under(attribute) >= (most := RANK_LIMITS[rank].points_per_attribute):
        return broken_rule(f"At {title(rank)} Rank the Skills of {title(attribute)} hold {most} points at most", 53)
    return None


def grow(build: Build, skill: Skill, *, waived: bool = False) -> Character:
    """Spend one Growth Point. The history's line also tells of an Attribute or a Rank that it brings."""
    character = build.character
    if not character.growth_points:
        raise Refusal(f"{character.name} has no Growth Point to spend. The Narrator awards them", 218)
    if character.growth.get(skill, 0) >= MOST_POINTS:
        raise Refusal(f"A Skill holds at most {MOST_POINTS} Growth Points.")
    closed = growth_closed(build, skill)
    if closed and not waived:
        raise closed
    grown = replace(character, growth=shifted(character.growth, skill, 1), growth_points=character.growth_points - 1)
    after, attribute = Build(grown, build.catalogue), ATTRIBUTE_OF[skill]
    news = [f"{title(skill)} Bonus to {after.bonuses[skill].value}{' (override)' * bool(closed)}"]
    if after.attributes[attribute].value > build.attributes[attribute].value:
        news.append(f"{title(attribute)} rose to {after.attributes[attribute].value}")
    if after.rank != build.rank:
        news.append(f"Reached {title(after.rank)} Rank")
    return recorded(grown, ". ".join(news))


def room_to_grow(build: Build, skill: Skill) -> int:
    """How many of the unspent points this Skill can take, as the Attribute and the Rank rise with them."""
    taken = 0
    while taken < build.character.growth_points and not growth_closed(build, skill):
        build, taken = build.grown(skill), taken + 1
    return taken


def take_back(character: Character, skill: Skill) -> Character:
    if not character.growth.get(skill):
        raise Refusal(f"No Growth Point is spent on {title(skill)}.")
    points = min(character.growth_points + 1, MOST_POINTS)
    shrunk = replace(character, growth=shifted(character.growth, skill, -1), growth_points=points)
    return recorded(shrunk, f"Took a point back from {title(skill)}")

"""Helped, opposed, extended and item Tests (pp. 60-64)."""

from math import ceil

from vulcania.core.skills import Skill
from vulcania.dice.tests import Test
from vulcania.dice.total import Total

# Table 2.2: the other side's score, which becomes the Difficulty.
OPPOSED_BY: dict[Skill, str] = {
    "stealth": "Senses, or Analysis if they are searching",
    "analysis": "Stealth",
    "senses": "Stealth",
    "insight": "Cunning",
    "cunning": "Insight",
    "charm": "Discipline",
    "aggression": "Discipline",
}

# Table 2.1: how long one Test of an extended effort covers, by Difficulty.
EXTENDED_TIME = {10: "1 hour", 12: "45 minutes", 14: "30 minutes", 16: "15 minutes", 18: "5 minutes"}


def opposed_by(skill: Skill) -> str:
    return OPPOSED_BY.get(skill, skill.title())


def helped(test: Test, friends: int) -> Test:
    """The Test with friends' help. The first friend adds 2 and each further one 1."""
    return test.plus("Help", friends + 1 if friends > 0 else 0)


def extended(test: Test, earlier_tests: int) -> Test:
    """The Test as part of an Extended Test.

    Every Test of an extended effort after the first is at -2 for fatigue. It does not pile up.
    """
    return test.plus("Fatigue", -2 if earlier_tests else 0)


def item_test(item_difficulty: int, name: str = "Item") -> Test:
    """The Test that an item makes. An item rolls with half its own Difficulty, rounded up, in place of a Skill."""
    return Test(name=name, bonus=Total().plus(f"Half of {item_difficulty}", ceil(item_difficulty / 2)))

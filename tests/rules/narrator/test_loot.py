"""Reading loot, and splitting it by market value (p. 219)."""

import random

import pytest

from vulcania.activities.campaign.cues import Find, Loot
from vulcania.activities.campaign.loot import as_written, levelled


@pytest.mark.parametrize(
    ("money", "taken", "shares"),
    [
        (90, [0, 0, 0], [30, 30, 30]),
        (100, [0, 0, 0], [34, 33, 33]),
        (100, [50, 0, 0], [0, 50, 50]),
        (250, [50, 0, 0], [50, 100, 100]),
        (10, [500, 4, 0], [0, 3, 7]),
        (0, [5, 0], [0, 0]),
        (5, [], []),
    ],
)
def test_whoever_took_things_gets_less_money(money, taken, shares):
    assert levelled(money, taken) == shares


def test_a_split_is_what_handing_each_coin_to_the_poorest_gives():
    chance = random.Random(1)
    for _ in range(300):
        money, taken = chance.randrange(80), [chance.randrange(40) for _ in range(chance.randint(1, 6))]
        purses = [*taken]
        for _ in range(money):
            purses[purses.index(min(purses))] += 1
        shares = levelled(money, taken)
        assert min(shares) >= 0
        assert sorted(map(sum, zip(shares, taken, strict=True))) == sorted(purses)


@pytest.mark.parametrize(
    ("words", "name", "worth"),
    [
        ("locket worth $80", "Locket", 80),
        ("locket ($1,200)", "Locket", 1200),
        ("locket (worth 80 $)", "Locket", 80),
        ("key to room (12)", "Key to room (12)", None),
    ],
)
def test_a_valuable_keeps_its_worth(words, name, worth):
    (prize,) = as_written(Loot(things=(Find(words),))).things
    assert (prize.name, prize.worth) == (name, worth)

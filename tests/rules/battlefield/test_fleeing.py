"""The Terrorized flee in the direction opposite the cause (p. 119). Adoorn's Movement is 4."""

import pytest

from fights import played, with_character
from map_fights import fight_on
from vulcania.character.character import ActiveCondition
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.state.orders import Order


def fled(text, do="run", source="a1", **details):
    fight = fight_on(text)
    terror = ActiveCondition(condition="terrorized", source=source, until="source-is-far", within=10)
    fight = with_character(fight, "A", conditions=(terror,))
    return played(fight, Order(do=do, **details), RealDice())


@pytest.mark.parametrize(
    ("text", "do", "end"),
    [("w.A", "run", (10, 0)), ("w.A", "move", (6, 0)), ("w . ..A", "run", (10, 10)), ("w.A.# ##### .", "run", (3, 0))],
)
def test_they_go_straight_away_as_far_as_they_can(text, do, end):
    assert fled(text, do).saved.battlefield.positions["A"] == end


def test_terror_ends_beyond_ten_cubitus():
    assert fled("w.A").characters["A"].conditions and not fled("w..A").characters["A"].conditions


def test_with_no_known_cause_they_flee_from_the_nearest_enemy():
    assert fled("w.A . . . . . . . . ..x", source="").saved.battlefield.positions["A"] == (10, 0)


def test_the_cornered_cower():
    fight = fled("w.A# ####")
    assert fight.saved.battlefield.positions["A"] == (2, 0) and "cornered" in fight.saved.log[-1].text


def test_they_will_not_walk_towards_it():
    with pytest.raises(Refusal, match="will not go nearer"):
        fled("w....A", "move", at=(3, 0))

"""Tinkering with Devices: a Bomb on a timer, or laid as a mine (p. 85). A Bombard deals 1 over area 2."""

import pytest

from drawn_fights import DrawnFight
from vulcania.activities.fights.rigged import SetOff
from vulcania.core.refusal import Refusal

KIT = "entropic-master entropic-architect bombard"
TINKERING = "Tinkering with Devices"


def tinkered(text, how, *, mapped=True):
    fight = DrawnFight(KIT, text, mapped=mapped).use(TINKERING, item="bombard", dice=[10], modifier=4)
    assert fight.roll.test.difficulty == 14 + 2
    return fight.choose(how)


def step(fight, who, across):
    x, y = fight.fight.battlefield.positions[who]
    return fight.do("move", who=who, at=(x + across, y))


@pytest.mark.parametrize("rounds", [1, 2, 5])
def test_a_timer_goes_off_as_its_makers_turn_begins_that_many_rounds_later(rounds):
    fight = tinkered("A........w", f"After {rounds} round{'s' * (rounds > 1)}")
    assert fight.character("a").equipment == ()
    assert fight.end(2 * rounds - 1)["a"].wounds_lost == 0
    assert (fight.end()["a"].wounds_lost, fight["a1"].wounds_lost) == (1, 0)
    assert (fight.fight.progress.rigged, fight.fight.battlefield.zones) == ((), ())


def test_a_timer_stays_where_it_was_set():
    fight = step(tinkered("A........w", "After 1 round"), "a", -3)
    assert fight.end(2)["a"].wounds_lost == 0


def test_a_mine_spares_its_maker_and_stops_the_first_to_walk_over_it():
    fight = step(tinkered("######## #...A.w# ########", "As a mine"), "a", -3)
    laid = fight.fight.progress.rigged[0].at
    step(fight.end(), "a1", -3)
    assert (fight["a"].wounds_lost, fight["a1"].wounds_lost) == (0, 1)
    assert (fight.fight.battlefield.positions["a1"], fight.fight.progress.rigged) == (laid, ())


def test_with_no_map_the_table_says_whom_a_timer_catches():
    fight = tinkered("A...w...x", "After 1 round", mapped=False).end(3).choose("x")
    assert [fight[id].wounds_lost for id in ("a", "a1", "a2")] == [0, 0, 1]


def test_with_no_map_a_mine_waits_for_the_narrator():
    fight = tinkered("A...w", "As a mine", mapped=False).end(14).give(SetOff(number=1)).choose("w")
    assert fight["a1"].wounds_lost == 1
    with pytest.raises(Refusal, match="no longer"):
        fight.give(SetOff(number=1))


def test_a_defused_bomb_does_nothing():
    fight = tinkered("A...w", "After 1 round").give(SetOff(number=1, defused=True)).end(2)
    assert (fight["a"].wounds_lost, fight.fight.battlefield.zones) == (0, ())


def test_a_failure_keeps_the_bomb_and_it_takes_one_that_is_carried():
    fight = DrawnFight(KIT, "A...w")
    with pytest.raises(Refusal, match="no such Bomb"):
        fight.use(TINKERING, item="fumidus")
    assert fight.use(TINKERING, item="bombard", dice=[2]).fight.progress.rigged == ()
    assert [each.item for each in fight.character("a").equipment] == ["bombard"]

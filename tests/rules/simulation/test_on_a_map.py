"""The tactics on a map, and with Gears of Fate."""

import random
from dataclasses import replace

import pytest

from characters import pregen
from fights import PREGENS, random_character
from map_fights import fight_on, furnished
from vulcania.activities.fights.scenery import UseDoor
from vulcania.battlefield.field import Battlefield
from vulcania.battlefield.fixtures import Door
from vulcania.catalogue.adversaries import Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.engine.obeying import obey, opened
from vulcania.engine.queries import space
from vulcania.simulation.map_tactics import MapTactics
from vulcania.simulation.scenario import Scenario, omitted
from vulcania.simulation.tactics import END_TURN
from vulcania.simulation.trial import Arena, SeededDice

SIX = tuple(replace(pregen(id), id=id) for id in PREGENS)
OPEN = Battlefield(rows=("." * 14,) * 9)
TWO_ROOMS = Battlefield(
    rows=("." * 14, "..1......2....", *("." * 14,) * 4, "....#.....1...", "." * 14, "." * 14),
    walls=("7,0 7,2", "7,3 7,9"),
    doors=(Door(line="7,2 7,3", state="locked"),),
)
PISTOL = {"pistol": "main-hand"}


def arena(characters, counts, seed=0, **more):
    numbers = {id: dict.fromkeys(omitted(BOOK.adversaries[id]), 5) for id in counts}
    groups = tuple(Group(adversary=id, count=count) for id, count in counts.items())
    return Arena(Scenario(characters=tuple(characters), groups=groups, numbers=numbers, **more), BOOK, SeededDice(seed))


def first_turn(state):
    """The orders of the first turn, and the scene after them."""
    tactics, orders = MapTactics(), []
    scene = opened(state, SeededDice(1), tactics)
    while (order := tactics.next_order(scene)) != END_TURN:
        orders.append(order)
        obey(scene, order)
    return orders, scene


@pytest.mark.sweep
def test_no_stat_block_is_given_an_order_that_the_rules_refuse():
    for number, block in enumerate(BOOK.adversaries):
        place = arena((SIX * 2)[number % 6 :][:2], {block.id: 2}, number, battlefield=TWO_ROOMS, gears=2)
        assert place.fight().refused == (), block.id


@pytest.mark.parametrize("seed", range(12))
def test_nor_is_any_character(seed):
    rng = random.Random(seed)
    party = [random_character(rng, number) for number in range(3)]
    foes = {block.id: 1 for block in rng.sample([*BOOK.adversaries], 3)}
    assert arena(party, foes, seed, battlefield=(OPEN, TWO_ROOMS)[seed % 2], gears=2).fight().refused == ()


def test_the_sides_find_each_other_through_a_door_but_not_through_a_wall():
    place = arena(SIX[:3], {"brute-newbie": 3}, battlefield=TWO_ROOMS)
    assert all(place.fight().verdict != "undecided" for _ in range(10))
    sealed = replace(TWO_ROOMS, walls=("7,0 7,9",), doors=())
    assert arena(SIX[:1], {"brute-newbie": 1}, battlefield=sealed).fight().verdict == "undecided"


def test_a_shut_door_is_opened_on_the_way():
    state = furnished(fight_on("A...w"), walls=("2,1 2,20",), doors=(Door(line="2,0 2,1"),))
    orders, _ = first_turn(state)
    assert orders[0].at == (1, 0) and isinstance(orders[1], UseDoor) and orders[-1].do == "attack"


def test_a_shooter_steps_out_from_behind_a_wall():
    orders, _ = first_turn(fight_on("A#.......w .#", holding=PISTOL))
    assert [each.do for each in orders][-2:] == ["move", "attack"]


def test_a_shooter_takes_cover_that_is_worth_more_than_aiming():
    orders, scene = first_turn(fight_on("A.......w .3", holding=PISTOL))
    assert space.cover(scene, scene["a1"], scene["A"]) == 3 and orders[-1].do == "attack"


def test_gears_of_fate_are_spent_and_win_more_fights():
    def wins(gears):
        place = arena(SIX[:2], {"brute-expert": 3}, gears=gears)
        return sum(place.fight().verdict == "won" for _ in range(150))

    assert wins(6) > wins(None)

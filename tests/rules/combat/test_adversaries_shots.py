"""An adversary's magazine and thrown weapons (pp. 114, 142-143, 297)."""

import pytest

from fights import Table, hero
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import readiness


def facing(block):
    return Table([hero(arts=())], block).start(10).skip_to("a1")


def shoot(table, arm, times):
    for _ in range(times):
        table.attack(arm, "adoorn", dice=[10]).do("set-wounds", who="adoorn", amount=7).end(2)
    return table


def left(table, arm):
    return readiness.shots_left(table["a1"], table["a1"].stats.arms[arm])


def with_weapon(weapon, count=1):
    blocks = (each for each in BOOK.adversaries if each.type == "enemy" and each.equipment.count(weapon) == count)
    return next(each for each in blocks if any(attack.id == weapon for attack in each.attacks))


def test_a_pistol_fires_six_times_and_takes_two_whole_rounds_to_reload():
    table = shoot(facing("brute-expert"), "pistol", 6)
    with pytest.raises(Refusal, match="Pistol is empty"):
        table.attack("pistol", "adoorn")
    assert left(table.do("reload", arm="pistol"), "pistol") == 0
    assert left(table.end(2).do("reload", arm="pistol"), "pistol") == 6


def test_cover_fire_takes_three_shots():
    table = shoot(facing("brute-expert"), "pistol", 1).do("cover-fire", "adoorn", arm="pistol", dice=[10])
    assert left(table, "pistol") == 6 - 1 - 3
    with pytest.raises(Refusal, match="takes 3 shots"):
        table.end(2).do("cover-fire", "adoorn", arm="pistol")


def test_a_lapidator_spends_eight_of_its_forty():
    table = facing(with_weapon("lapidator")).attack("lapidator", "adoorn", dice=[10])
    assert left(table, "lapidator") == 32


def test_thrown_weapons_are_counted_only_where_the_block_gives_a_number():
    assert left(shoot(facing(with_weapon("crystallus", 2)), "crystallus", 2), "crystallus") == 0
    assert left(shoot(facing("novice-monk-expert"), "shuriken", 2), "shuriken") is None

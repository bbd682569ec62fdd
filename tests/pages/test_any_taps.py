"""Whatever is tapped, in whatever order and with whatever typed, the app answers or refuses. It never breaks."""

import random
from collections import Counter

import pytest

from device import Device
from fight_steps import SETTLED
from fights import Table, random_character
from map_fights import fight_on, records_of
from sameness import same_every_run
from touring import well_used
from vulcania.activities.campaign.party import Party
from vulcania_magazine.books.ship import Ship
from wandering import SeededDice, fumble, take

SEEDS = range(1)
TAPS = 150


def in_a_fight(chance):
    party = [random_character(chance, number) for number in range(2)]
    fight = Table(party, "brute-newbie", "officer-heroic").start(12, 9).state
    return records_of(fight), [f"#/fight/{fight.saved.id}", "#/characters/c0", "#/characters/c1/gear"]


def on_a_map(chance):
    fight = fight_on("A.w B#x", {"machete": "main-hand", "pistol": "off-hand", "bombard": "carried"})
    return records_of(fight), [f"#/fight/{fight.saved.id}", "#/characters/A"]


def on_sheets(chance):
    party = [random_character(chance, number) for number in range(2)]
    tabs = ("", "/skills", "/gear", "/arts", "/companions", "/recovery")
    return (*party, SETTLED, Party(name="Crew", members=("c0", "c1"))), [
        "#/narrator",
        *(f"#/characters/c0{tab}" for tab in tabs),
    ]


def anywhere(chance):
    return well_used(), []


def test_striking_out_the_last_line_of_a_ledger_twice_is_refused():
    ship = next(each for each in well_used() if isinstance(each, Ship))
    device = Device(ship, route=f"#/narrator/tools/books/{ship.id}")
    strike = device.find("Strike out")
    assert take(device, strike, None, "").toast.startswith("Line struck out")
    assert take(device, strike, None, "").toast.startswith("The ledger has changed, so nothing was struck out")


@pytest.mark.sweep
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [in_a_fight, on_a_map, on_sheets, anywhere])
def test_odd_values_repeats_and_stale_taps_meet_no_unexpected_error(start, seed):
    chance = random.Random(f"{start.__name__} {seed}")
    with same_every_run(seed):
        records, haunts = start(chance)
        device = Device(*records, wide=chance.random() < 0.5, dice=SeededDice(chance))
        taps = Counter(fumble(device, chance, TAPS, haunts))  # the device fails on any fault that a screen shows
    assert taps.keys() >= {"fresh", "repeated", "stale"}
    assert device.reloaded().app.store.all(type(records[0])) == device.app.store.all(type(records[0]))

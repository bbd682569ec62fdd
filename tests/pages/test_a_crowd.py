"""The order of a fight with very many in it."""

from characters import pregen
from device import Device
from fights import Table
from map_fights import records_of


def tiles(device):
    return [each["id"] for each in device.soup.select("#order li:has(.tile-face)")]


def fight_of(count):
    return Device(*records_of(Table([pregen("raul-van-goof")], *["brute-newbie"] * (count - 1)).start(12).state))


def test_thirty_are_all_shown():
    assert len(tiles(fight_of(30).visit("#/fight"))) == 30


def test_a_crowd_shows_whoever_acts_through_a_whole_round_and_everyone_on_request():
    device, acted = fight_of(40).visit("#/fight"), set()
    for _ in range(40):
        assert len(tiles(device)) < 20
        acted.add(device.soup.select_one("#order [aria-current]")["id"])
        device.tap("End turn")
    assert len(acted) == 40
    assert set(tiles(device.tap("Show all 40"))) == acted

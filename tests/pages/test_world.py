"""The world under Rules: its lore, the chart of its crossings, and finding them."""

from itertools import combinations

import pytest

from device import Device
from vulcania.activities.campaign.lore import charted
from vulcania.activities.campaign.world import routes_from


def test_the_chart_keeps_every_distance_of_the_table_to_within_an_eighth():
    spots = charted()
    assert len(spots) == 6
    for a, b in combinations(spots, 2):
        assert abs(spots[a] - spots[b]) == pytest.approx(routes_from(a)[b].distance, rel=1 / 8)


def test_a_tap_on_the_chart_gives_the_crossings_from_there():
    device = Device(route="#/compendium").tap("The world").tap("Ketniv")
    assert "Mostucaal 10,640 Kc 4.4 days $600 11.1 days $280" in device.text


@pytest.mark.parametrize(
    ("typed", "name", "part"),
    [
        ("picarto", "Picarto Agency", "organizations"),
        ("zena", "The Council of Zena", "history"),
        ("babylon", "Babylon", "cities"),
    ],
)
def test_a_player_finds_the_worlds_entries(typed, name, part):
    device = Device(route="#/dice").tap("Search everything").fill("typed", typed).tap(name)
    assert device.route == f"#/compendium/world/{part}" and name in device.text

"""The Narrator's data against a second reading of the book, written out in the book's own order."""

import pytest

from vulcania.activities.calls.hazards import props, traps
from vulcania.activities.campaign.adventure import fights, scenes
from vulcania.activities.campaign.charts import charts
from vulcania.activities.campaign.world import islenations, routes_from
from vulcania.catalogue.catalogue import BOOK

# Danger, Spot, Deactivate, damage, and damage on a Catastrophic Failure (pp. 210-213).
TRAPS = {
    "Alchem Fire": (11, 15, 11, 1, 1), "Acid Rain": (13, 13, 15, 1, 1), "Bear Trap": (15, 10, 10, 1, 1),
    "Controlled Collapse": (13, 13, 15, 3, 3), "Crushing Corridor": (None, 13, 16, 0, 0),
    "Electrified Handle": (15, 15, 13, 1, 1), "Explosive Tile": (14, 16, 16, 3, 6), "Hidden Blade": (12, 14, 14, 2, 4),
    "Hidden Pit": (13, 10, 10, 1, 2), "Pendulum of Death": (12, 12, 14, 1, 2), "Poisoned Needle": (12, 14, 14, 0, 0),
    "Rolling Stone": (None, 11, 13, 5, 0), "Rotating Blades": (14, 13, 12, 3, 6), "Shooting Door": (11, 10, 10, 1, 1),
    "Slide-stair": (16, 14, 16, 1, 1), "Spiked Log": (None, 12, 14, 1, 2), "Spiked Pit": (16, 15, 13, 3, 9),
    "Vacuum Room": (16, 16, 15, 4, 8),
}  # fmt: skip
DIFFICULTIES = {
    "2.1": "10 12 14 16 18", "2.3": "10 12 14 16 18", "2.4": "10 12 14 16 18", "2.7": "10 12 14 16 18",
    "2.10": "10 12 14 14", "2.11": "8 10 12 14 16", "2.12": "12 12 14 14 16 16", "2.13": "10 12 14 16 18",
    "2.14": "8 12 14 16", "2.15": "6 10 10 12 14 14 16 16", "2.16": "6 10 12 14 16 18", "2.18": "8 10 12 14 16",
    "6.1": "6 8 10 12 14 16 18", "6.2": "9 11 13 14 16", "6.5": "10 12 14 16 18 20 8 10 13 15 17 20",
}  # fmt: skip


def damage(steps):
    return sum(step.amount for step in steps if step.do == "damage")


def test_the_eighteen_traps():
    read = {t.name: (t.danger, t.spot, t.deactivate, damage(t.failure), damage(t.catastrophe)) for t in traps()}
    assert read == TRAPS


def test_table_6_3():
    rows = {prop.id: (prop.resistance, prop.wounds, prop.difficulty) for prop in props().values()}
    assert [rows[id] for id in rows if id.endswith("wall")] == [(0, 12, 20), (1, 35, 30), (1, 45, None), (1, 40, 30)]
    doors = [(0, 2, 8), (0, 4, 10), (1, 6, 12), (1, 10, 18), (2, 8, 14), (2, 9, 13)]
    assert [rows[id] for id in rows if id.endswith("door")] == doors
    assert [rows[id] for id in rows if id.endswith("lock")] == [(2, 4, 8), (2, 5, 11), (2, 6, 13), (0, 4, 15)]


@pytest.mark.parametrize("number", DIFFICULTIES)
def test_a_tables_difficulties(number):
    listed = [str(row.difficulty) for chart in charts() if chart.number == number for row in chart.rows]
    assert " ".join(listed) == DIFFICULTIES[number]


def test_every_table_is_there():
    """Tables 4.4 and 6.3 come from the mutilations and the props, and the book has no Table 4.1."""
    wanted = {*(f"2.{n}" for n in range(1, 20)), "4.2", "4.3", "6.1", "6.2", "6.4", "6.5"}
    assert {chart.number for chart in charts()} - {""} == wanted


def test_crossings_keep_the_speeds_of_air_and_sea():
    """Table 7.1's times are its distances at 100 and at 40 kilocubitus an hour."""
    for start in islenations():
        routes = routes_from(start)
        assert routes.keys() == islenations().keys() - {start}
        for end, route in routes.items():
            assert route.air.days == pytest.approx(route.distance / 2400, abs=0.051)
            assert route.sea.days == pytest.approx(route.distance / 960, abs=0.051)
            assert (route.air.fare is None) == (route.sea.fare is None) == ("abrabazem" in (start, end))


def test_the_adventures_difficulties_scene_by_scene():
    read = {id: [t.difficulty for beat in scene.beats for t in beat.tests] for id, scene in scenes().items()}
    assert read == {
        "1.1": [],
        "1.2": [11, 13, 10, 8, 8, None, 13, 10, 12, 12, 10, 13, 12, 12],
        "2.1": [12, 12, 8],
        "2.2": [8, 10, 12],
        "3.1": [11, 12, 12, 11],
        "3.2": [10, 10, 11, 8, 9, 11, 10, 12],
        "4.1": [8, 8],
        "5.1": [],
        "5.2": [12, None, 10, 12],
        "6.1": [],
    }


def test_everything_named_exists():
    calls = [
        *(test for chart in charts() for _, test in chart.tests),
        *(test for trap in traps() for test in (trap.spotting, trap.disarming, trap.springing, *trap.more)),
        *(prop.opening for prop in props().values()),
        *(test for scene in scenes().values() for beat in scene.beats for test in beat.tests),
    ]
    assert {call.proficiency for call in calls} <= {"", *(each.id for each in BOOK.proficiencies)}
    assert {call.knowledge for call in calls} <= {"", *(each.id for each in BOOK.knowledges)}
    conditions = {step.condition for call in calls for step in (*call.success, *call.failure, *call.catastrophe)}
    assert conditions <= {"", *(each.id for each in BOOK.conditions)}
    assert not any(call.unknown for call in calls)
    assert all(group.adversary in BOOK.adversaries for fight in fights().values() for group in fight.groups)

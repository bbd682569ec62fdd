"""Spirit quests: the tables, and each step with fixed dice."""

from dataclasses import replace

import pytest

from vulcania.dice.dice import RealDice
from vulcania.dice.total import Total
from vulcania_magazine.quests import steps, tables
from vulcania_magazine.quests.quest import Quarry, Quest

QUEST = Quest(name="Test", spirit=Quarry(name="Guardian", intensity=3))
D100_TABLES = {
    **{region: tables.encounters(region) for region in ("border", "outer", "inner")},
    **{stance: tables.attitudes(stance) for stance in ("friendly", "neutral", "hostile")},
}


@pytest.mark.parametrize("name", D100_TABLES)
def test_each_d100_table_covers_1_to_100_exactly_once(name):
    assert [roll for row in D100_TABLES[name] for roll in range(row.low, row.high + 1)] == list(range(1, 101))


def test_the_lore_modifiers_add_up():
    modifiers = steps.lore_modifiers(place=-5, time=10, holy=True, shared=2, opposed=1, standing="enemy", research=True)
    quest = steps.roll_lore(QUEST, 40, 6, modifiers, RealDice([76]))
    assert (quest.contest.chance.value, quest.contest.likely) == (40 + 6 - 5 + 10 + 20 + 10 - 5 - 20 + 20, "success")


def test_a_failed_lore_roll_is_research_and_overruling_the_die_shows():
    rolled = steps.roll_lore(QUEST, 40, 0, Total(), RealDice([41]))
    failed, overruled = steps.judge(rolled, "failure"), steps.judge(rolled, "success")
    assert (failed.stage, failed.researched, failed.log[-1].override) == ("lore", True, False)
    assert (overruled.stage, overruled.log[-1].override) == ("search", True)


def test_the_search_takes_hours_and_faces_half_persistence():
    quest = steps.search(replace(QUEST, stage="search", hours=2), 60, 80, RealDice([3, 30, 20]))
    assert (quest.hours, quest.encounters_due, quest.contest.resistance) == (5, 1, 40)
    assert quest.contest.likely is None, "who wins when both succeed is for the core book to say"


@pytest.mark.parametrize(("stance", "influence"), [("friendly", 60), ("neutral", 50), ("hostile", 40)])
def test_attitude_modifies_influence(stance, influence):
    quest = steps.roll_attitude(replace(QUEST, stage="attitude"), stance, RealDice([50]))
    assert steps.negotiate(quest, 50, 0, 80, RealDice([1, 1])).contest.chance.value == influence


@pytest.mark.parametrize(
    ("roll", "add", "difficulty"), [(4, False, "Easy"), (4, True, "Tough"), (9, True, "Extremely hard")]
)
def test_a_ten_is_two_requests(roll, add, difficulty):
    quest = steps.roll_request(replace(QUEST, stage="request"), RealDice([10, 1, 8, roll]), add_intensity=add)
    assert [request.split(",")[0] for request in quest.requests] == ["A physical task", "A magical sacrifice"]
    assert quest.difficulty == difficulty


@pytest.mark.parametrize(
    ("dice", "region", "met"),
    [
        ([60, 3], "border", Quarry(name="Magic spirit", intensity=3)),
        ([86, 13, 3], "outer", Quarry(name="Hellion", intensity=4)),
        ([100, 91, 71, 4], "inner", Quarry(name="Pain spirit", intensity=5)),
        ([100, 100, 1], "inner", Quarry(name="Spirit lord", intensity=10)),
        ([81], "border", None),
    ],
)
def test_encounters_grow_stronger_deeper_in(dice, region, met):
    quest = steps.wander(QUEST, RealDice(dice))
    assert (quest.region, quest.met, quest.hours) == (region, met, 4)


def test_the_cards_follow_the_articles_formula_except_where_it_prints_otherwise():
    odd = {
        spirit.name
        for spirit in tables.spirits()
        if spirit.skills and spirit.skills["Persistence"] != 4 * int(spirit.stats["POW"])
    }
    assert odd == {"Little Warden", "Power Root", "Shayle", "Leilani"}

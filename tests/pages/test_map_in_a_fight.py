"""Touching a fight's map, and the table view."""

import re
from dataclasses import replace

import pytest

from characters import sheet_of
from device import Device
from map_fights import Mapped, fight_on
from vulcania.activities.fights.fight_setup import with_map
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania.engine.state.fight import Fight

PACE = sheet_of().movement.value


def test_a_map_is_added_and_removed_mid_fight():
    device = Mapped(with_map(fight_on("A . w"), None))
    assert not device.soup.select("#map")
    device.tap("Fight menu").tap("Add a map").tap("A blank map")
    assert device.fight.battlefield.distance("A", "a1") == 6
    device.tap("Edit the map").drag("a1", *device.at("A")[:1], device.at("A")[1] + 1).tap("Done")
    device.tap("Fight menu").tap("Remove the map")
    assert [each.engaged for each in device.fighters] == [("a1",), ("A",)]


def test_the_shaded_squares_are_those_that_a_maneuver_reaches():
    device = Mapped(fight_on(f"A{'.' * 18}w {'#' * 20}"))
    assert device.soup.select_one(".reach")["d"] == f"M0 0H{PACE + 1}V1H0V0Z"
    assert device.soup.select_one(".further")["d"] == f"M0 0H{2 * PACE + 1}V1H0V0Z"
    assert (device.touch(PACE, 0).at("A"), device.left) == ((PACE, 0), (0, 1))
    assert "took Hero A's Action" in device.touch(PACE + 1, 0).toast
    assert device.tap("Undo").left == (0, 1)


@pytest.mark.parametrize(
    ("token", "square", "why"), [("A", (19, 19), "cubitus"), ("a1", (5, 5), "turn"), ("A", (4, 0), "no way")]
)
def test_a_refused_move_changes_nothing_and_can_be_overridden(token, square, why):
    device = Mapped(fight_on("A..#.#.w ...###"))
    before = device.fight
    assert why in device.drag(token, *square).toast
    assert device.fight == before
    assert (device.tap("Override").at(token), device.left) == (square, (1, 1))
    assert device.fight.log[-1].override


def test_moving_out_of_melee_disengages():
    device = Mapped(fight_on("wA")).touch(4, 0)
    assert (device.fighters[0].wounds_lost, device.left) == (0, (0, 1))


def test_a_tap_on_a_token_targets_it():
    device = Mapped(fight_on("A...2w . x", {"pistol": "main-hand"})).touch(5, 0)
    assert "Brute 1: 5 cubitus, cover +2." in device.text
    device.tap("Roll", dice=[10])
    assert [bool(each.wounds_lost) for each in device.fighters] == [False, True, False]


def test_a_template_picks_its_targets_and_leaves_its_zone():
    device = Mapped(fight_on(". A.wx ..B ......y", {"glutinum": "carried"}))
    device.tap("More").tap("Glutinum").touch(2, 1)
    assert [each["data-token"] for each in device.soup.select(".token:has(.sights)")] == ["B", "a1", "a2"]
    device.tap("Roll", dice=[10])
    assert [each.id for each in device.fighters if each.conditions] == ["B", "a1", "a2"]
    assert device.soup.select_one(".zone")["d"] == "M1 0H4V3H1V0Z"


def test_painting_and_resizing():
    device = Mapped(fight_on("A . . . . . . . w")).tap("Edit the map").tap("Wall")
    device.gesture("paint", squares=[[0, 0], [1, 0], [2, 0], [99, 0]])
    assert device.fight.battlefield.rows[0][:4] == ".##."
    device.tap("Size and picture").fill("width", "3").tap("Resize")
    assert "From 4 to 100" in device.text
    device.fill("width", "5").fill("height", "5").tap("Resize")
    assert (device.fight.battlefield.rows[0], device.at("a1")) == (".##..", (0, 4))


def test_a_gear_cannot_take_back_what_was_painted_after_its_roll():
    device = Mapped(fight_on("A..w")).tap("Roll", dice=[2])
    assert device.soup.select(".fates")
    device.tap("Edit the map").tap("Wall").gesture("paint", squares=[[9, 9]])
    assert device.tap("Hero A's Gear: Reroll", dice=[3]).fight.battlefield.rows[9][9] == "#"


def test_a_fight_whose_map_lacks_someone_is_refused():
    raw = write(fight_on("A.w").saved)
    del raw["battlefield"]["positions"]["a1"]
    with pytest.raises(Refusal, match="square on its map"):
        read(raw, Fight)


def test_the_table_view_shows_no_number_of_an_adversarys():
    fight = fight_on("A.w")
    hero, brute = fight.saved.combatants
    shown = [
        Mapped(fight.with_saved(combatants=(hero, replace(brute, **numbers)))).visit(f"#/fight/{fight.saved.id}/table")
        for numbers in ({"wounds_lost": 3}, {"wounds_lost": 1, "non_lethal": 2, "numbers": {"wounds": 9, "dodge": 17}})
    ]
    assert shown[0].html == shown[1].html
    assert re.search(r"Hero A \d/\d Wounds Br Brute Hurt Enemy", shown[0].text)
    assert not shown[0].soup.select("[data-action]")
    assert "No fight is under way" in Device(route="#/fight/gone/table").text


def test_a_swarms_area_is_drawn():
    assert Mapped(fight_on(". A......w", foe="tobimasyi-expert")).soup.select_one("path.swarm")["d"]
    assert not Mapped(fight_on(". A......w")).soup.select_one("path.swarm")["d"]


@pytest.mark.parametrize(("gap", "offered"), [(PACE, False), (PACE + 2, True), (PACE + 3, False)])
def test_a_charge_is_offered_where_only_it_reaches(gap, offered):
    device = Mapped(fight_on(f"A{'.' * gap}x"))
    assert ("charges Brute" in device.text) is offered
    if offered:
        assert "% to hit" in device.tap("Charge").tap("Charge instead").text

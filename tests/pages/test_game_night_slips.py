"""What newcomers meet in a first evening: their slips are explained, and nobody is left guessing what comes next."""

from dataclasses import replace

import pytest

from adventures import RECORDS
from characters import pregen
from device import Device
from live_table import Room, at_a_fight
from map_fights import Mapped, fight_on
from vulcania.activities.campaign.party import Party
from vulcania.engine.state.table_settings import Table

AZIZ = replace(pregen("aziz-jabhar"), id="aziz")


def written(text, *records):
    """A desk at the run sheet of a scene that has just been written."""
    desk = Device(Table(starting_gears=2), AZIZ, *records, route="#/narrator/adventures", wide=True)
    desk.tap("New adventure").fill("title", "The Salt Ledger").tap("Write the first scene")
    return desk.fill("text", text).tap("Done")


def pressed(device, group):
    return [each.contents[0].strip() for each in device.soup.select(f'.{group} [aria-pressed="true"]')]


def test_a_missing_name_is_asked_for_at_its_field():
    phone = Device().tap("Build a character").tap("Gunslinger").tap("Mostucaal").tap("Accept the rest")
    assert "only the name is missing" in phone.text
    assert phone.tap("Start playing").soup.select_one(".field-error").text == "Type a name, or tap Suggest."
    assert "only the name" not in phone.tap("Suggest").text
    assert "/build/" not in phone.tap("Start playing").route


def test_the_adventure_tab_opens_a_narrators_first_adventure():
    desk = written("Rain.").visit("#/narrator/adventure")
    assert desk.soup.h1.text == "The Salt Ledger"
    desk.visit("#/narrator/adventures").tap("The Usual Suspects").tap("Run it")
    assert desk.soup.h1.text == "The Usual Suspects"


@pytest.mark.parametrize(
    ("party", "name"),
    [
        (Party(name="Ours", scenes_played=("1.1",)), "The Usual Suspects"),
        (Party(name="Ours", adventure="heist~"), "The Heist"),
    ],
)
def test_writing_another_adventure_leaves_the_party_in_theirs(party, name):
    assert written("Rain.", party, *RECORDS).visit("#/narrator/adventure").soup.h1.text == name


def test_a_misspelt_adversary_is_pointed_out():
    assert "“rifelman” is left out. Did you mean Rifleman?" in written("Fight: 2 brutes and a rifelman").text
    assert "left out" not in written("Fight: 2 Brutes and a Rifleman, who flee when their leader falls").text


def test_a_test_called_from_a_scene_is_headed_by_its_skills():
    assert written("Senses or Insight 10 spots it.").tap("Senses or").screen.h2.text.strip() == "Senses or Insight"


def test_a_page_of_a_book_that_is_not_there_offers_to_add_it():
    assert "Choose your PDF" in Device(route="#/book/130").text


def test_actions_that_only_open_their_rule_say_so():
    phone = Device(AZIZ, route="#/characters/aziz").tap("Actions")
    assert phone.find("Move").find_parent("li").text.strip().endswith("Rule")
    assert "Rule" not in phone.find("Attack with Knife").find_parent("li").text


def test_a_real_blade_is_picked_before_a_dart_used_as_one():
    holding = {"pistol": "main-hand", "dart": "off-hand", "machete": "carried"}
    assert pressed(Mapped(fight_on("Aw", holding)), "arms") == ["Machete"]


def test_a_turn_with_no_clear_shot_says_what_to_do():
    hint = "Move, or tap a target to see."
    blocked = Mapped(fight_on("AB.........w", {"pistol": "main-hand"}))
    assert hint in blocked.text
    assert "Hero B is in the way" in blocked.tap("Brute").text
    assert hint not in Mapped(fight_on("A..........w", {"pistol": "main-hand"})).text


def test_a_drone_does_not_wear_its_masters_face():
    desk = Device(Table(starting_gears=2), replace(pregen("loto-lucignani"), id="loto"), route="#/fight/new")
    desk.tap("Brute").tap("Start fight")
    if desk.soup.dialog:
        desk.tap("Play with house values")
    desk.tap("Add a map").tap("A blank map")
    (drone,) = (each for each in desk.soup.select(".token") if "Drone" in each.title.text)
    assert [each["href"] for each in drone.select("use")] == ["#i-game-vintage-robot"]


def test_the_narrator_is_told_whether_to_wait_for_a_phone():
    room, phone, _ = at_a_fight("AB w")
    assert "They are playing on their phone." in room.host.send().text
    assert "their phone" not in phone.visit("#/fight").text
    room.cut(phone)
    assert "Their phone is away. You can play for them." in room.host.send().text


def test_a_seated_sheet_has_one_way_back_to_the_fight():
    _, _, waiting = at_a_fight("AB w")
    assert len(waiting.visit("#/characters/B").soup.select('a[href^="#/fight"]')) == 1


def test_a_phone_is_told_its_whole_share():
    room = Room(route="#/loot")
    phone = room.seat(AZIZ)
    room.host.visit("#/loot").fill("found", "$140").tap("Add").fill("growth", "2").tap("Split")
    assert phone.toast == "Gained 2 Growth Points. A share of the loot: +$140."


def test_the_seats_have_faces_and_lead_on_to_the_party():
    room = Room(route="#/table")
    phone = room.seat(AZIZ)
    for device in (room.host, phone):
        assert device.visit("#/table").soup.select_one('#seats .medallion[data-nation="balastoc"]')
    assert room.host.tap("Go to the party").route == "#/narrator"

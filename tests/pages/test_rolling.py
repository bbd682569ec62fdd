from dataclasses import replace

from characters import ADOORN
from device import Device
from vulcania.table import Table

SHEET = "#/characters/adoorn"


def gears(device):
    return device.app.sheet("adoorn").gears(2)


def test_the_dice_page_rolls_with_no_character_and_keeps_a_log():
    phone = Device(route="#/dice").tap("More Score").tap("10 Routine")
    assert "33% 4 in 12" in phone.text
    phone.tap("Roll", dice=[9])
    assert phone.soup.select_one("[data-die]")["data-die"] == "9"
    assert "Success d12 9 +1 Score = 10 against 10" in phone.reloaded().text


def test_a_real_die_is_asked_for():
    phone = Device(route="#/dice").tap("Real die").tap("Roll").tap("12")
    assert phone.soup.select_one("[data-die]")["data-die"] == "12"
    assert not phone.soup.dialog


def test_a_roll_against_an_unknown_difficulty_is_judged_when_it_is_named():
    phone = Device(ADOORN, route=SHEET).tap("Athletics").tap("Roll", dice=[6])
    assert "Tell the Narrator" in phone.text
    assert "Failure" in phone.fill("difficulty", " 14").text


def test_a_difficulty_that_is_no_number_gets_a_message_at_the_field():
    assert "Type a whole number" in Device(route="#/dice").fill("difficulty", "hard").text


def test_the_first_gear_asks_for_the_tables_number_and_then_goes_through():
    phone = Device(ADOORN, route=SHEET).tap("Luck").tap("12 Challenging").tap("Roll", dice=[3]).tap("Gear: try again")
    assert "p. 64" in phone.text
    phone.tap("Use the house value", dice=[10])
    assert "d12 10 +2 Luck = 12 against 12" in phone.text
    assert gears(phone) == 1


def test_a_natural_1_is_not_rolled_again_and_its_penalty_lasts_one_test():
    phone = Device(ADOORN, Table(starting_gears=2), route=SHEET).tap("Luck").tap("Roll", dice=[1])
    assert "Gear" not in phone.text
    assert "−1 Carried over = 6" in phone.tap("−1 to the next Test").tap("Roll", dice=[5]).text
    assert "d12 5 +2 Luck = 7" in phone.tap("Roll", dice=[5]).text


def test_divine_help_adds_4_to_a_roll_just_made():
    phone = Device(replace(ADOORN, trait="divine-help"), Table(starting_gears=2), route=SHEET)
    phone.tap("Luck").tap("12 Challenging").tap("Roll", dice=[6]).tap("Gear: Divine Help")
    assert "Success" in phone.text
    assert gears(phone) == 1


def test_an_advanced_use_without_its_proficiency_needs_an_11():
    phone = Device(ADOORN, route=SHEET).tap("Athletics").tap("8 Easy")
    assert "11 in 12" in phone.text
    assert "2 in 12" in phone.tap("Swimming (untrained)").text

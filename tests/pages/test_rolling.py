from dataclasses import replace

from characters import ADOORN
from device import Device
from sheet_steps import SHEET, phone_with, sheet
from vulcania.dice.log import Log
from vulcania.engine.state.table_settings import Table


def gears(device):
    return device.app.sheet("adoorn").gears(2)


def test_the_dice_page_rolls_with_no_character_and_keeps_a_log():
    phone = Device(route="#/dice").tap("More Score").tap("10 Routine")
    assert "33% 4 in 12" in phone.text
    phone.tap("Roll", dice=[9])
    assert phone.soup.select_one("[data-die]")["data-die"] == "9"
    assert "Success Rolled 9 + 1 Score = 10 against 10" in phone.reloaded().text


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
    phone.tap("Play with house values", dice=[10])
    assert "Rolled 10 + 2 Luck = 12 against 12" in phone.text
    assert gears(phone) == 1


def test_a_natural_1_is_not_rolled_again_and_its_penalty_lasts_one_test():
    phone = Device(ADOORN, Table(starting_gears=2), route=SHEET).tap("Luck").tap("Roll", dice=[1])
    assert "Gear" not in phone.text
    assert "− 1 Carried over = 6" in phone.tap("−1 to the next Test").tap("Roll", dice=[5]).text
    assert "Rolled 5 + 2 Luck = 7" in phone.tap("Roll", dice=[5]).text


def test_divine_help_adds_4_to_a_roll_just_made():
    phone = Device(replace(ADOORN, trait="divine-help"), Table(starting_gears=2), route=SHEET)
    phone.tap("Luck").tap("12 Challenging").tap("Roll", dice=[6]).tap("Gear: Divine Help")
    assert "Success" in phone.text
    assert gears(phone) == 1


def test_an_advanced_use_without_its_proficiency_needs_an_11():
    phone = Device(ADOORN, route=SHEET).tap("Athletics").tap("8 Easy")
    assert "11 in 12" in phone.text
    assert "2 in 12" in phone.tap("Swimming (untrained)").text


def logged(device):
    return [line.roll.arithmetic if line.roll else line.text for line in device.app.store.one(Log).lines]


def test_a_difficulty_named_digit_by_digit_rewrites_the_log():
    phone = phone_with(arts=("magister-psi",)).tap("Actions").tap("Illusion").tap("Roll", dice=[9])
    assert "Disoriented" in logged(phone.fill("difficulty", "1"))[-1]
    assert logged(phone.fill("difficulty", "14")) == ["Rolled 9 + 1 Cunning = 10 against 14", "Nothing comes of it."]


def test_a_difficulty_named_after_an_opportunity_was_spent_keeps_the_roll():
    phone = phone_with().tap("Machete").tap("Roll", dice=[11]).tap("+1 to the next Test").fill("difficulty", "9")
    assert ("Success with Opportunity" in phone.text, sheet(phone).character.next_test) == (True, 1)


def test_an_opposed_test_names_the_other_sides_skill():
    phone = phone_with().tap("Cunning").tap("Opposed").fill("difficulty", "10")
    assert "score in Insight" in phone.text  # Table 2.2
    assert "Success Rolled 9 + 1 Cunning = 10 against 10" in phone.tap("Roll", dice=[9]).text


def test_a_forgotten_toggle_can_be_applied_to_the_same_die():
    phone = phone_with(next_test=1).tap("Stealth").tap("12 Challenging").tap("Roll", dice=[6]).tap("+2 Chameleon")
    assert logged(phone) == ["Rolled 6 + 3 Stealth + 1 Carried over = 10 against 12"]
    assert "Success" in phone.tap("Apply this to the 6").text
    assert logged(phone) == ["Rolled 6 + 3 Stealth + 2 Chameleon + 1 Carried over = 12 against 12"]


def test_aiming_after_the_shot_fires_no_second_one():
    phone = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Roll", dice=[6]).tap("Aimed").tap("Apply this")
    assert ("+ 1 Aim" in phone.text, "5/6 shots" in phone.text) == (True, True)


def test_a_toggle_after_a_tasks_roll_changes_what_came_of_it():
    phone = phone_with({"furor": "carried"}).tap("Actions").tap("Take Furor").tap("Roll", dice=[6])
    assert [each.id for each in sheet(phone.tap("+2 Survivor")).conditions] == ["furor"]  # 6 + 6 + 2 against 14


def test_divine_help_is_given_once_a_roll():
    phone = phone_with(trait="divine-help").tap("Luck").tap("18 Legendary").tap("Roll", dice=[2])
    assert "Gear: Divine Help" not in phone.tap("Gear: Divine Help").text


def test_a_1_that_would_take_the_last_wound_can_be_rolled_again():
    phone = phone_with({"potio": "carried"}, wounds_lost=6).tap("Actions").tap("Take Potio").tap("Roll", dice=[1, 2])
    assert sheet(phone).dying
    assert sheet(phone.tap("Gear: try again", dice=[5])).wounds_left == 2  # p. 65


def test_an_undone_shot_is_not_fired_again_by_a_late_difficulty_or_gear():
    phone = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Roll", dice=[6]).tap("Close").tap("Undo")
    phone.visit("#/dice").fill("difficulty", "8")
    assert ("6/6 shots" in phone.text, "Gear:" in phone.text) == (True, False)


def test_the_dice_page_lets_go_of_a_sold_weapon_and_a_deleted_character():
    phone = phone_with().tap("Machete").tap("Roll", dice=[6]).visit(f"{SHEET}/gear").tap("Machete").tap("Sell")
    assert "+ 7 Athletics" in phone.visit("#/dice").tap("More Modifier").tap("Roll", dice=[5]).text
    phone.visit(SHEET).tap("More").tap("Delete").visit("#/dice")
    assert "A bare d12" in phone.text

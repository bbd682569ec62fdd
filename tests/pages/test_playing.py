"""A fight on paper, doses and recovery, from the sheet. Adoorn has 7 Wounds."""

from dataclasses import replace

import pytest

from characters import ADOORN, sheet_of
from device import Device
from sheet_steps import SHEET, TABLE, conditions, offered, phone_with, sheet
from vulcania.character.character import Possession


def dealt(device):
    return int(device.soup.select_one("[data-damage]").text)


def test_the_first_hit_asks_about_the_bar_and_keeps_the_die():
    phone = Device(sheet_of(holding={"scimitar": "main-hand"}).character, route=SHEET).tap("Scimitar")
    phone.tap("Roll", dice=[11]).tap("Play with house values")
    assert (dealt(phone), dealt(phone.tap("Advantage"))) == (3, 4)  # pp. 123-124
    assert "House bar" in phone.text


def test_a_shot_is_counted_once_even_when_a_gear_rolls_it_again():
    phone = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Aimed").tap("Roll", dice=[3])
    assert "+ 1 Aim" in phone.tap("Gear: try again", dice=[6]).text
    assert (dealt(phone), "5/6 shots" in phone.text, sheet(phone).gears(2)) == (1, True, 1)


def test_a_gun_jams_on_a_1_until_it_is_cleared():
    phone = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Roll", dice=[1])
    assert "jammed: clear it with a Handicraft Test (p. 142)" in phone.tap("Roll").toast
    phone.tap("Unjam Pistol").tap("Roll", dice=[12]).tap("Done")
    assert "jammed" not in phone.text


def test_a_malleus_blows_up_in_the_hand():
    phone = phone_with({"malleus": "both-hands", "mail": "worn"}).tap("Malleus").tap("Roll", dice=[1])
    assert (sheet(phone).wounds_left, sheet(phone).character.possession("malleus").broken) == (6, True)


def test_only_the_opportunities_of_that_roll_are_offered_until_all_are_asked_for():
    phone = phone_with({"saber": "main-hand"}, arts=("fencer", "swordsman")).tap("Saber").tap("Roll", dice=[12])
    assert ("Blade Dancer" in offered(phone), "Slide" in offered(phone)) == (True, False)
    assert "Unbalanced" in phone.tap("Slide").text
    assert "Blade Dancer" not in phone.text


def test_an_opportunity_adds_its_damage():
    phone = phone_with({"saber": "main-hand", "shield": "off-hand"}, arts=("centurion",)).tap("Saber")
    assert dealt(phone.tap("Roll", dice=[12])) + 1 == dealt(phone.tap("Slam"))


def test_a_fumble_leaves_the_character_prone():
    assert conditions(phone_with().tap("Machete").tap("Roll", dice=[1]).tap("Fumble")) == ["prone"]


@pytest.mark.parametrize(
    ("armor", "kind", "lost"),
    [("lorica", "", 2), ("lorica", "Piercing", 3), ("kevlarmor", "A bullet", 2), ("kevlarmor", "Piercing", 3)],
)
def test_a_failed_evade_leads_to_damage_less_reduction(armor, kind, lost):
    phone = phone_with({armor: "worn"}).tap("Evade").fill("difficulty", "13").tap("Roll", dice=[4])
    assert "It hits" in phone.text
    (phone.tap(kind) if kind else phone).tap("Take 3 damage")
    assert (sheet(phone).character.wounds_lost, "Gear: try again" in phone.text) == (lost, False)


def test_a_passed_dodge_offers_no_damage():
    assert "Tap the damage" not in phone_with().tap("Dodge").fill("difficulty", "8").tap("Roll", dice=[9]).text


def test_the_last_wound_starts_the_count_and_luck_can_stop_it():
    phone = phone_with(wounds_lost=5).tap("Damage").tap("Take 4 damage", dice=[9])
    assert f"within {sheet(phone).skills['resistance'].value} rounds" in phone.text
    assert "out of danger" in phone.tap("Gear: try again", dice=[10]).tap("Done").text
    assert "is dead" in phone.tap("Damage").tap("Take 1 damage").text


def dosing(item, **changes):
    return Device(
        replace(ADOORN, equipment=(Possession(item=item, quantity=3),), **changes), TABLE, route=f"{SHEET}/gear"
    )


def test_a_mutagen_lasts_through_the_next_round():
    phone = dosing("cortex").tap("Take Cortex").tap("Roll", dice=[9]).tap("Done").tap("Play")
    assert ("Cortex 2 rounds" in phone.text, sheet(phone).damage_reduction.value) == (True, 1)
    assert conditions(phone.tap("Next round")) == ["cortex"]
    assert conditions(phone.tap("Next round")) == []


@pytest.mark.parametrize(("die", "lost", "suffering"), [(11, 2, []), (9, 3, [])])
def test_a_second_dose_works_only_on_an_opportunity(die, lost, suffering):
    phone = dosing("potio", wounds_lost=4).tap("Take Potio").tap("Roll", dice=[9]).tap("Done")
    assert "second dose" in phone.tap("Take Potio").text
    phone.tap("Roll", dice=[die])
    assert (sheet(phone).character.wounds_lost, conditions(phone)) == (lost, suffering)


def test_a_failed_second_dose_knocks_out_but_a_gear_takes_it_back():
    phone = dosing("furor", recent_doses={"furor": 5}).tap("Take Furor").tap("Roll", dice=[2])
    assert conditions(phone) == ["unconscious"]
    assert conditions(phone.tap("Gear: try again", dice=[12])) == ["furor"]
    assert sheet(phone).character.equipment[0].quantity == 2


def test_a_drug_runs_down_and_can_take_hold():
    phone = dosing("tigers-eye").tap("Take Tiger").tap("Roll", dice=[9]).tap("Done").visit(f"{SHEET}/recovery")
    assert "1 h 30 min" in phone.tap("30 min").text
    phone.tap("Test for addiction").tap("Roll", dice=[4]).tap("It fails")
    assert sheet(phone).character.addictions == ("tigers-eye",)


def test_a_poison_from_someone_else_needs_no_stock():
    phone = phone_with().tap("Recovery").tap("Someone doses you").tap("Filistrana").tap("Roll", dice=[2]).tap("Done")
    assert conditions(phone.tap("30 min")) == ["exhausted"]
    assert conditions(phone.tap("Someone doses you").tap("Sopor")) == ["exhausted", "asleep"]


def test_a_bomb_is_harder_with_more_targets_and_is_used_up():
    phone = dosing("fumidus").tap("Throw Fumidus").tap("3").tap("Roll", dice=[9])
    assert ("against 11" in phone.text, sheet(phone).character.equipment[0].quantity) == (True, 2)


def test_a_gizmo_helps_one_test_then_needs_pressure():
    phone = phone_with({"brachium": "worn"}).tap("Actions").tap("Open the Valve")
    assert "+ 3 Brachium" in phone.tap("Strength").tap("Roll", dice=[5]).text
    assert "5 min more to build pressure" in phone.tap("Close").tap("Actions").tap("Open the Valve").toast


def test_a_psi_power_is_a_test_that_can_daze_its_user():
    phone = phone_with(arts=("magister-psi",)).tap("Arts").tap("Illusion").tap("Roll", dice=[9])
    assert "Disoriented" in phone.tap("It succeeds").text
    assert conditions(phone.tap("Done").tap("Illusion").tap("Roll", dice=[1])) == ["dazed"]


def test_a_vice_awards_gears_until_a_new_session():
    phone = phone_with(vice="gambling").tap("Recovery").tap("Indulge your Vice")
    assert (sheet(phone).gears(2), sheet(phone.tap("Start a new session")).gears(2)) == (3, 2)


def test_a_night_heals_and_a_mutilation_is_rolled():
    phone = phone_with(wounds_lost=2).tap("Recovery").tap("Sleep").tap("Roll", dice=[7]).tap("Done")
    assert "Wounds 6/7" in phone.text
    assert "One-Eyed" in phone.tap("Mutilations").tap("Roll on Table 4.4", dice=[7]).text


def test_a_machecannon_in_melee_is_a_machete_and_fires_nothing():
    phone = phone_with({"machecannon": "main-hand"}).tap("Machecannon").tap("In melee").tap("Roll", dice=[9])
    assert "Brawl − 1 Handling" in phone.text
    assert sheet(phone).character.possession("machecannon").shots_fired == 0


def test_a_zeus_round_pierces_only_once_it_is_loaded():
    phone = phone_with({"pepperbox": "main-hand", "zeus": "carried"}).tap("Pepperbox").tap("Roll", dice=[9])
    assert "Piercing" not in phone.text
    phone.visit(f"{SHEET}/gear").tap("Pepperbox").tap("Load Zeus").tap("Attack").tap("Roll", dice=[9])
    assert ("Piercing damage" in phone.text, len(sheet(phone).owned)) == (True, 1)


def test_the_dice_page_forgets_a_task_that_was_left_unrolled():
    phone = phone_with().tap("Recovery").tap("Treat a friend").tap("Close").visit("#/dice")
    assert "Your friend" not in phone.tap("Roll", dice=[12]).text


def test_torbucos_herbal_works_for_three_nights_running():
    phone = phone_with(equipment=(Possession(item="torbucos-herbal", quantity=5),))

    def night():
        return phone.visit(SHEET).tap("Actions").tap("Take").visit(f"{SHEET}/recovery").tap("Sleep").toast

    assert [night()[:7] for _ in range(3)] == ["3 hours"] * 3  # p. 178
    assert "After three short nights" in phone.reloaded().text
    assert [night()[:7] for _ in range(2)] == ["6 hours", "3 hours"]

"""A sheet's Undo takes back what was done on the sheet, and no more. Adoorn has 7 Wounds and 2 Gears."""

import pytest

from characters import ADOORN
from device import Device
from fight_steps import SETTLED
from sheet_steps import SHEET, sheet
from vulcania.engine.state.fight import Fight


def fighting():
    device = Device(ADOORN, SETTLED, route="#/fight")
    return device.tap("Brute").tap("Start fight").tap("Roll Initiative", dice=[10])


def wounded_in_the_fight(device, left):
    id = device.app.store.all(Fight)[0].id
    device.visit("#/fight").send("components.fight.playing.give", id=id, do="set-wounds", who="adoorn", amount=left)
    return device.visit(SHEET)


def test_a_sheet_has_nothing_to_undo_after_a_fights_wound():
    assert wounded_in_the_fight(fighting(), 4).find("Undo").has_attr("disabled")


def test_the_sheets_own_steps_are_undone_and_the_fights_wound_stays():
    device = fighting().visit(SHEET).tap("Wound 7").tap("Spend a Gear of Fate")
    wounded_in_the_fight(device, 3).tap("Undo")
    assert (sheet(device).wounds_left, sheet(device).gears(2)) == (3, 2)
    assert sheet(device.tap("Undo")).wounds_left == 7 - 3


def test_discarding_does_not_take_back_an_undone_step_again():
    device = wounded_in_the_fight(fighting().visit(SHEET).tap("Wound 7"), 3).tap("Undo")
    assert sheet(device.visit("#/fight").tap("Fight menu").tap("Discard")).character == ADOORN


def test_a_gear_spent_in_the_fight_is_gone_from_the_sheet():
    device = fighting().tap("Adoorn's Gear: Reroll", dice=[9]).visit(SHEET).tap("Spend a Gear of Fate, 1 left")
    assert "Gear:" not in device.tap("Luck").tap("Roll", dice=[5]).text


@pytest.mark.parametrize("in_a_fight", [False, True])
def test_a_later_roll_does_not_stand_in_the_way_of_undo(in_a_fight):
    device = (fighting() if in_a_fight else Device(ADOORN, SETTLED)).visit(SHEET).tap("Wound 7")
    assert sheet(device.tap("Luck").tap("Roll", dice=[5]).tap("Close").tap("Undo")).wounds_left == 7

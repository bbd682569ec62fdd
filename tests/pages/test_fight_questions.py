"""The fight page's saved questions, and passing on a Gear of Fate."""

from characters import ADOORN
from device import Device
from fight_steps import SETTLED
from vulcania.engine.state.fight import Fight
from vulcania_web.storage.preferences import Preferences


def reloaded(device):
    return Device(ADOORN, SETTLED, device.app.preferences, *device.app.store.all(Fight), route="#/fight")


def facing(foe, *records):
    return Device(ADOORN, SETTLED, *records, route="#/fight").tap(foe).tap("Start fight")


def test_a_real_die_is_still_asked_for_after_a_reload():
    device = reloaded(facing("Brute", Preferences(real_dice=True)).tap("Roll Initiative"))
    assert "Roll a d12" in device.text and "Adoorn: Initiative" in device.text
    assert "Initiative 12" in device.tap("10").text


def test_a_missing_number_is_still_asked_for_after_a_reload():
    device = reloaded(facing("Python").tap("Roll Initiative", dice=[12]).tap("End turn").tap("Roll", dice=[9]))
    assert "from 1 to 99" in device.fill("value", "0").tap("Use this number").text
    assert "5 of 6 Wounds left" in device.fill("value", "6").tap("Use this number").text


def test_an_offer_outlasts_the_turn_in_one_line_until_it_is_passed_on():
    device = facing("Brute").tap("Roll Initiative", dice=[10]).tap("End turn").tap("Roll", dice=[2]).tap("End turn")
    assert "Adoorn: Dodge 5, Failure" in device.text and "Reroll" in device.text
    assert "Reroll" not in device.tap("Let it stand").text

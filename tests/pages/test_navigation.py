"""The places on a phone's bar, and which toasts wait to be dismissed."""

from random import Random

from device import Device
from fights import Table, hero
from live_table import at_a_fight
from vulcania.catalogue.adversaries import Encounter
from vulcania_web.framework.toast import Toast
from wandering import SeededDice

NARRATORS = ["#/characters", "#/dice", "#/compendium", "#/narrator", "#/fight"]
SHARED = ["#/table", "#/dice", "#/compendium"]


def tabs(device):
    return device.reply["tabs"].split()


def test_a_new_device_offers_both_parts():
    assert tabs(Device()) == ["#/characters", *SHARED, "#/narrator"]


def test_a_player_has_their_character_the_table_dice_and_rules():
    character = hero()
    assert tabs(Device(character, route="#/dice")) == [f"#/characters/{character.id}", *SHARED]


def test_of_several_characters_theirs_is_the_one_opened_last():
    device = Device(hero("A"), hero("B"))
    assert tabs(device)[0] == "#/characters"
    assert tabs(device.visit("#/characters/b/gear").visit("#/dice"))[0] == "#/characters/b"


def test_the_desk_is_in_the_menu_and_a_player_can_come_back_from_it():
    device = Device(hero("A")).send("framework.shell.menu").tap("Narrator")
    assert (device.route, device.app.dialogs) == ("#/narrator", [])
    assert tabs(device.visit("#/compendium")) == NARRATORS
    assert tabs(device.visit("#/characters/a")) == ["#/characters/a", *SHARED]


def test_whoever_prepares_encounters_is_a_narrator():
    assert tabs(Device(hero(), Encounter(id="alley", name="Alley"))) == NARRATORS


def test_a_fight_is_on_the_bar_of_everyone_in_it():
    character = hero()
    assert tabs(Device(character, Table([character], "brute-newbie").fight))[-1] == "#/fight"
    room, phone, _ = at_a_fight("AB w")
    assert tabs(phone.visit("#/narrator")) == ["#/characters/A", *SHARED, "#/fight"]
    assert tabs(room.host) == NARRATORS


def test_short_news_passes_and_a_long_account_stays():
    assert not Toast("Copied.").stays
    assert Toast("Rafo takes 2 damage and is Burning. " * 4).stays


def test_what_dice_decided_stays_until_it_is_dismissed():
    device = Device(hero("A"), route="#/characters/a/recovery", dice=SeededDice(Random(1)))
    device.send("pages.recovery.mutilations.roll", id="a", table="mutilations")
    assert device.app.toast.is_result
    assert device.soup.select_one("[data-toast][data-stays]")
    assert not device.send("framework.shell.dismiss").toast

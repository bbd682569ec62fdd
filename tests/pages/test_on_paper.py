"""A sheet's attacks and defences follow the fight's own rules. Adoorn has 7 Wounds, Luck 2 and 2 Gears."""

import random

import pytest

from characters import pregen, sheet_of
from device import Device
from fight_steps import SETTLED
from sheet_steps import SHEET, TABLE, phone_with, sheet
from vulcania.activities.sheet import tiles
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition, Possession
from vulcania.character.sheet import ROLLED_WITH
from vulcania.core.skills import SKILLS
from vulcania.engine.play import preview
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.roll_setup import AS_IT_IS
from vulcania_web.components.roll.panel import command_for


def suffering(*conditions):
    return tuple(ActiveCondition(condition=each) for each in conditions)


def dealt(device):
    return int(device.soup.select_one("[data-damage]").text)


def test_a_blinded_shooter_rolls_luck_and_so_does_a_blind_shot():
    blinded = phone_with({"pistol": "main-hand"}, conditions=suffering("blinded")).tap("Pistol")
    assert "Rolled 6 + 2 Luck" in blinded.tap("Roll", dice=[6]).text  # p. 118
    seeing = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Blind shot")
    assert "Rolled 6 + 2 Luck" in seeing.tap("Roll", dice=[6]).text  # p. 115


def test_a_pilators_natural_1_sets_off_every_bomb_in_it():
    held = (Possession(id="pilator", item="pilator", place="both-hands"), Possession(item="bombard", quantity=5))
    phone = phone_with(equipment=held).tap("Pilator").tap("Roll", dice=[1, *[12] * 3])
    assert [each.quantity for each in sheet(phone).character.equipment] == [1, 5 - 3]  # p. 144


def test_a_natural_1_breaks_only_the_shandian_that_was_thrown():
    phone = phone_with(equipment=(Possession(id="stars", item="shandian", quantity=3),))
    stars = sheet(phone.tap("Shandian").tap("Roll", dice=[1])).character.equipment
    assert [(each.quantity, each.broken, each.shots_fired) for each in stars] == [(2, False, 0), (1, True, 0)]


def test_cover_fire_is_aggression_and_takes_its_shots():
    phone = phone_with({"pistol": "main-hand"}).tap("Pistol").tap("Cover Fire").fill("difficulty", "9")
    assert "Aggression" in phone.tap("Roll", dice=[10]).soup.select_one("#result").text
    assert ("drop Prone" in phone.text, sheet(phone).character.possession("pistol").shots_fired) == (True, 3)  # p. 114


def test_a_defensive_stance_holds_damage_to_1_both_ways_until_it_is_left():
    phone = phone_with({"scimitar": "main-hand"}).tap("Scimitar").tap("Defensive Stance")
    assert dealt(phone.tap("Roll", dice=[10])) == 1  # p. 112
    assert sheet(phone.tap("Close").tap("Dodge").tap("Roll", dice=[2]).tap("Take 3 damage")).wounds_left == 6
    assert dealt(phone.tap("Close").tap("Defensive Stance").tap("Scimitar").tap("Roll", dice=[10])) > 1


def test_damage_from_a_catastrophic_dodge_leaves_the_narrators_choice_open():
    phone = phone_with().tap("Dodge").tap("Roll", dice=[1]).tap("Take 2 damage").tap("Dirty Trick")
    assert (sheet(phone).wounds_left, [each.id for each in sheet(phone).conditions]) == (5, ["disoriented"])


@pytest.mark.parametrize("subject", ["Pistol", "Dodge", "Initiative", "Athletics"])
def test_the_dying_roll_nothing(subject):
    phone = phone_with({"pistol": "main-hand"}, wounds_lost=7, luck_tested=True).tap(subject).tap("Roll")
    assert ("Adoorn is Dying" in phone.toast, sheet(phone).character.possession("pistol").shots_fired) == (True, 0)


def test_the_dodge_tile_counts_every_condition():
    rested = phone_with({"machete": "main-hand"})
    weary = phone_with({"machete": "main-hand"}, conditions=suffering("prone", "fatigued"))
    shown = [int(each.find("Dodge").b.text.replace("−", "-")) for each in (rested, weary)]
    assert shown[1] < shown[0]
    assert weary.tap("Dodge").tap("Roll", dice=[10]).soup.select_one(".result-total").text == f"{10 + shown[1]}"


@pytest.mark.parametrize("seed", range(12))
def test_every_tile_shows_what_its_tap_rolls(seed):
    pick = random.Random(seed)
    weapons = [each.id for each in BOOK.weapons if each.form != "graft"]
    conditions = suffering(*pick.sample(["prone", "fatigued", "blinded", "disoriented", "exhausted", "unbalanced"], 2))
    own = sheet_of(
        holding={**dict.fromkeys(pick.sample(weapons, 4), "carried"), pick.choice(["saber", "pistol"]): "main-hand"},
        arts=tuple(pick.sample([each.id for each in BOOK.arts], 6)),
        conditions=conditions,
        next_test=pick.randint(-1, 1),
    )
    scene, who = tiles.by_themselves(own)
    for subject in (*SKILLS, *ROLLED_WITH, "unarmed", *(each.possession.id for each in own.weapons)):
        rolled = preview(scene.state, command_for(who.id, subject, AS_IT_IS), waived=True).test
        assert rolled is None or tiles.shown_test(scene, who, subject).bonus.value == rolled.bonus.value, subject


def test_a_shot_from_the_sheet_during_a_fight_is_part_of_that_fight():
    character = sheet_of(holding={"pistol": "main-hand"}).character
    device = Device(character, SETTLED, route="#/fight").tap("Brute").tap("Start fight")
    device.tap("Roll Initiative", dice=[10]).visit(SHEET).tap("Pistol").tap("Roll", dice=[6])
    (fight,) = device.app.store.all(Fight)
    assert (fight.log[-1].roll.die, len(fight.combatants), fight.progress.turns[-1].actions) == (6, 2, 1)
    assert sheet(device.visit("#/fight").tap("Fight menu").tap("Discard")).character == character


def test_a_drone_rolls_with_its_masters_gears():
    loto = pregen("loto-lucignani")
    phone = Device(loto, TABLE, route=f"#/characters/{loto.id}/companions").tap("Any other Test")
    phone.tap("Roll", dice=[2]).tap("Gear: try again", dice=[9])
    assert ("Rolled 9" in phone.text, sheet(phone, loto.id).character.gears_spent) == (True, 1)


def test_an_opportunity_left_unchosen_on_the_sheet_does_not_hold_a_fight_up():
    device = Device(sheet_of().character, SETTLED, route="#/fight").tap("Brute").tap("Start fight")
    device.tap("Roll Initiative", dice=[10]).visit(SHEET).tap("Luck").tap("Roll", dice=[11])
    assert "Rolled 5 + 2 Luck = 7" in device.tap("Roll", dice=[5]).text

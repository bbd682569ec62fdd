"""The sheet's Wounds, conditions and rest. Adoorn has 7 Wounds, Resistance 6 and Luck 2."""

from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from fights import Table, hero
from sheet_steps import SHEET, TABLE, phone_with, sheet
from vulcania.engine.state.fight import Fight

DYING = {"wounds_lost": 7, "luck_tested": True}


def in_a_fight(**changes):
    table = Table([hero(), hero("Bea")], "brute-newbie").start(10, 9).edit("adoorn", **changes)
    return Device(*table.state.characters.values(), table.fight, TABLE, route=SHEET)


def logged(phone):
    return " ".join(line.text for line in phone.app.store.all(Fight)[0].log)


def test_damage_on_the_sheet_kills_someone_dying_in_the_fight():
    phone = in_a_fight(**DYING).tap("Damage").tap("Take 3 damage")
    assert sheet(phone).character.dead
    assert "Adoorn is dead" in logged(phone)


def test_a_condition_from_the_sheet_lasts_to_the_end_of_the_next_turn_of_the_fight():
    phone = in_a_fight().tap("Condition").tap("Dazed")
    assert sheet(phone).character.conditions[0].rounds == 2  # the turn under way is Adoorn's


def test_nobody_sleeps_in_a_fight():
    phone = in_a_fight(wounds_lost=2).tap("Recovery").tap("Sleep")
    assert ("Finish that first" in phone.toast, sheet(phone).wounds_left) == (True, 5)


def test_luck_is_tested_once():
    phone = phone_with().tap("Wound 1").tap("Test Luck").tap("Roll", dice=[5]).tap("Done")
    assert "Test Luck" not in phone.text
    phone.send("pages.recovery.page.cheat_death", id=ADOORN.id)
    assert "has had the one Luck Test" in phone.toast


@pytest.mark.parametrize(("lost", "left"), [(7, 0), (6, 2)])
def test_raising_resistance_does_not_raise_the_fallen(lost, left):
    phone = phone_with(wounds_lost=lost, growth_points=5)
    phone.visit(f"{SHEET}/growth").tap("Raise Resistance")
    assert (sheet(phone).full_wounds, sheet(phone).wounds_left) == (8, left)


def test_the_dead_are_not_ticked_for_a_new_fight():
    phone = Device(replace(hero(), wounds_lost=7, dead=True), hero("Bea"), TABLE, route="#/fight/new")
    assert (phone.find("Adoorn")["aria-pressed"], phone.find("Bea")["aria-pressed"]) == ("false", "true")

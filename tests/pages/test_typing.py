"""What is typed is saved as it is meant, or stays in error."""

from dataclasses import replace

import pytest

from device import Device
from vulcania.character.character import Character
from vulcania_web.components.pregens import pregens

AZIZ = replace(pregens()["aziz-jabhar"], id="aziz", money=100)


def step(phone, name):
    return phone.tap("All steps").tap(name)


def paper_sheet():
    phone = step(Device().tap("Type in a paper").tap("Nuugard"), "Past Experience").tap("Tayo Monk")
    return step(step(phone, "Name and story").fill("name", "Old Hand"), "Equipment")


def finish(phone):
    return step(phone, "Name and story").tap("Next").tap("Start playing")


@pytest.mark.parametrize("typed", ["1,250", "$1250", "1 250"])
def test_a_paper_sheets_money_is_read_key_by_key(typed):
    phone = paper_sheet().keys("money", *(typed[: n + 1] for n in range(len(typed))))
    assert not phone.soup.select(".field-error")
    assert [each.money for each in finish(phone).app.store.all(Character)] == [1250]


def test_a_field_in_error_stays_in_error_and_blocks_finishing():
    phone = paper_sheet().keys("money", "1", "1x").fill("words", "rope")
    assert "Type a whole number" in phone.text
    assert not finish(phone).app.store.all(Character)
    assert phone.soup.select_one("[name=money][aria-invalid]")["value"] == "1x"
    assert [each.money for each in finish(phone.fill("money", "12")).app.store.all(Character)] == [12]


def test_a_retyped_fare_is_still_charged():
    desk = Device(AZIZ, route="#/narrator").send("pages.narrator.awards.ask", fare=45)
    assert desk.fill("money", "30").tap("Charge").app.store.need(Character, "aziz").money == 70


def test_an_award_can_be_given_a_minus_on_any_keyboard():
    desk = Device(AZIZ, route="#/narrator").tap("Award")
    assert desk.screen.select_one(".field:has([name=money]) [data-sign]")
    assert desk.fill("money", "−$40").tap("Award").app.store.need(Character, "aziz").money == 60


def test_the_roster_sorts_and_finds_names_with_marks():
    names = ["Zed", "Łukasz", "Élodie"]
    phone = Device(*(replace(AZIZ, id=str(n), name=name) for n, name in enumerate(names)))
    assert sorted(names, key=phone.text.index) == ["Élodie", "Łukasz", "Zed"]
    text = phone.send("pages.characters.roster.browse", words="lukasz").text
    assert [name for name in names if name in text] == ["Łukasz"]

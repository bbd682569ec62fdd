"""The ready-made characters against what can be read of their sheets (pp. 428-433, model-read)."""

import json
from pathlib import Path

import pytest

from characters import pregen, sheet_of
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.rolls import attack_test
from vulcania.core.names import fold
from vulcania.core.skills import INDICATORS

PRINTED = json.loads(Path(__file__).with_name("printed_sheets.json").read_text())
pytestmark = pytest.mark.parametrize("printed", PRINTED, ids=lambda printed: printed["name"])

# Where the rulings depart from the sheets.
TOTEM_HAT = {"Raul Van Goof": 1}
ATTACK_CHANGE = {"Pistol": -1, "Crystallus": -2}


def rested(printed):
    return sheet_of(pregen(fold(printed["name"]))).rested()


def test_background_and_belongings(printed):
    sheet = rested(printed)
    kinds = ("origins", "past_experiences", "traits", "personalities")
    assert [sheet.build.entries[kind][0] for kind in kinds] == [
        BOOK.shelf(kind).find(name) for kind, name in zip(kinds, printed["is"], strict=True)
    ]
    assert sheet.build.entries["arts"] == [BOOK.arts.find(name) for name in printed["arts"]]
    assert {each.item: each.quantity for each in sheet.character.equipment} == {
        BOOK.equipment.find(name).id: quantity for name, quantity in printed["equipment"].items()
    }
    assert sheet.character.money == printed["money"]
    for kind in ("knowledges", "proficiencies"):
        assert all(sheet.build.has(kind, BOOK.shelf(kind).find(name).id) for name in printed[kind])


def test_worth_is_the_printed_one_to_the_nearest_hundred(printed):
    sheet = rested(printed)
    equipment = sheet.character.money + sum(entry.price * each.quantity for each, entry in sheet.owned)
    equipment -= 100 * (printed["name"] == "Loto Lucignani")  # the sheet prices five $100 grafts at $400
    assert [round(equipment, -2), sum(art.price for art in sheet.build.entries["arts"])] == printed["worth"]


def test_scores(printed):
    sheet = rested(printed)
    assert (sheet.build.total_bonus, sheet.build.rank) == (printed["total"], "newbie")
    assert {name: sheet.build.attributes[name].value for name in printed["attributes"]} == printed["attributes"]
    assert {name: sheet.skills[name].value for name in printed["skills"]} == printed["skills"]
    found = {name: sheet.indicator(name).value for name in INDICATORS}
    for name in ("dodge", "evade"):
        found[name] -= TOTEM_HAT.get(printed["name"], 0)
    assert found | {"damage_reduction": sheet.damage_reduction.value} == printed["indicators"]


def test_weapon_rows(printed):
    sheet = rested(printed)
    for name, (attack, dodge) in printed["weapons"].items():
        weapon = BOOK.weapons.find(name)
        if dodge is None:  # the drone's
            assert sheet.skills[weapon.skill].value + weapon.handling == attack
            continue
        armed = sheet_of(sheet.character, holding={weapon.id: "main-hand"})
        assert attack_test(armed, armed.wielded[0]).bonus.value == attack + ATTACK_CHANGE.get(name, 0)
        assert armed.indicator("dodge").value + armed.defense.value == dodge + TOTEM_HAT.get(printed["name"], 0)

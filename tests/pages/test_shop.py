"""The catalogue that the sheet and the builder share."""

from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Possession
from vulcania.character.creation.draft import Draft
from vulcania_web.components.belongings.stock import AISLES, stock
from vulcania_web.components.shop.departments import DEPARTMENT_OF, DEPARTMENTS

SHOP = "#/characters/adoorn/shop"
BUILDERS_SHOP = "#/characters/new/build/shop"
UNARMED = replace(ADOORN, equipment=(), money=1000)


def row(phone, name):
    return " ".join(phone.fill("words", name).find(name).get_text(" ").split())


@pytest.mark.parametrize("route", [SHOP, BUILDERS_SHOP])
def test_the_departments_hold_everything_each_with_an_icon_and_a_line(route):
    phone, seen = Device(UNARMED, route=route), []
    for department in DEPARTMENTS:
        phone.tap(department.name)
        for aisle in department.aisles.values():
            rows = phone.tap(aisle).soup.select(".wares .entry")
            assert all(each.svg and each.select_one("span.small").text for each in rows)
            seen += [each.select_one(".ware-name").contents[0].strip() for each in rows]
        phone.tap("All departments")
    assert sorted(seen) == sorted(each.name for each in stock(BOOK))
    assert DEPARTMENT_OF.keys() == AISLES.keys()


def test_a_row_says_what_a_thing_does_and_what_it_would_change():
    phone = Device(UNARMED, route=SHOP)
    assert "+3 to one Strength Test" in row(phone, "Brachium")
    assert f"range {BOOK.weapons['pistol'].range} · Piercing · 6 shots" in row(phone, "Pistol")
    # Lawrence's Dodge 3, Evade 2, Initiative 2 and Movement 4 (pp. 45-46), less an Encumbrance of 2 (p. 158).
    assert "Reduction 0 → 1 Initiative 2 → 0 Dodge 3 → 1 Evade 2 → 0 Movement 4 → 2" in row(phone, "Lorica")
    assert "Dodge 3 → 4" in row(phone, "Shield")
    assert "Dodge 3 → 1" in phone.fill("words", "lorica").tap("Lorica").text


def test_new_armor_is_measured_against_the_old():
    armored = replace(UNARMED, equipment=(Possession(item="lorica", place="worn"),))
    text = row(Device(armored, route=SHOP), "Karacena")
    assert "Dodge 1 → 2" in text
    assert "Reduction 0" not in text


def test_the_price_buys_at_once_unless_the_thing_is_rare():
    phone = Device(UNARMED, route=SHOP).tap("The Cutler")
    assert phone.tap("Buy Knife").toast == "Bought Knife. $920 left."
    assert "Luck" in phone.tap("Buy Katana").text
    assert phone.app.sheet("adoorn").character.money == 920


def test_a_draft_reads_compares_and_buys_in_the_same_shop():
    phone = Device().tap("Build").tap("Doctor").tap("Nuugard").visit(BUILDERS_SHOP).tap("Put back Prodigium")
    phone.tap("The Cutler").tap("Compare Axe").tap("Compare Mace").tap("Side by side (2)").tap("$100: buy Axe")
    assert "Make it yourself" not in phone.text
    assert phone.tap("Buy").app.store.get(Draft, "new").bought[-1] == "axe"

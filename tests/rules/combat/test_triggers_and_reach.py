"""A feature works when and where the book says, and no further."""

import pytest

from fights import hero
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.inventory import doses
from vulcania.character.rolls import indicator_test
from vulcania.character.sheet import Sheet


@pytest.mark.parametrize(
    ("changes", "defense"),
    [
        ({"arts": ("disciple",), "holding": {}}, -1),
        ({"arts": ("disciple",), "holding": {"pistol": "main-hand"}}, BOOK.weapons["pistol"].defense),
        ({"arts": (), "holding": {}, "mutations": ("beak",)}, 0),
    ],
)
def test_martial_arts_have_their_defense_while_no_weapon_is_held(changes, defense):
    sheet = Sheet(hero(**changes), BOOK)
    assert indicator_test(sheet, "dodge").bonus.value == sheet.indicator("dodge").value + defense


@pytest.mark.parametrize(
    ("place", "poison", "spared"),
    [("worn", "duravia", True), ("carried", "duravia", False), ("worn", "peacock", False)],
)
def test_a_worn_februm_keeps_out_only_airborne_poison(place, poison, spared):
    assert doses.shrugs_off(Sheet(hero(holding={"februm": place}), BOOK), BOOK.items[poison]) == spared

"""What is carried over from an earlier sheet equals what a new one works out."""

from dataclasses import replace

import pytest

from characters import pregen
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition
from vulcania.character.sheet import Sheet

CHANGES = [
    {"wounds_lost": 4},
    {"money": 7},
    {"equipment": ()},
    {"conditions": (ActiveCondition(condition="prone"),)},
    {"growth": {"resistance": 3}},
    {"arts": ()},
]


def numbers(sheet):
    return sheet.skills, sheet.wounds, sheet.movement, sheet.damage_reduction, sheet.indicator("dodge"), sheet.facts


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("id", ["rafo-poznak", "aziz-jabhar", "xyiu-hunda"])
def test_an_updated_sheet_equals_a_new_one(id, change):
    earlier = Sheet(pregen(id), BOOK)
    numbers(earlier)
    changed = replace(earlier.character, **change)
    updated = earlier.updated(changed, BOOK)
    assert numbers(updated) == numbers(Sheet(changed, BOOK))
    assert updated.build.character is changed
    assert earlier.build.character is earlier.character

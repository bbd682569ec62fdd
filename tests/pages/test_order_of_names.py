"""Lists of the user's own things are in one order on every page."""

from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from vulcania.activities.campaign.adventure import Adventure
from vulcania.activities.campaign.people import Person
from vulcania.battlefield.starters import starter_maps
from vulcania.catalogue.catalogue import BOOK

IN_ORDER = ["aardvark x", "Élan x", "Quay 2 x", "Quay 10 x", "Zed x"]
ENCOUNTER = next(iter(BOOK.encounters))


@pytest.mark.parametrize(
    ("route", "model"),
    [
        ("#/characters", ADOORN),
        ("#/dice", ADOORN),
        ("#/fight/new", ADOORN),
        ("#/narrator/people", Person(name="Someone")),
        ("#/narrator/adventures", Adventure(name="Tale")),
        ("#/narrator/maps", starter_maps()[0]),
        ("#/narrator/encounters", ENCOUNTER),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_case_and_accents_do_not_count_and_numbers_count_up(route, model):
    records = [replace(model, id=f"r{n}", name=name) for n, name in enumerate(reversed(IN_ORDER))]
    text = Device(*records).visit(route).text
    assert sorted(IN_ORDER, key=text.index) == IN_ORDER

"""Entries open in place, and say whose they are."""

from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.pack import KINDS, Entries, Pack
from vulcania_web.components.entries.entry import show
from vulcania_web.framework.terms import linked


def opened(kind, id, *records):
    return Device(*records, route="#/dice").send("components.entries.entry.show", kind=kind, id=id)


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_of_the_book_has_a_card_with_its_page(kind):
    app = Device().app
    for entry in BOOK.shelf(kind):
        assert f"p. {entry.page}<" in show(app, kind, entry.id)


def test_a_term_opens_over_the_entry_that_names_it():
    device = opened("equipment", "acidus").tap("Disoriented")
    assert device.text.startswith("Disoriented p. 118")
    assert device.tap("Close").text.startswith("Acidus p. 152")


def test_only_the_first_capitalised_mention_is_a_link_and_markup_stays_text():
    html = linked("<b>Prone</b>, prone to falling, Prone again")
    assert html.count("<a ") == 1
    assert html.startswith("&lt;b&gt;<a ")


@pytest.mark.parametrize(("id", "mark"), [("pistol", "Table\u2019s correction"), ("mine", "Homebrew")])
def test_a_pack_cannot_pass_for_the_book(id, mark):
    pack = Pack(id="p", name="P", entries=Entries(weapons=(replace(BOOK.weapons["pistol"], id=id, price=1),)))
    assert opened("weapons", id, pack).screen.h2.get_text(" ", strip=True) == f"Pistol {mark}"


def test_a_sheet_opens_the_version_that_its_character_carries():
    carried = Entries(weapons=(replace(BOOK.weapons["machete"], price=1),))
    device = Device(replace(ADOORN, homebrew=carried))
    for route, mark in (("#/characters/adoorn/gear", "Table\u2019s correction"), ("#/dice", "p. ")):
        assert (
            f"Machete {mark}"
            in device.visit(route).send("components.entries.entry.show", kind="weapons", id="machete").text
        )


def test_terms_open_from_hints_and_from_the_log():
    builder = Device().tap("Build")
    builder.visit(builder.route.rpartition("/")[0] + "/name")
    assert builder.tap("Stamina").screen.h2.select_one(".page-ref")
    rolled = Device(ADOORN, route="#/characters/adoorn").tap("Luck").tap("Roll", dice=[1]).visit("#/dice")
    assert [each.text for each in rolled.soup.select(".log .term")] == ["Catastrophic Failure", "Luck"]

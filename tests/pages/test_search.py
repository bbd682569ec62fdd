"""The one search, from any page."""

from dataclasses import replace
from pathlib import Path

import pytest

from characters import ADOORN
from device import Device
from vulcania.activities.campaign.party import Party
from vulcania.activities.campaign.people import Person
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.names import fold
from vulcania_web.components.search.sources import found

LINES = Path(__file__).with_name("search_queries.txt").read_text("utf-8").splitlines()
QUERIES = {typed: set(map(fold, wanted.split(" | "))) for typed, wanted in (each.split(" = ") for each in LINES[1:])}


def missed(queries):
    app = Device().app
    top = {typed: [hit.entry.name for hit in found(app, typed, 3)] for typed in queries}
    return {typed: names for typed, names in top.items() if QUERIES[typed].isdisjoint(map(fold, names))}


def test_ninety_of_a_hundred_queries_find_their_entry_in_the_top_three():
    assert len(QUERIES) == 100
    assert len(misses := missed(QUERIES)) <= 10, misses
    assert not missed([*QUERIES][:8])


@pytest.mark.parametrize("typed", ["Zena", "Bear Trap"])
def test_a_place_or_a_trap_leads_and_opens_where_it_is(typed):
    device = Device(ADOORN, route="#/characters/adoorn").tap("Search everything").fill("typed", typed)
    assert device.screen.select_one(".found li").text.split()[0] == typed.split()[0]
    (reveal,) = device.tap(typed).commands("reveal")
    assert typed in device.soup.find(id=reveal["id"]).text


def test_a_rule_opens_over_the_page():
    device = Device(route="#/dice").tap("Search everything").fill("typed", "how to reload").tap("Reloading")
    assert "p. 113" in device.text and device.route == "#/dice"


def test_ones_own_notes_are_found_as_they_change():
    device = Device(replace(ADOORN, notes="The <b>cipher is under the stairs"), route="#/compendium")
    assert device.fill("typed", "cipher").tap("Adoorn’s notes").route == "#/characters/adoorn/story"
    assert "Adoorn" not in device.fill("notes", "Nothing").tap("Search everything").fill("typed", "cipher").text


def test_spoilers_and_the_narrators_own_are_found_only_at_the_desk():
    villain = next(each for each in BOOK.adversaries if each.spoiler)
    records = Person(name="Madame Vesper", secret="zqx"), Party(name="Rooks", notes="zqy")
    for typed, name in ((villain.name, villain.name), ("zqx", "Madame Vesper"), ("zqy", "Rooks")):
        for route, shown in (("#/dice", False), ("#/narrator", True)):
            device = Device(*records, route=route).tap("Search everything").fill("typed", typed)
            assert any(row.text.strip().startswith(name) for row in device.screen.select(".found li")) == shown

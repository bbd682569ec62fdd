"""What the app leaves undone for speed must not show: long lists, the page under a dialog, and the shop's odds."""

import json
from dataclasses import replace

from characters import ADOORN, pregen
from device import Device
from vulcania.activities.campaign.party import Party
from vulcania.activities.campaign.people import Person
from vulcania.activities.sheet import weapon_odds
from vulcania.battlefield.field import blank
from vulcania.battlefield.prepared import Map
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.sheet import Sheet
from vulcania_web.components.search import sources
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.records import to_json


def test_a_long_list_comes_a_part_at_a_time():
    maps = [Map(name=f"Deck {n:02}", battlefield=blank(4, 4)) for n in range(25)]
    desk = Device(*maps, route="#/narrator/maps")
    assert "Deck 11" in desk.text and "Deck 12" not in desk.text
    assert "Deck 23" in desk.tap("Show more").text and "Deck 24" not in desk.text
    assert "Deck 24" in desk.tap("Show more").text and "Show more" not in desk.text


def test_another_search_starts_its_list_short_again():
    desk = Device(*(Person(name=f"Sailor {n:02}") for n in range(40)), route="#/narrator/people").tap("Show more")
    assert "Sailor 39" in desk.text and "Sailor 39" not in desk.fill("words", "sailor").text


def test_the_page_under_a_dialog_follows_its_records_and_its_views():
    desk = Device(Person(name="Ada Quill"), Person(name="Bo Tarr"), route="#/narrator/people").tap("Search everything")
    assert "Bo Tarr" in desk.reply["page"]
    assert "Bo Tarr" not in desk.send("pages.narrator.people.look", words="quill").reply["page"]
    desk.app.store.put(Person(name="Cy Quill"))
    assert "Cy Quill" in desk.send("framework.shell.dismiss").reply["page"] and desk.soup.dialog


def test_a_weapons_odds_do_not_depend_on_what_else_is_for_sale(monkeypatch):
    def odds():
        sheets = Sheet(ADOORN, BOOK), Sheet(pregen("rafo-poznak"), BOOK)
        return [weapon_odds.prospect(sheet, weapon, 10, 1)[2:] for sheet in sheets for weapon in BOOK.weapons]

    together = odds()
    monkeypatch.setattr(weapon_odds, "_likeness", lambda weapon: weapon.id)
    monkeypatch.setattr(weapon_odds, "_by_likeness", lambda book: {each.id: [each.id] for each in book.weapons})
    assert odds() == together


def test_a_long_journal_is_stored_as_it_is_however_it_changes():
    party = Party(name="The “Gulls”")
    for n in range(399):
        party = party.noting(f"Día {n}")
    longer = party.noting("a").noting("b")
    for each in (party, party.noting("a"), longer, longer.without_line(party.log[3].id), replace(party, name="B")):
        assert text_for(each) == json.dumps(to_json(each), ensure_ascii=False, separators=(",", ":"))
        read_back = Device(each).app.store.need(Party, each.id)
        for changed in (read_back, read_back.noting("c"), read_back.without_line(party.log[0].id)):
            assert text_for(changed) == json.dumps(to_json(changed), ensure_ascii=False, separators=(",", ":"))


def test_the_search_is_indexed_as_its_box_opens_and_again_only_when_words_change(monkeypatch):
    made, index = [], sources.Index
    monkeypatch.setattr(sources, "Index", lambda hits: made.append(1) or index(hits))
    phone = Device(replace(ADOORN, notes="Owes Quillon"), route=f"#/characters/{ADOORN.id}").tap("Search everything")
    assert made
    made.clear()
    assert "Adoorn’s notes" in phone.fill("typed", "quillon").text
    phone.tap("Close").tap("Wound 1").tap("Search everything")
    assert "Adoorn’s notes" in phone.fill("typed", "quillon").text
    assert not made
    phone.tap("Close").tap("Story").fill("notes", "Owes Zembla").tap("Search everything")
    assert "Adoorn’s notes" in phone.fill("typed", "zembla").text

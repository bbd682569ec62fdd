"""Searching and browsing."""

from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.search import SEARCHED


def test_a_phone_opens_a_match_over_the_list():
    device = Device(route="#/compendium").fill("typed", "cover").tap("Cover Rule")
    assert "At a firing slit +3" in device.text
    assert device.tap("Close").screen.select_one("[name=typed]")["value"] == "cover"


def test_a_tablet_shows_the_best_match_and_then_the_chosen_one_beside_the_list():
    device = Device(route="#/compendium", wide=True).fill("typed", "cover")
    assert device.soup.select_one(".beside h2").text.startswith("Cover p. 115")
    assert device.tap("Cover Fire").soup.select_one(".beside h2").text.startswith("Cover Fire p. 113")
    assert not device.soup.dialog


def test_more_matches_lengthens_the_list():
    device = Device(route="#/compendium").fill("typed", "graft")
    assert len(device.soup.select(".found li")) == 10
    assert len(device.tap("More matches").soup.select(".found li")) >= 28


def test_every_kind_can_be_browsed_and_none_shows_a_spoiler():
    device = Device(route="#/compendium")
    spoilers = [entry for entry in BOOK.adversaries if entry.spoiler]
    for kind in SEARCHED:
        device.tap(kind.replace("_", " ").title())
        assert next(iter(BOOK.shelf(kind))).name in device.text
        assert not any(entry.id in device.html for entry in spoilers)
        device.tap("All kinds")
    assert "Narrator" in device.visit(f"#/compendium/adversaries/{spoilers[0].id}").text
    assert spoilers[0].name not in device.text


def test_an_entry_has_an_address():
    assert "Ballistics Expert p. 95" in Device(route="#/compendium/arts/ballistics-expert").text


def test_an_adversary_turns_to_its_other_ranks():
    device = Device(route="#/compendium").fill("typed", "officer").tap("Officer").tap("Heroic")
    assert "Heroic · Antagonist" in device.text
    assert not device.tap("Close").soup.dialog

"""The user's own PDF, with the browser's part played by the test."""

import pytest

from characters import ADOORN
from device import Device
from vulcania.catalogue.own_book.paging import offset_of
from vulcania_web.storage.own_book import OwnBook

BOOK = OwnBook(file_name="Vulcania.pdf", size=80_000_000, pages=440, offset=2, offset_known=True, has_text=True)
WORDS = "The Narrator counts each cubitus. " * 20


def choose(device, **changes):
    found = {"name": "a.pdf", "size": 5e6, "pages": 440, "labels": [], "margins": {}, "sample": WORDS}
    return device.send("pages.book.page.inspect", **found | changes)


def test_without_a_book_no_page_number_is_a_link():
    assert "#/book/" not in Device(route="#/compendium/rules/cover").html


def test_a_page_number_opens_over_the_page_with_the_entrys_name():
    device = Device(BOOK, route="#/compendium/rules/cover").tap("p. 115")
    assert [device.screen.select_one(".book")[f"data-{each}"] for each in ("place", "name")] == ["117", "Cover"]
    assert device.tap("Next page").screen.select_one(".book")["data-place"] == "118"
    assert device.tap("Close").route == "#/compendium/rules/cover"


def test_a_page_number_in_a_field_a_button_or_the_magazines_tools_stays_as_it_is():
    device = Device(BOOK, ADOORN, route="#/characters/adoorn/story").fill("notes", "See p. 12 <i>")
    assert device.soup.select_one("[name=notes]").text.strip() == "See p. 12 <i>"
    assert not device.visit("#/settings").soup.select("button a, a a") and device.soup.select("a[href='#/book/108']")
    assert "#/book/" not in device.visit("#/narrator/tools").html


@pytest.mark.parametrize(
    ("labels", "margins", "offset"),
    [
        (["Cover", "i", "ii", "1", "2", "3", "4"], {}, 3),
        ([], {40: "CHAPTER 1 38", 90: "88 ARTS", 140: "138 CHAPTER 5", 200: "Table 6"}, 2),
        ([str(n) for n in range(1, 441)], {40: "36", 90: "86", 140: "136"}, 4),
        ([], {40: "CHAPTER 1", 90: "ARTS", 140: "139"}, None),
    ],
)
def test_the_offset_comes_from_the_margins_or_the_labels(labels, margins, offset):
    assert offset_of(labels, margins) == offset


def test_the_offset_can_be_corrected():
    device = Device(BOOK, route="#/book").fill("printed", "128").tap("Correct")
    assert device.visit("#/book/128").soup.select_one(".book")["data-place"] == "132"


@pytest.mark.parametrize("other", [{"pages": 12}, {"sample": "Whisk the eggs and fold in the flour. " * 20}])
def test_another_book_is_asked_about_and_leaves_the_earlier_one(other):
    device = choose(Device(BOOK, route="#/book"), **other)
    assert "take the place of Vulcania.pdf" in device.text and not device.commands("keep-book")
    assert device.tap("Use it anyway").commands("keep-book") and device.app.store.one(OwnBook) == BOOK
    assert device.send("pages.book.page.kept").app.store.one(OwnBook).file_name == "a.pdf"


def test_the_books_text_is_searched_and_the_adventure_stays_at_the_desk():
    texts = ["nothing"] * 440
    texts[131], texts[391] = "A  zeppelin lies\nin wait.", "The zeppelin is the culprit."
    device = Device(BOOK, route="#/dice").tap("Search everything").fill("typed", "what is a zeppelin")
    assert "Page 130 …A zeppelin lies in wait.…" in device.send("components.book.text.take", texts=texts).text
    assert "culprit" not in device.html and "Narrator’s desk" in device.visit("#/book/390").text
    assert "Page 390" in device.visit("#/narrator").tap("Search everything").fill("typed", "zeppelin").text


def test_the_book_is_in_no_backup():
    device = Device(BOOK, ADOORN).send("components.sharing.offer.back_up")
    (backup,) = device.commands("hand-over")
    assert "Adoorn" in backup["text"] and "Vulcania.pdf" not in backup["text"]


def test_page_64_is_beside_the_gear_settings():
    device = Device(BOOK, route="#/settings/bars").tap("Gears of Fate")
    assert device.find("Gears of Fate a Vice awards") and device.soup.select_one(".book")["data-place"] == "66"

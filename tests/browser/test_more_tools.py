"""Each tool from start to result, on a phone."""

import pytest
from playwright.sync_api import expect

from browser.devices import PHONE, reload
from browser.steps import stored, tap
from vulcania_web.storage.preferences import Preferences


@pytest.fixture
def page(open_app):
    """Dice are typed in, so the results are known."""
    page = open_app(PHONE, "#/narrator/tools", storage=stored(Preferences(real_dice=True)))
    yield page
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def d100(page, *numbers):
    for number in numbers:
        page.get_by_label("The number it shows").fill(str(number))
        tap(page, "Enter")


def test_the_articles_battle(page):
    tap(page, "New battle")
    for side, (structure, tech, training, tactics) in enumerate([("1 000", "11", "1", "2"), ("500", "16", "3", "5")]):
        page.get_by_label("Structure, all ships").nth(side).fill(structure)
        page.get_by_label("Tech Level", exact=True).nth(side).fill(tech)
        page.get_by_label("Training").nth(side).select_option(training)
        page.get_by_label("Tactics DM").nth(side).select_option(tactics)
    page.get_by_text("Options").tap()
    page.get_by_label("Ambush by").select_option(label="Attackers")
    tap(page, "Begin", 4, 5)
    expect(page.locator(".forces button")).to_contain_text(["Effectiveness 4", "Effectiveness 8"])
    tap(page, "Fight turn 1", 4, 4, 4, 5)
    expect(page.get_by_role("img", name="Turn 1: Attackers 4, Defenders 5")).to_be_visible()
    reload(page)
    tap(page, "Fight turn 2", 4, 4, 4, 5)
    expect(page.get_by_text("Victory for Defenders")).to_be_visible()


def test_the_articles_dividend(page):
    tap(page, "New ship")
    page.get_by_label("Ship’s name").fill("Beowulf")
    tap(page, "Open the books")
    page.get_by_label("Note").fill("=Spice")
    page.get_by_label("Amount").fill("1,250")
    tap(page, "Enter in the ledger")
    expect(page.locator(".field-error")).to_contain_text("Type 1250 or 1.25")
    expect(page.get_by_label("Note")).to_have_value("=Spice")
    page.get_by_label("Amount").fill("250 000")
    tap(page, "Enter in the ledger")
    expect(page.get_by_label("Amount")).to_have_value("")
    page.get_by_role("link", name="Crew").tap()
    tap(page, "Sign someone on")
    page.get_by_label("Name").fill("Jamison")
    page.get_by_label("Shares").fill("15")
    tap(page, "Save")
    page.get_by_role("link", name="Ledger").tap()
    tap(page, "Pay dividends")
    page.get_by_label("Kept as reserves").fill("200.000")
    expect(page.get_by_role("dialog")).to_contain_text("JamisonCr. 7,500")
    tap(page, "Pay the shareholders")
    expect(page.locator(".purse")).to_contain_text("Cr. 242,500")
    with page.expect_download() as download:
        tap(page, "Export as CSV")
    assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
        "1,income,Freight,'=Spice,250000,250000,250000",
        "1,capital,Dividends,Jamison,7500,-7500,242500",
    ]


def test_a_quest_to_its_bargain(page):
    tap(page, "New quest")
    page.get_by_label("The spirit sought").fill("Guardian")
    tap(page, "Begin the quest")
    page.get_by_label("Lore, %").fill("55")
    tap(page, "Roll Lore")
    d100(page, 30)
    tap(page, "Success")
    page.get_by_label("Spirit Walking").fill("70")
    page.get_by_label("Persistence").fill("60")
    tap(page, "Search", 3)
    d100(page, 20, "00")
    tap(page, "Success", "Friendly")
    d100(page, 10)
    page.get_by_label("Influence").fill("45")
    tap(page, "Negotiate")
    d100(page, 60, 80)
    expect(page.get_by_text("Shaman, against 65%")).to_be_visible()
    tap(page, "Success", "Roll its request", 4, 7, "Agree")
    expect(page.get_by_role("heading", name="The bargain is struck.")).to_be_visible()
    expect(page.get_by_text("Difficulty: Tough")).to_be_visible()
    expect(page.get_by_role("heading", name="3 hours on the spirit plane")).to_be_visible()

"""The adventure's sky battle, played to its end on a phone with real dice."""

from dataclasses import replace

from playwright.sync_api import expect

from browser.devices import reload
from browser.map_steps import swipe, tap_square, token
from browser.steps import stored
from characters import pregen
from vulcania_web.storage.preferences import Preferences


def test_the_black_bolt_brings_down_the_red_kite(open_app):
    records = [Preferences(real_dice=True), *(replace(pregen(id), id=id) for id in ("xyiu-hunda", "loto-lucignani"))]
    storage = stored(*records)
    page = open_app(route="#/narrator/skies", storage=storage)

    def tap(*names):
        for name in names:
            scope = page.locator("dialog") if page.locator("dialog").count() else page
            scope.get_by_role("button", name=name, exact=name.isdigit() or name == "Next round").first.tap()

    tap("The Red Kite attacks", "To stations", "Machinist", "Stall", "9")
    tap("Red Kite")
    swipe(page, ((1, 7), (7, 7)))
    expect(token(page, "Red Kite")).to_have_attribute("data-square", "7,7")
    tap("Next round", "Red Kite", "Gunner", "Fire at the Black Bolt", "12")
    expect(page.locator(".sky-result")).to_contain_text("miss the Black Bolt")
    tap_square(page, (8, 7))
    expect(token(page, "Red Kite")).to_have_attribute("data-square", "8,7")

    reload(page)
    tap(
        "Loto Lucignani",
        "Tanks",
        "Fire at the Red Kite",
        "12",
        "Play with house values",
        "Opportunity: Make it plummet",
    )
    expect(page.get_by_text("The party holds the sky.")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

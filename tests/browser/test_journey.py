"""One player's evening on a phone, by tapping: build, roll, fight, lose the network, and move to another device."""

from playwright.sync_api import expect

from browser.building import build_wanderer, expect_wanderer
from browser.devices import reload, wait_offline
from browser.keeping_steps import downloaded, import_file
from browser.steps import tap


def roll(page, die):
    tap(page, "Roll")
    page.get_by_role("dialog").get_by_role("button", name=str(die), exact=True).tap()


def sheet_text(page):
    texts = []
    for tab in ("Arts", "Gear", "Growth", "Play"):
        page.get_by_role("link", name=tab, exact=True).tap()
        expect(page.get_by_role("link", name=tab, exact=True)).to_have_attribute("aria-current", "page")
        texts.append(page.locator("main").inner_text())
    return texts


def test_build_roll_beat_two_brutes_go_offline_and_move_to_an_empty_browser(open_app, own_server):
    page = open_app(start=None, offline=True, url=own_server.url)
    build_wanderer(page)
    expect_wanderer(page)

    tap(page, "Athletics", "Real die")
    page.get_by_role("textbox", name="Difficulty").fill("13")
    expect(page.locator("[data-chance]")).to_contain_text("7 in 12")
    roll(page, 6)  # the leap onto the train, p. 59
    expect(page.locator("#result")).to_contain_text("Rolled 6 + 7 Athletics = 13 against 13")
    expect(page.locator("#result .verdict")).to_have_text("Success")

    tap(page, "Close", "Fight", "Brute", "More Brute", "Start fight", "Play with house values")
    roll(page, 9)
    tap(page, "Machete", "Brute 1")
    roll(page, 10)
    tap(page, "End turn")
    roll(page, 4)  # a Dodge of 7 against the War-axe's 8
    mid_turn = page.locator("main").inner_text()

    wait_offline(page)
    own_server.stop()
    assert reload(page) == "warm"
    assert page.locator("main").inner_text() == mid_turn

    tap(page, "End turn", "Machete")
    roll(page, 10)
    tap(page, "End fight", "Characters", "Adoorn")
    expect(page.locator("main")).to_contain_text("6/7")
    sheet = sheet_text(page)
    tap(page, "More", "Share")
    file = downloaded(page, "Export as a file")

    another = open_app()
    import_file(another, file)
    tap(another, "Characters", "Adoorn")
    assert sheet_text(another) == sheet

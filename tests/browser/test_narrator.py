"""Act I of The Usual Suspects, run by tapping on a tablet with four ready-made characters and real dice."""

import re

from playwright.sync_api import expect

from browser.building import tap
from browser.devices import TABLET, reload
from vulcania.table import Table
from vulcania_web.keeping.store import key_of, text_for
from vulcania_web.settings.preferences import Preferences

MOST_TAPS = 150


def throw(page, *dice):
    for die in dice:
        page.locator(".die-pad").get_by_role("button", name=str(die), exact=True).tap()


def fight_to_the_end(page):
    """Every die is a 10. Whoever's turn it is attacks if they can, and then ends it."""
    in_turn = [
        page.locator(".die-pad").get_by_role("button", name="10", exact=True),
        page.locator("#ask .options button"),
        page.get_by_role("button", name="End fight"),
        page.locator(".dock button:enabled", has=page.locator("[data-chance]")),
        page.locator("#app", has_text="Pick a target").locator(".targets button"),
        page.get_by_role("button", name="End turn"),
    ]
    for _ in range(MOST_TAPS):
        if page.get_by_role("heading", name="Victory").count():
            return
        next(each for each in in_turn if each.count()).first.tap()
        page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    raise AssertionError("The fight did not end.")


def test_act_one(open_app):
    records = (Preferences(real_dice=True), Table(starting_gears=2, house_bars_everywhere=True))
    page = open_app(TABLET, route="#/narrator", storage={key_of(type(r), r.id): text_for(r) for r in records})
    tap(page, "Choose from this device", "Aziz", "Paalvi", "Raul", "Xyiu", "Done")
    expect(page.locator(".glance article")).to_have_count(4)

    tap(page, "Adventure")
    expect(page.get_by_role("heading", name="The lawyer")).to_be_visible()
    tap(page, "Scene played", "Talk their way in", "Roll")
    throw(page, 2)
    expect(page.locator("dialog")).to_contain_text("She slams the door")
    tap(page, "Yours: worsen")
    expect(page.locator("dialog")).to_contain_text("the militia comes")

    tap(page, "Done", "Fight: Militia on the stairs", "Roll Initiative")
    fight_to_the_end(page)
    tap(page, "Done")
    page.get_by_role("link", name="Narrator").tap()
    expect(page.locator("[data-pools]")).to_contain_text(re.compile(r"Yours 3\s+Theirs 9"))

    tap(page, "Adventure", "Find the note", "Roll")
    throw(page, 12, 2, 2, 2)
    expect(page.locator("dialog")).to_contain_text("Aziz Jabhar: It gives a seat and a coach.")
    tap(page, "Done", "Scene played", "Campaign")
    expect(page.get_by_text("Fight: Militia on the stairs.")).to_be_visible()
    reload(page)
    tap(page, "Adventure")
    expect(page.get_by_text("Act II: Deadly Railway")).to_be_visible()

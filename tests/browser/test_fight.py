"""A fight on a phone, by tapping."""

import re

from playwright.sync_api import expect

from browser.devices import PHONE, go, reload
from browser.steps import stored, tap
from fight_steps import CRIMSON_SPIDER, CRIMSON_SPIDER_RECORDS
from fights import Table, hero

COUNT_LOCKS = """
window.locks = 0;
navigator.wakeLock.request = async () => (locks++, { release: () => locks-- });
"""


def test_the_example_of_pp123_124(open_app):
    page = open_app(PHONE, "#/fight", storage=stored(*CRIMSON_SPIDER_RECORDS))
    page.get_by_label("Or list").select_option("expert")
    for taps, shown in CRIMSON_SPIDER:
        for label in taps:
            if label.isdigit():
                page.get_by_role("dialog").get_by_role("button", name=label, exact=True).tap()
            elif label == "Show all":
                page.get_by_text(label).tap()
            elif label in ("Chana", "Lamia"):
                page.get_by_role("group", name="Target").get_by_role("button", name=label).tap()
            else:
                tap(page, label)
            if label == "Twin Blades":
                reload(page)
        expect(page.locator("main")).to_contain_text(shown)
        if shown not in ("Before the fight", "Round 2"):
            expect(page.locator("#result")).to_be_in_viewport()
    expect(page.locator("#order li").first).to_contain_text("The Assassin")


def test_end_turn_stays_on_a_small_screen_which_stays_awake(open_app):
    state = Table([hero("Adoorn " * 10)], *["brute-newbie"] * 60).start(10).state
    records = (state.saved, *state.characters.values())
    page = open_app(PHONE, "#/fight", storage=stored(*records), before=lambda page: page.add_init_script(COUNT_LOCKS))
    end_turn = page.get_by_role("button", name=re.compile("^End turn"))
    for top in (0, 10_000):
        page.evaluate("top => scrollTo(0, top)", top)
        expect(end_turn).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.wait_for_function("() => locks === 1")
    go(page, "#/dice")
    page.wait_for_function("() => locks === 0")

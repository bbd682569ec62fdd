"""A double tap acts once, on a real touch screen."""

import json
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.devices import go, reload
from browser.steps import control, records_in, settle, stored, tap
from fight_steps import SETTLED
from fights import Table, hero
from vulcania_magazine.books.ship import Ship
from vulcania_web.components.pregens import pregens
from vulcania_web.storage.preferences import Preferences

AZIZ = replace(pregens()["aziz-jabhar"], id="aziz")
LEDGER = Ship(id="s", name="Beowulf").booking(*[("freight", 500_000, "")] * 3)
# Notes each action that reaches Python.
LISTEN = """
window.actions = [];
const stringify = JSON.stringify;
JSON.stringify = (value, ...rest) =>
    (value?.site && value.action && actions.push(value.action), stringify(value, ...rest));
"""


def double_tap(page, target, gap=0.2):
    """Give the actions that two taps cause. The touches carry their own times, so a busy machine changes nothing."""
    target = control(page, target) if isinstance(target, str) else target
    target.evaluate("each => each.scrollIntoView({ block: 'center' })")
    page.wait_for_timeout(360)
    page.evaluate("actions.length = 0")
    box, screen, start = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    for when, drift in ((start, 0), (start + gap, 4)):
        time.sleep(max(0, when - time.time()))
        finger = {"x": box["x"] + box["width"] / 2 + drift, "y": box["y"] + box["height"] / 2 - drift}
        screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger], "timestamp": when})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": when + 0.001})
        settle(page)
    page.wait_for_timeout(100)
    return [each.rpartition(".")[2] for each in page.evaluate("actions")]


@pytest.fixture
def device(open_app):
    return lambda route, *records: open_app(
        route=route, storage=stored(*records), before=lambda page: page.add_init_script(LISTEN)
    )


def saved(page, key):
    return json.loads(records_in(page)[f"vulcania:{key}"])


def test_a_fights_buttons_act_once_and_its_undo_outlasts_a_reload(device):
    state = Table([hero("Ada")], "brute-newbie", "brute-newbie").start(12).state
    page = device("#/fight", state.saved, *state.characters.values(), SETTLED)
    acting = page.locator("#order [aria-current]")
    first = acting.inner_text()
    assert len(double_tap(page, "End turn", gap=0.34)) == 1
    assert acting.inner_text() != first
    reload(page)
    tap(page, "Undo")
    expect(page.locator("[data-toast]")).to_contain_text("Undone: ")
    assert acting.inner_text() == first
    tap(page, "Dismiss", "Brute 1")
    assert len(double_tap(page, "Roll")) == 1
    expect(page.locator("#result .verdict").first).to_be_visible()


def test_end_fight_leaves_the_summary(device):
    state = Table([hero("Ada")], "brute-newbie").start(12).do("set-wounds", who="a1", amount=0).state
    fight = state.saved
    page = device("#/fight", fight, *state.characters.values(), SETTLED)
    assert len(double_tap(page, "End fight")) == 1
    assert saved(page, f"fight:{fight.id}")["progress"]["phase"] == "over"


def test_rolls_traps_ledger_lines_and_links_act_once(device):
    page = device("#/characters/aziz", AZIZ, LEDGER, SETTLED)
    assert len(double_tap(page, "Athletics")) == 1
    assert double_tap(page, "Roll") == ["roll"]
    page.wait_for_timeout(360)
    page.touchscreen.tap(180, 2)
    settle(page)
    expect(page.locator("dialog .verdict").first).to_be_visible()
    assert double_tap(page, "Close") == ["close"]

    go(page, "#/narrator/hazards")
    tap(page, "Spring 16: Spiked Pit")  # no die saves Aziz from this one
    assert len(double_tap(page, "Roll")) == 1
    expect(control(page, "Apply the harm")).to_be_visible()

    go(page, "#/narrator/tools/books/s")
    assert double_tap(page, "Strike out") == ["strike"]
    expect(page.get_by_role("button", name="Strike out")).to_have_count(2)
    assert double_tap(page, "Strike out", gap=0.45) == ["strike", "strike"]

    go(page, "#/characters")
    assert double_tap(page, "Aziz") == []
    assert page.evaluate("location.hash") == "#/characters/aziz"


def test_steppers_pips_and_keypads_take_fast_taps(device):
    page = device("#/characters/aziz/growth", AZIZ, SETTLED, Preferences(real_dice=True))
    double_tap(page, "More Growth Points", gap=0.1)
    assert saved(page, "character:aziz")["growth_points"] == AZIZ.growth_points + 2
    go(page, "#/characters/aziz")
    assert len(double_tap(page, "Wound 3", gap=0.1)) == 2
    tap(page, "Athletics", "Roll")
    assert double_tap(page, "7", gap=0.1) == ["enter"]
    go(page, "#/narrator/tools")
    tap(page, "New battle")
    for side in (0, 1):
        page.get_by_label("Structure, all ships").nth(side).fill("1,000")
    tap(page, "Begin")
    assert double_tap(page, "4", gap=0.1) == ["enter", "enter"]

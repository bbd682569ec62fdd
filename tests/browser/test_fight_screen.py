"""The fight screen: how few taps a fight takes, and what is in view."""

import pytest
from playwright.sync_api import expect

from browser.devices import LAPTOP, PHONE, TABLET
from browser.steps import settle, stored, tap
from fight_steps import SETTLED, against_a_villain
from vulcania.battlefield.field import blank

# `secrets.randbelow(12)` reads one byte and keeps its upper half.
FIXED_DICE = """
const dice = [7, 4, 9, 6, 11, 3, 8, 5, 10, 2, 12, 1], fill = crypto.getRandomValues.bind(crypto);
window.thrown = 0;
crypto.getRandomValues = (bytes) => bytes.length === 1 ? bytes.fill((dice[thrown++ % 12] - 1) << 4) : fill(bytes);
"""
MOST_TAPS = 150


def opened(open_app, size, field=None, **options):
    state = against_a_villain(field)
    storage = stored(state.saved, SETTLED, *state.characters.values())
    page = open_app(
        size, "#/fight", storage=storage, before=lambda page: page.add_init_script(FIXED_DICE), reduced_motion="reduce",
        **options,
    )  # fmt: skip
    page.evaluate("thrown = 0")
    tap(page, "Roll Initiative")
    return page


def next_tap(page):
    """A choice if one is asked, Play the Adds the first time that it is offered, and otherwise the lit button."""
    in_turn = (
        page.locator("#ask .options button:visible, #ask .primary"),
        page.locator("#turn [aria-pressed=false]", has_text="Play the Adds"),
        page.locator(".dock .primary:enabled"),
        page.locator("#turn button", has_text="Play this turn"),
        page.locator(".dock button", has_text="End turn"),
    )
    return next(each for each in in_turn if each.count()).first


@pytest.mark.parametrize(("field", "most"), [(None, 2), (blank(16, 14), 2.5)], ids=["no map", "on a map"])
def test_taps_a_turn_against_a_villain_and_three_scum(open_app, field, most, record_property, capsys):
    """A map takes more, as the free moves that Opportunities give there have to be made or declined."""
    page = opened(open_app, TABLET, field)
    turns, taps = set(), 1
    while not page.locator(".dock .primary", has_text="End fight").count() and taps < MOST_TAPS:
        turns.add((page.locator("h1").inner_text(), page.locator("#order [aria-current]").get_attribute("id")))
        next_tap(page).tap()
        settle(page)
        taps += 1
        assert not page.locator(".toast.refused").count()
    report = f"{taps} taps in {len(turns)} turns, to {page.locator('h1').inner_text()}"
    record_property("taps", report)
    with capsys.disabled():
        print(f"\n{'On a' if field else 'With no'} map: {report}")
    assert len(turns) >= 14 and taps < MOST_TAPS
    assert taps <= most * len(turns)


@pytest.mark.parametrize("size", [TABLET, LAPTOP], ids=["upright", "on its side"])
def test_the_map_takes_most_of_a_tablet(open_app, size):
    page = opened(open_app, size, blank(16, 14))
    frame = page.locator(".map-frame")
    expect(frame).to_be_in_viewport(ratio=0.99)
    box = frame.bounding_box()
    assert box["width"] * box["height"] >= 0.55 * size["width"] * size["height"]
    expect(page.locator("#turn h2")).to_contain_text("The Assassin")
    expect(page.locator("#abilities li").first).to_be_in_viewport()


@pytest.mark.parametrize("field", [None, blank(8, 8)], ids=["no map", "on a map"])
def test_a_phone_shows_weapon_target_and_result_with_no_scrolling(open_app, field):
    page = opened(open_app, PHONE, field)
    for _ in range(20):
        if page.locator("#result .verdict").count() == 1 and page.locator(".targets").count():
            break
        next_tap(page).tap()
        settle(page)
    page.evaluate("scrollTo(0, 0)")
    dock = page.locator(".fight-dock").bounding_box()["y"]
    for part in ("#result", ".arms", ".targets"):
        box = page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= dock, part

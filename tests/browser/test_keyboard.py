"""Playing by keyboard alone, what is announced, the on-screen keyboard, toasts and motion."""

import re

import pytest
from playwright.sync_api import expect

from browser.building import expect_wanderer
from browser.devices import LANDSCAPE, PHONE
from browser.steps import settle, stored, tap
from building import SKILL_POINTS, UP_TO_NAME, UP_TO_SKILLS
from fights import hero
from vulcania.engine.state.table_settings import Table

FOCUS = """() => {
    const focused = document.activeElement, style = getComputedStyle(focused), box = focused.getBoundingClientRect();
    return {
        tag: focused.localName,
        name: (focused.ariaLabel ?? focused.labels?.[0]?.innerText ?? focused.innerText).trim(),
        ringed: style.outlineStyle !== "none",
        inView: box.bottom > 0 && box.top < innerHeight,
    };
}"""
IOS_KEYBOARD = """height => {
    Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
    visualViewport.dispatchEvent(new Event("resize"));
}"""
FIELD_SHOWS = """() => {
    const { left, top, bottom } = document.activeElement.getBoundingClientRect();
    const hit = (y) => document.elementFromPoint(left + 12, y) === document.activeElement;
    return bottom <= visualViewport.height + 1 && hit(top + 3) && hit(bottom - 3);
}"""
COUNT_TUMBLES = """
window.tumbles = [];
Element.prototype.animate = (frames, { duration }) => tumbles.push(duration);
"""


def tab_to(page, label):
    """Press Tab until the control has the focus. Each stop on the way shows a ring."""
    for _ in range(150):
        focus = page.evaluate(FOCUS)
        if focus["tag"] not in ("body", "main", "dialog"):
            assert focus["ringed"], focus
            if focus["name"].startswith(label):
                assert focus["inView"], focus
                return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {label!r}")


def press(page, *labels):
    for label in labels:
        tab_to(page, label)
        page.keyboard.press("Enter")
        settle(page)
        assert page.evaluate(FOCUS)["tag"] != "body", f"The focus was dropped after {label!r}"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_building_rolling_and_fighting(open_app):
    page = open_app(PHONE, has_touch=False, storage=stored(Table(starting_gears=2)))
    press(page, *UP_TO_SKILLS, *SKILL_POINTS[:1])
    expect(button(page, "More Athletics")).to_be_focused()
    press(page, *SKILL_POINTS[1:], *UP_TO_NAME)
    tab_to(page, "Name")
    page.keyboard.type("Adoorn")
    press(page, "Next", "Start playing")
    expect_wanderer(page)

    press(page, "Athletics", "Real die", "Roll", "9")
    expect(button(page, "Roll")).to_be_focused()
    expect(page.locator("#dialog-announcer")).to_contain_text("Athletics: 16")
    page.keyboard.press("Escape")
    expect(button(page, "Athletics 7")).to_be_focused()

    press(page, "Menu", "Fight", "Brute", "Start fight", "Roll Initiative", "12")
    expect(page.locator("#announcer")).to_contain_text("Initiative")
    press(page, "Roll", "11", "Something else", "Play with house values")
    expect(page.locator("#announcer")).to_contain_text(re.compile("Brute.* takes"))


def test_the_focus_outlives_its_control(open_app):
    page = open_app(PHONE, "#/characters/adoorn", has_touch=False, storage=stored(hero(), Table(starting_gears=1)))
    press(page, "Spend a Gear of Fate")
    expect(page.locator(".vitals :focus")).to_be_enabled()
    press(page, "Undo")
    expect(page.locator("main :focus")).to_be_enabled()


def test_a_toast_leaves_the_header_and_the_dock_free(open_app):
    page = open_app(PHONE, "#/characters")
    tap(page, *UP_TO_SKILLS, "More Senses")
    toast = page.locator("[data-toast]").bounding_box()
    header, dock = page.locator(".page-header").bounding_box(), page.locator(".dock").bounding_box()
    assert header["y"] + header["height"] <= toast["y"] <= dock["y"] - toast["height"]


@pytest.mark.parametrize(("size", "left"), [(PHONE, 400), (LANDSCAPE, 150)], ids=["upright", "sideways"])
def test_the_on_screen_keyboard_leaves_each_field_in_view(open_app, size, left):
    """Android shrinks the page. iOS shrinks only the visual viewport, which is imitated here."""
    page = open_app(size, "#/characters/adoorn/story", storage=stored(hero()))

    def on_android(height):
        page.set_viewport_size(size | {"height": height})

    def on_ios(height):
        page.evaluate(IOS_KEYBOARD, height)

    for leave in (on_android, on_ios):
        for labels in (("Story",), ("Gear", "Money")):
            tap(page, *labels)
            fields = page.locator("dialog, main:not(:has(+ * dialog))").locator(".field :is(input, textarea)").all()
            assert fields
            for field in fields:
                field.focus()
                leave(left)
                page.wait_for_selector("html[data-keyboard]")
                assert page.evaluate(FIELD_SHOWS), (leave.__name__, field.get_attribute("name"))
                leave(size["height"])
                page.wait_for_selector("html:not([data-keyboard])")
        tap(page, "Close")


def test_the_die_tumbles_briefly_unless_motion_is_reduced(open_app):
    page = open_app(PHONE, "#/dice", before=lambda page: page.add_init_script(COUNT_TUMBLES))
    tap(page, "Roll")
    page.wait_for_function("() => tumbles.length === 1 && tumbles[0] < 500")
    page.emulate_media(reduced_motion="reduce")
    tap(page, "Roll")
    expect(page.locator(".log li")).to_have_count(2)
    assert page.evaluate("tumbles.length") == 1

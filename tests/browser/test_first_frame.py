"""What a tap leaves for the next frame is out of sight, and never out of reach."""

import pytest
from playwright.sync_api import expect

from browser.devices import PHONE, TABLET, go
from vulcania_tools.bench.devices import stored
from vulcania_web.components.pregens import pregens

LOTO = pregens()["loto-lucignani"]
SHEET = f"#/characters/{LOTO.id}"
LONG_PAGES = ("#/fight/new", "#/narrator/hazards", "#/narrator/encounters", f"{SHEET}/growth", f"{SHEET}/learn")
LONG_PAGES += (f"{SHEET}/build/past",)

BOTH_FRAMES = """async (route) => {
    const look = () => {
        const all = [...document.querySelectorAll("main :is(h1, h2, h3, p, li, a, button, input, select, option)")];
        const boxes = all.filter((each) => each.checkVisibility()).map((each) => each.getBoundingClientRect());
        const inSight = boxes.filter(({ top, height }) => height && top < innerHeight);
        return { count: all.length, inSight: inSight.map((box) => [box.left, box.top, box.width].map(Math.round)) };
    };
    location.hash = route;
    const first = look();
    while ("unfinished" in document.documentElement.dataset) await new Promise(requestAnimationFrame);
    return [first, look()];
}"""


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_the_first_frame_of_a_long_page_shows_all_that_is_in_sight(open_app, viewport):
    page, left_for_later = open_app(viewport, "#/dice", storage=stored(LOTO)), 0
    for route in LONG_PAGES:
        first, whole = page.evaluate(BOTH_FRAMES, route)
        assert first["inSight"] == whole["inSight"], route
        left_for_later += whole["count"] - first["count"]
    assert left_for_later > 100


def test_a_touch_finishes_the_page_before_it_is_acted_on(open_app):
    page = open_app(PHONE, "#/dice", storage=stored(LOTO))
    counts = page.evaluate(
        """(route) => {
            location.hash = route;
            const before = document.querySelectorAll("details button").length;
            document.body.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
            return [before, document.querySelectorAll("details button").length];
        }""",
        f"{SHEET}/learn",
    )
    assert counts[0] == 0 < counts[1]


def test_back_returns_to_where_a_long_page_was_left(open_app):
    page = open_app(PHONE, "#/narrator/hazards")
    page.evaluate("scrollTo(0, 2500)")
    go(page, "#/dice")
    assert page.evaluate("scrollY") == 0
    page.go_back()
    expect(page.get_by_role("heading", name="Hazards")).to_be_attached()
    page.wait_for_function("() => scrollY === 2500")


DIALOG_FRAMES = """async (selector) => {
    const look = () => {
        const dialog = document.querySelector("dialog");
        const box = dialog?.checkVisibility() ? dialog.getBoundingClientRect() : null;
        return {
            box: box && [box.left, box.top, box.width, box.height].map(Math.round),
            modal: !!document.querySelector(":modal"),
            focus: document.activeElement.closest("dialog") ? "dialog" : document.activeElement.dataset.action,
        };
    };
    const control = document.querySelector(selector);
    control.focus();
    control.click();
    const first = look();
    while ("unfinished" in document.documentElement.dataset) await new Promise(requestAnimationFrame);
    return [first, look()];
}"""


@pytest.mark.parametrize("viewport", [PHONE, TABLET], ids=["phone", "tablet"])
def test_a_dialog_shows_in_its_place_at_once_and_takes_and_returns_the_focus(open_app, viewport):
    page = open_app(viewport, SHEET, storage=stored(LOTO))
    opener = page.locator("main [data-action*='explain']").first.get_attribute("data-action")
    first, whole = page.evaluate(DIALOG_FRAMES, f"main [data-action='{opener}']")
    assert first["box"] and not first["modal"]
    assert whole == {"box": first["box"], "modal": True, "focus": "dialog"}
    first, whole = page.evaluate(DIALOG_FRAMES, "dialog [data-action='framework.shell.close']")
    assert first["box"] is None
    assert whole == {"box": None, "modal": False, "focus": opener}

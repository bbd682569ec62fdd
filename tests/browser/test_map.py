"""The fight's map by finger and by key, with a second window following."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.devices import TABLET, reload, wait_ready
from browser.map_steps import floor_width, point, swipe, tap_square, token
from browser.steps import stored, tap
from map_fights import fight_on, records_of


def opened(open_app, text, **options):
    fight = fight_on(text)
    page = open_app(TABLET, "#/fight", storage=stored(*records_of(fight)), **options)
    page.wait_for_selector(".map-sheet[style]")
    return page


def test_by_touch(open_app):
    page = opened(open_app, ". . ..A . . . . . ........w.x")
    tap(page, "Fight menu")
    with page.context.expect_page() as popup:
        page.get_by_role("link", name="Table view").tap()
    tv = popup.value
    wait_ready(tv)
    expect(tv.locator(".nav")).to_be_hidden()
    page.bring_to_front()
    tap(page, "Close")

    swipe(page, ((2, 2), (4, 3)))
    tap_square(page, (5, 3))
    expect(token(tv, "Hero A")).to_have_attribute("data-square", "5,3")
    tap_square(page, (10, 8))
    expect(page.locator(".map-bar")).to_contain_text("Brute 2: 5 cubitus")

    whole, between_fingers = floor_width(page), point(page, (9.5, 5))
    swipe(page, ((8, 5), (6.5, 5)), ((11, 5), (12.5, 5)))
    zoomed = floor_width(page)
    assert zoomed == pytest.approx(2 * whole, rel=0.02)
    assert point(page, (9.5, 5)) == pytest.approx(between_fingers, abs=5)
    tap(page, "Edit the map")
    assert floor_width(page) == zoomed
    tap(page, "Wall")
    swipe(page, ((8, 5), (11, 5)))
    expect(tv.locator(".ground.wall")).to_have_attribute("d", "M8 5H12V6H8V5Z")

    picture = io.BytesIO()
    Image.new("RGB", (3200, 1600), "teal").save(picture, "png")
    tap(page, "Size and picture")
    page.set_input_files("input[type=file]", {"name": "map.png", "mimeType": "image/png", "buffer": picture.getvalue()})
    expect(tv.locator("#map image[href]")).to_be_attached()
    reload(page)
    kept = page.locator("#map image[href]").get_attribute("href")
    assert Image.open(io.BytesIO(base64.b64decode(kept.partition(",")[2]))).size == (1600, 800)


def test_by_keyboard(open_app):
    page = opened(open_app, "A..2w", has_touch=False)
    said = page.locator("#announcer p").last

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    page.locator("#order button").last.focus()
    press("Tab")
    expect(said).to_contain_text("Hero A")
    press("ArrowRight", "ArrowRight", "ArrowRight")
    expect(said).to_have_text("D1. Cover +2. in reach")
    press("ArrowDown", "Enter")
    expect(token(page, "Hero A")).to_have_attribute("data-square", "3,1")

    page.get_by_role("button", name="Edit the map").press("Enter")
    page.locator(".map-frame").focus()
    press("m", "ArrowDown", "m")
    expect(said).to_have_text("Hero A is at D3.")
    page.get_by_role("button", name="Higher ground").press("Enter")
    page.locator(".map-frame").focus()
    press("Shift+ArrowRight")
    expect(page.locator(".ground.high")).to_have_attribute("d", "M3 2H5V3H3V2Z")

    whole = floor_width(page)
    press("+")
    assert floor_width(page) > 1.3 * whole
    page.locator(".map-frame").hover()
    page.mouse.wheel(0, -120)
    page.wait_for_function(
        "width => document.querySelector('.floor').getBoundingClientRect().width > width", arg=1.6 * whole
    )

"""The fight's map by finger and by key, with a second window following."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.devices import TABLET, reload, wait_ready
from browser.map_steps import floor_width, point, swipe, tap_square, token
from browser.steps import stored, tap
from map_fights import fight_on, furnished, records_of
from vulcania.battlefield.fixtures import Door, Fog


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
    assert Image.open(io.BytesIO(base64.b64decode(kept.partition(",")[2]))).size == (3200, 1600)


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

    press("n", "m", "ArrowDown", "m")
    expect(said).to_have_text("Choose Place tokens first.")
    page.get_by_role("button", name="Place tokens").press("Enter")
    page.locator(".map-frame").focus()
    press("m", "ArrowDown")
    page.get_by_role("button", name="Room").press("Enter")
    page.locator(".map-frame").focus()
    press("ArrowDown", "Enter", "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    expect(page.locator(".thin-walls")).to_have_attribute("d", "M3 3L6 3L6 5L3 5L3 3")
    expect(token(page, "Hero A")).to_have_attribute("data-square", "3,2")
    press("ArrowLeft")
    expect(said).to_have_text("E5. Wall to the south")

    whole = floor_width(page)
    press("+")
    assert floor_width(page) > 1.3 * whole
    page.locator(".map-frame").hover()
    page.mouse.wheel(0, -120)
    page.wait_for_function(
        "width => document.querySelector('.floor').getBoundingClientRect().width > width", arg=1.6 * whole
    )


def picture_on(page):
    address = page.locator("#map image[href]").get_attribute("href")
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))


def test_the_table_view_holds_only_the_seen_part_of_an_svg(open_app):
    walls, doors = ("4,0 4,1", "4,2 4,3 0,3"), (Door(line="4,1 4,2"),)
    fight = furnished(fight_on("A .......w"), walls=walls, doors=doors, fog=Fog())
    page = open_app(TABLET, "#/fight", storage=stored(*records_of(fight)))
    svg = (
        b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><rect width="40" height="20" fill="#fff"/></svg>'
    )
    tap(page, "Edit the map", "Size and picture")
    page.set_input_files("input[type=file]", {"name": "hall.svg", "mimeType": "image/svg+xml", "buffer": svg})
    assert picture_on(page).size == (4800, 2400)
    drawn = page.locator("#map image").bounding_box()
    assert drawn["width"] == pytest.approx(2 * drawn["height"], rel=0.01)
    tap(page, "Close", "Done")
    tv = page.context.new_page()
    tv.goto(f"{page.url.partition('#')[0]}#/fight/{fight.saved.id}/table")
    wait_ready(tv)

    def lit():
        """The box around all that is not black, in squares."""
        picture = picture_on(tv).convert("L")
        return [round(at * 20 / picture.width) for at in picture.point(lambda level: level > 60).getbbox()]

    assert lit() == [0, 0, 4, 3]
    expect(tv.locator("body")).not_to_contain_text("Brute")
    before = tv.locator("#map image").get_attribute("href")
    page.bring_to_front()
    tap_square(page, (3.5, 1))
    expect(token(tv, "Brute")).to_be_attached()
    expect(tv.locator("#map image")).not_to_have_attribute("href", before)
    assert lit()[2] == 20

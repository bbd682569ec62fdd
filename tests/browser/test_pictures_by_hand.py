"""Lining a map's picture up, and cropping a portrait, with a finger."""

import base64
import io

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from browser.devices import PHONE, TABLET
from browser.map_steps import swipe, token
from browser.steps import stored, tap
from map_fights import fight_on, records_of

RED, BLUE = (200, 30, 30), (30, 30, 200)


def as_file(picture):
    data = io.BytesIO()
    picture.save(data, "PNG")
    return {"name": "picture.png", "mimeType": "image/png", "buffer": data.getvalue()}


def ruled(columns, rows, margin, side=50):
    picture = Image.new("RGB", (columns * side + 2 * margin, rows * side + 2 * margin), "white")
    for x in range(columns):
        for y in range(rows):
            left, top = margin + x * side, margin + y * side
            ImageDraw.Draw(picture).rectangle((left, top, left + side, top + side), outline="black")
    return picture


@pytest.mark.parametrize(("screen", "columns", "rows", "margin"), [(PHONE, 12, 8, 20), (TABLET, 30, 10, 0)])
def test_a_pictures_grid_is_lined_up_by_dragging_two_corners(open_app, screen, columns, rows, margin):
    page, picture = open_app(screen, "#/narrator/maps"), ruled(columns, rows, margin)
    tap(page, "Draw", "Size and picture")
    page.set_input_files("input[type=file]", as_file(picture))
    tap(page, "Line up its grid")
    expect(page.locator("#map .corners > g")).to_have_count(2)

    def corner(column, row):
        """Where a corner of the picture's own grid now lies on the map, in the map's squares."""
        drawn, floor = (page.locator(f"#map {each}").bounding_box() for each in (".picture image", ".floor"))
        square, pixel = (
            floor["width"] / int(page.locator("#map").get_attribute("data-width")),
            drawn["width"] / picture.width,
        )
        return [
            (drawn[axis] - floor[axis] + (margin + 50 * n) * pixel) / square for axis, n in (("x", column), ("y", row))
        ]

    for ring, goal in (((0, 0), (1, 1)), ((columns, rows), (columns - 1, rows - 1))):
        before = page.locator("#map .corners").inner_html()
        swipe(page, [[at - 0.5 for at in corner(*each)] for each in (ring, goal)])
        page.wait_for_function("before => document.querySelector('#map .corners').innerHTML !== before", arg=before)
    page.get_by_label("Columns between the rings").fill(str(columns - 2))
    tap(page, "Line it up")
    expect(page.get_by_role("application", name=f"Map, {columns} by {rows} squares")).to_be_visible()
    for each in ((0, 0), (columns, 0), (5, 3), (columns, rows)):
        assert corner(*each) == pytest.approx(each, abs=0.05)


def test_a_portrait_is_cropped_and_shows_on_its_token(open_app):
    """The picture is red, but for a blue face in its top right corner."""
    picture = Image.new("RGB", (900, 600), RED)
    picture.paste(BLUE, (600, 0, 900, 300))
    page = open_app(PHONE, "#/characters/A/story", storage=stored(*records_of(fight_on("A..w"))))
    page.get_by_label("Add a portrait").set_input_files(as_file(picture))
    medallion = page.locator(".portrait-picker .medallion[style]")
    first = medallion.get_attribute("style")
    page.get_by_label("Zoom").fill("2")
    frame = page.locator(".cropper canvas").bounding_box()
    for _ in range(2):
        page.mouse.move(frame["x"] + frame["width"] - 5, frame["y"] + 5)
        page.mouse.down()
        page.mouse.move(frame["x"] + 5, frame["y"] + frame["height"] - 5, steps=3)
        page.mouse.up()
    tap(page, "Keep this crop")
    expect(medallion).not_to_have_attribute("style", first)
    expect(page.locator(".cropper")).to_be_hidden()
    page.evaluate("location.hash = '#/fight'")
    address = token(page, "Hero A").locator("image[href]").get_attribute("href")
    shown = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
    for spot in ((8, 8), (128, 128), (8, 247), (247, 247)):
        assert shown.getpixel(spot) == pytest.approx(BLUE, abs=12)

"""The README's pictures, taken by playing the built app: phone.png and tablet.png."""

import io
import re
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, sync_playwright

from vulcania_tools.project import say
from vulcania_tools.server import serving
from vulcania_tools.workspace.browsers import launch_chromium
from vulcania_tools.workspace.fingers import meant_taps

SCALE = 1.5
GAP = 36
PLAIN_SUCCESSES = range(8, 11)


def tap(page: Page, *labels: str) -> None:
    """Tap, in turn, the first button or link whose name starts with each label."""
    for label in labels:
        name = re.compile(rf"^\s*{re.escape(label)}")
        screen = page.locator("dialog, body:not(:has(dialog))")
        screen.get_by_role("button", name=name).or_(screen.get_by_role("link", name=name)).first.tap()
        page.wait_for_timeout(100)


def picture(page: Page, *, dark: bool) -> Image.Image:
    """The screen with rounded corners and a rim, once any toast has gone."""
    page.emulate_media(color_scheme="dark" if dark else "light")
    page.locator("[data-toast]").wait_for(state="hidden")
    page.evaluate("scrollTo(0, 0)")
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGBA")
    outline = (0, 0, screen.width - 1, screen.height - 1)
    ImageDraw.Draw(screen).rounded_rectangle(outline, 24, outline="#8a6e3c", width=3)
    corners = Image.new("L", screen.size)
    ImageDraw.Draw(corners).rounded_rectangle(outline, 24, fill=255)
    screen.putalpha(corners)
    return screen


def side_by_side(screens: list[Image.Image]) -> Image.Image:
    width, height = screens[0].size
    row = Image.new("RGBA", ((width + GAP) * len(screens) - GAP, height))
    for place, screen in enumerate(screens):
        row.paste(screen, (place * (width + GAP), 0))
    return row


def take_screenshots(site: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with serving(site) as server, sync_playwright() as playwright, meant_taps(), launch_chromium(playwright) as browser:
        page = browser.new_page(
            viewport={"width": 360, "height": 740}, device_scale_factor=SCALE, has_touch=True, reduced_motion="reduce"
        )
        page.goto(f"{server.url}?start=warm")
        tap(page, "Play Aziz", "Back", "Play Loto", "Back", "Play Paalvi")
        tap(page, "Back", "Play Rafo")
        phones = [picture(page, dark=False)]
        tap(page, "Athletics", "8 Easy", "Roll")
        while int(page.locator("[data-die]").first.get_attribute("data-die") or 0) not in PLAIN_SUCCESSES:
            tap(page, "Roll")
        phones.append(picture(page, dark=True))
        tap(page, "Close", "Menu", "Fight", "Brute", "Brute", "Brute", "Start fight")
        tap(page, "Play with house values", "Roll Initiative")
        while page.locator("#ask").count():
            page.locator("#ask button").first.tap()
        page.locator(".targets button").first.tap()
        phones.append(picture(page, dark=False))
        side_by_side(phones).save(folder / "phone.png", optimize=True)

        page.set_viewport_size({"width": 1180, "height": 820})
        tap(page, "Fight menu", "Add a map")
        page.get_by_role("dialog").get_by_role("button", name="tavern").tap()
        picture(page, dark=True).save(folder / "tablet.png", optimize=True)
    say(f"The screenshots are in {folder}")

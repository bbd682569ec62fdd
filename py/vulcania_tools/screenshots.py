"""The README's pictures, taken by playing the built app: table.png, phone.png and tablet.png."""

import io
import re
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Page, Playwright, sync_playwright

from vulcania_tools.bench.lan import NEEDS, Lan, can_make_lan, local_network
from vulcania_tools.bench.seating import pair, start_hosting
from vulcania_tools.project import say
from vulcania_tools.server import serving
from vulcania_tools.workspace.browsers import launch_chromium
from vulcania_tools.workspace.fingers import meant_taps

SCALE = 1.5
GAP = 36
PHONE = (360, 740)
PLAYERS = ("Raul", "Aziz", "Paalvi")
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
    row, left = Image.new("RGBA", (sum(each.width + GAP for each in screens) - GAP, screens[0].height)), 0
    for screen in screens:
        row.paste(screen, (left, 0))
        left += screen.width + GAP
    return row


def device(lan: Lan, playwright: Playwright, width: int, height: int) -> Page:
    station = lan.station()
    page = lan.chromium(playwright, station).new_page(
        viewport={"width": width, "height": height}, has_touch=True, reduced_motion="reduce"
    )
    page.goto(f"{station.url}?start=warm")
    return page


def live_table(lan: Lan, playwright: Playwright) -> Image.Image:
    """The Narrator's tablet in a fight, between the phone whose turn it is and one that waits."""
    host = device(lan, playwright, 1120, PHONE[1])
    tap(host, "Table")
    start_hosting(host)
    phones = [device(lan, playwright, *PHONE) for _ in PLAYERS]
    for phone, name in zip(phones, PLAYERS, strict=True):
        tap(phone, f"Play {name}", "Table")
        pair(host, phone)
    tap(host, "Done", "Fight", "Brute", "Brute", "Rifleman", "Start fight", "Play with house values", "Add a map")
    host.get_by_role("dialog").get_by_role("button", name="warehouse").tap()
    tap(host, "Roll Initiative")
    for phone in phones:
        tap(phone, "Roll it")
    while not (acting := [each for each in phones if each.locator(".arms").count()]):
        tap(host, "End turn")
        host.wait_for_timeout(1000)
    waiting = next(each for each in phones if each not in acting)
    tap(waiting, "My sheet")
    return side_by_side([picture(acting[0], dark=False), picture(host, dark=True), picture(waiting, dark=False)])


def take_screenshots(site: Path, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    with serving(site) as server, sync_playwright() as playwright, meant_taps(), launch_chromium(playwright) as browser:
        page = browser.new_page(
            viewport={"width": PHONE[0], "height": PHONE[1]},
            device_scale_factor=SCALE,
            has_touch=True,
            reduced_motion="reduce",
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
        page.close()

        if can_make_lan():
            with local_network(site) as lan:
                live_table(lan, playwright).save(folder / "table.png", optimize=True)
        else:
            say(f"The live table's picture stays as it is. {NEEDS}")
    say(f"The screenshots are in {folder}")

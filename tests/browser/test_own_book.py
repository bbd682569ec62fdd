"""The user's own PDF, on made-up books: the real one was not at hand."""

import io
import json

from playwright.sync_api import expect
from pypdf import PdfWriter

from browser.devices import TABLET, go, reload, wait_offline
from browser.steps import records_in, stored, tap
from characters import ADOORN
from fight_steps import SETTLED
from vulcania_tools.bench.made_up_book import FILLER, Leaf, PrintedBar, made_up_book

PALE = ((250, 248, 240), (190, 225, 170), (250, 235, 130), (240, 140, 125))
DEEP = ((232, 220, 190), (40, 110, 60), (225, 185, 40), (150, 25, 25))
CREAM = (238, 226, 196)
WHITE_TO_RED = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 4)
LATE_GREEN = (1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 3)
DODGED = (3, 2, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1)
HARD_TO_DODGE = (4, 3, 3, 2, 2, 1, 1, 1, 1, 1, 1, 1)
LEAVES = {
    115: Leaf([FILLER] * 30 + ["Cover", "Hide behind a zeppelin."]),
    133: Leaf(
        [
            PrintedBar(["Machete [Athletics]", "Nun fighters scorn it.", "Size: small"], WHITE_TO_RED),
            PrintedBar(["Nun [Brawl]"], LATE_GREEN, PALE, "picture"),
            PrintedBar(["Nuug Baalta [Athletics]"], (1, 1, 1, 0, 0, 2, 2, 3, 3, 4, 4, 4)),
        ],
        [
            PrintedBar([], WHITE_TO_RED),
            PrintedBar(["Nuug Kirvii [Athletics]"], LATE_GREEN, DEEP, cell=13),
            PrintedBar(["War Axe [Strength]", FILLER], WHITE_TO_RED, DEEP, "picture"),
        ],
        CREAM,
    ),
    298: Leaf(
        ["Rank: Newbie", PrintedBar(["Pistol: 8 (range: 12 cubitus)"], DODGED)],
        ["Rank: Expert", PrintedBar(["Pistol: 10"], HARD_TO_DODGE, PALE, backwards=True)],
    ),
}


def choose(page, content, name="Vulcania.pdf"):
    page.set_input_files("input[type=file]", {"name": name, "mimeType": "application/pdf", "buffer": content})


def bars_on(page):
    pack = json.loads(records_in(page)["vulcania:pack:damage-bars"])
    return {bar["id"]: tuple(bar["damage"]) for bar in pack["entries"]["bars"]}


def pinch_open(page):
    box, touch = page.locator(".book-scroll").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 120), ("touchEnd", 0)):
        points = [{"x": x + side * apart, "y": y} for side in (-1, 1)] if apart else []
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_book_is_added_and_offline_gives_its_pages_and_the_bars_of_a_fight(open_app, own_server):
    asked = []
    page = open_app(TABLET, "#/book", storage=stored(ADOORN, SETTLED), offline=True, url=own_server.url)
    page.on("request", lambda request: asked.append(request.url))
    wait_offline(page)
    cached = "async () => (await Promise.all((await caches.keys()).map(async n => (await caches.open(n)).keys()))).flat().map(r => r.url)"  # noqa: E501
    assert not [url for url in (*asked, *page.evaluate(cached)) if "pdfjs" in url]
    choose(page, made_up_book(LEAVES))
    expect(page.locator(".book-sheet")).to_have_attribute("data-shown", "132", timeout=30_000)
    expect(page.locator("main")).to_contain_text("440 pages")
    wait_offline(page)
    own_server.stop()

    reload(page)
    go(page, "#/compendium/rules/cover")
    page.get_by_role("link", name="p. 115").first.tap()
    expect(page.locator(".book-text .marked")).to_have_text("Cover")
    expect(page.locator(".book-text .marked")).to_be_in_viewport()
    width = page.locator(".book-sheet").bounding_box()["width"]
    pinch_open(page)
    assert page.locator(".book-sheet").bounding_box()["width"] > 1.8 * width
    tap(page, "Next page")
    expect(page.locator(".book-text")).to_contain_text("116")
    tap(page, "Close", "Search everything")
    page.get_by_role("searchbox").fill("behind a zeppelin")
    expect(page.get_by_role("button", name="Page 115")).to_be_visible(timeout=60_000)
    tap(page, "Close")

    go(page, "#/settings/bars/133")
    expect(page.locator(".proposal img")).to_have_count(6)
    expect(page.get_by_role("article", name="Nuug Baalta")).to_contain_text("in doubt")
    expect(page.get_by_text("could not be told")).to_have_count(1)
    tap(page, "Accept 4 bars")
    go(page, "#/settings/bars/298")
    expect(page.locator(".proposal img")).to_have_count(2)
    tap(page, "Accept 2 bars")
    assert bars_on(page) == {
        "machete": WHITE_TO_RED,
        "nun": LATE_GREEN,
        "nuug-kirvii": LATE_GREEN,
        "war-axe": WHITE_TO_RED,
        "brute-newbie/pistol": DODGED,
        "brute-expert/pistol": HARD_TO_DODGE,
    }

    go(page, "#/settings")
    tap(page, "I roll real dice")
    go(page, "#/fight")
    tap(page, "Brute", "Start fight", "Roll Initiative", 10, "Machete")
    page.locator(".dock .primary").first.tap()
    tap(page, 10)
    expect(page.locator("#result")).to_contain_text("(4 Machete")


def test_bad_files_leave_the_earlier_book_and_a_scan_is_entered_by_hand(open_app):
    page = open_app(route="#/book")
    scan = made_up_book(LEAVES, scan=True)
    choose(page, scan, "scan.pdf")
    expect(page.locator("main")).to_contain_text("a scan, with no text", timeout=30_000)
    locked, writer = io.BytesIO(), PdfWriter(clone_from=io.BytesIO(made_up_book({}, pages=1)))
    writer.encrypt("sesame")
    writer.write(locked)
    for content, said in (
        (b"Dear diary", "not a PDF"),
        (scan[:600], "damaged"),
        (locked.getvalue(), "needs a password"),
    ):
        choose(page, content)
        expect(page.locator("[data-toast]")).to_contain_text(said)
    page.evaluate("Object.defineProperty(File.prototype, 'size', { get: () => 500_000_001, configurable: true })")
    choose(page, scan)
    expect(page.locator("[data-toast]")).to_contain_text("over 500 MB")
    page.evaluate("delete File.prototype.size")
    choose(page, made_up_book({}, pages=9))
    expect(page.locator("dialog")).to_contain_text("Is this the Vulcania rulebook?")
    page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') } }")
    tap(page, "Use it anyway")
    expect(page.locator("[data-toast]")).to_contain_text("no room")
    expect(page.locator("main")).to_contain_text("scan.pdf")

    tap(page, "Enter the damage bars")
    expect(page.locator(".book-sheet canvas")).to_be_visible()
    expect(page.locator(".bar-pad")).to_be_visible()
    expect(page.get_by_text("Read this page’s bars")).to_have_count(0)
    go(page, "#/book")
    tap(page, "Remove")
    assert "vulcania:book:book" not in records_in(page)

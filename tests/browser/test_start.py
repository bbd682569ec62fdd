"""The two starts, and what a player sees when neither can run."""

import io
import json
import lzma
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.devices import reload, wait_offline, wait_ready
from browser.unpacked import stored_xz


def roll(page):
    page.get_by_role("button", name="Roll", exact=True).tap()
    return int(page.locator("[data-die]").first.get_attribute("data-die"))


def test_a_first_visit_is_plain_and_the_next_is_warm_with_the_server_off(open_app, own_server):
    page = open_app(route="#/dice", start=None, offline=True, url=own_server.url)
    assert wait_ready(page) == "plain"
    die = roll(page)
    wait_offline(page)
    own_server.stop()

    assert reload(page) == "warm"
    expect(page.get_by_role("listitem").first).to_contain_text(f"Rolled {die}")
    wait_offline(page)

    page.goto(f"{own_server.url}index.html?start=plain#/dice")
    assert wait_ready(page) == "plain"
    assert 1 <= roll(page) <= 12


def test_two_warm_starts_roll_different_dice(open_app):
    first, second = (open_app(route="#/dice") for _ in range(2))
    assert wait_ready(first) == wait_ready(second) == "warm"
    assert [roll(first) for _ in range(8)] != [roll(second) for _ in range(8)]  # alike once in 430 million


def test_the_loading_screen_shows_progress_until_taps_work(open_app):
    held = []

    def hold(route):
        held.append(route)

    page = open_app(start="plain", ready=False, before=lambda page: page.route("**/python_stdlib.*", hold))
    bar = page.get_by_role("progressbar")
    expect(bar).to_be_visible()
    expect(bar).to_have_attribute("value", re.compile(r"^0\.[1-7]"))
    held[0].continue_()
    wait_ready(page)
    expect(bar).to_have_count(0)


def cut_short(memory):
    return memory[: len(memory) // 2]


def of_another_runtime(memory):
    return memory[:16] + bytes(32) + memory[48:]


def with_a_broken_app(memory):
    return memory.replace(b"vulcania_web.browser.start", b"vulcania_web.browser.strat")


@pytest.mark.parametrize("damage", [cut_short, of_another_runtime, with_a_broken_app])
def test_a_damaged_snapshot_falls_back_to_the_plain_start(open_app, site_folder, damage):
    (snapshot,) = site_folder.glob("hashed/*/snapshot.xz")
    damaged = stored_xz(damage(lzma.decompress(snapshot.read_bytes())))
    page = open_app(
        route="#/dice", before=lambda page: page.route("**/snapshot.xz", lambda route: route.fulfill(body=damaged))
    )
    assert wait_ready(page) == "plain"
    assert 1 <= roll(page) <= 12


@pytest.mark.parametrize("lost", ["*.wasm.xz", "*.asm.js", "python_stdlib.*", "micropip-*", "vulcania-*"])
def test_a_failed_download_says_so_and_can_be_tried_again(open_app, problems, lost):
    page = open_app(start="plain", ready=False, before=lambda page: page.route(f"**/{lost}", lambda r: r.abort()))
    expect(page.get_by_text("The app could not start.")).to_be_visible(timeout=60_000)
    page.unroute_all()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").tap()
    assert wait_ready(page) == "plain"
    problems.clear()


def test_a_browser_without_webassembly_is_told(open_app, problems):
    page = open_app(ready=False, before=lambda page: page.add_init_script("delete window.WebAssembly"))
    expect(page.get_by_text("This browser cannot run the app.")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert set(problems) <= {"WebAssembly is not defined"}  # Pyodide's loader reaches for it as it is imported
    problems.clear()


def test_it_starts_on_a_host_that_calls_the_packed_interpreter_webassembly(open_app, site_folder):
    (wasm,) = site_folder.glob("hashed/*/pyodide*.wasm.xz")
    mistyped = {"path": wasm, "content_type": "application/wasm"}
    page = open_app(before=lambda page: page.route("**/*.wasm.xz", lambda route: route.fulfill(**mistyped)))
    assert wait_ready(page) == "warm"


@pytest.mark.parametrize("late", ["*.wasm.xz", "python_stdlib.*", "snapshot.xz"])
def test_a_warm_start_takes_its_files_in_any_order(open_app, late):
    held, arrived = [], []

    def hold(page):
        page.route(f"**/{late}", lambda route, _: held.append(route))
        page.on("requestfinished", lambda request: request.url.endswith(".xz") and arrived.append(request))

    page = open_app(ready=False, before=hold)
    while len(arrived) < 2 or not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    assert wait_ready(page) == "warm"


def test_it_works_from_a_plain_http_address_and_says_what_is_missing(open_app, site_folder):
    """A name that is not loopback makes the page insecure. Playwright answers for it, so nothing is sent."""
    url = "http://table.test/"

    def answer(route):
        route.fulfill(path=site_folder / (route.request.url.removeprefix(url) or "index.html"))

    page = open_app(route="#/dice", start=None, url=url, ready=False, before=lambda page: page.route("**", answer))
    expect(page.get_by_text("This address is not HTTPS.")).to_be_visible()
    assert wait_ready(page) == "plain"
    assert 1 <= roll(page) <= 12
    expect(page.locator("html")).to_have_attribute("data-offline", "unavailable")


def test_it_starts_in_a_browser_that_blocks_all_storage(open_app):
    block = """for (const name of ["localStorage", "caches", "indexedDB"]) {
        Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });
    }"""
    page = open_app(route="#/dice", start=None, before=lambda page: page.add_init_script(block))
    assert wait_ready(page) == "plain"
    assert 1 <= roll(page) <= 12


def test_the_policy_stops_inline_script_and_other_origins(phone, problems):
    blocked = phone.evaluate(
        """() => new Promise(done => {
            const seen = [];
            addEventListener("securitypolicyviolation", event => seen.push(event.effectiveDirective) > 1 && done(seen));
            document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
            fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
        })"""
    )
    assert sorted(blocked) == ["connect-src", "script-src-elem"]
    assert phone.evaluate("window.ran") is None
    problems.clear()


def test_the_manifest_makes_it_installable(phone, site_folder):
    found = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = json.loads(found["data"])
    assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
    pictures = {icon["sizes"]: icon["src"] for icon in manifest["icons"] if icon["type"] == "image/png"}
    for side in (192, 512):
        assert Image.open(io.BytesIO((site_folder / pictures[f"{side}x{side}"]).read_bytes())).size == (side, side)

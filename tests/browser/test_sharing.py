"""Getting a record from one device to another, by every way there is."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from browser.camera import film, flags_for
from browser.devices import go, wait_offline
from browser.keeping_steps import IPHONE, choose_file, downloaded, import_file
from browser.steps import records_in, stored, tap
from characters import ADOORN
from sharing_steps import SAMPLES
from sheet_steps import SHEET
from vulcania_tools.workspace.browsers import launch_chromium
from vulcania_web.storage.files import read_file, write_file

ANDROID = "Mozilla/5.0 (Linux; Android 15) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"
SHARE_SHEET = """
    navigator.canShare = () => true;
    navigator.share = async ({ files: [file] }) => (window.shared = [file.name, file.type, await file.text()]);
"""


def test_a_file_in_any_encoding_gives_the_same_sheet_and_a_bad_one_changes_nothing(open_app):
    worldly = replace(ADOORN, name="Žofie 蒸気")
    home = open_app(route=SHEET, storage=stored(worldly))
    sheet = home.get_by_role("main").inner_text()
    text = downloaded(home, "More", "Export").decode()
    page = open_app()
    tap(page, "Import")
    assert page.get_by_label("Choose a file").get_attribute("accept") is None
    for content, cause in (
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (text[:200].encode(), "is cut off"),
        (b'{"class": "rogue"}', "not from this app"),
        (b"[" * 500_000, "32 levels"),
        (bytes(20_000_001), "20 MB"),
    ):
        choose_file(page, content)
        expect(page.locator("[data-toast]")).to_contain_text(cause)
    assert records_in(page) == {}
    tap(page, "Close")
    import_file(page, text.replace("\n", "\r\n").encode("utf-16"))
    assert page.get_by_role("main").inner_text() == sheet


@pytest.mark.parametrize(
    ("agent", "ending", "type"),
    [(ANDROID, "txt", "text/plain"), (IPHONE, "json", "application/json")],
    ids=["Android", "iOS"],
)
def test_the_share_sheet_gets_a_file_that_it_accepts(open_app, agent, ending, type):
    page = open_app(
        route=SHEET, storage=stored(ADOORN), user_agent=agent, before=lambda page: page.add_init_script(SHARE_SHEET)
    )
    tap(page, "More", "Share", "Send to another app")
    expect(page.locator("[data-toast]")).to_contain_text("Sent")
    assert page.evaluate("shared") == [f"vulcania-character-Adoorn.{ending}", type, write_file(ADOORN)]


def test_a_link_shows_what_differs_and_keeps_both(open_app):
    home = open_app(route=SHEET, storage=stored(ADOORN), permissions=["clipboard-read", "clipboard-write"])
    tap(home, "More", "Share", "Copy a link")
    expect(home.locator("[data-toast]")).to_contain_text("Link copied")
    link = home.evaluate("navigator.clipboard.readText()")
    assert link.startswith(home.url.partition("?")[0] + "#/import/")
    poorer = stored(replace(ADOORN, money=2))
    page = open_app(route=link[link.index("#") :], storage=poorer)
    expect(page.get_by_role("group", name="Money").get_by_role("button")).to_have_text(["Here: $2", "Incoming: $15"])
    tap(page, "Keep both")
    expect(page.get_by_role("heading", level=1)).to_have_text("Adoorn (copy)")
    assert records_in(page).items() > poorer.items()


@pytest.mark.parametrize("words", [0, 300], ids=["one code", "several codes"])
def test_the_camera_reads_a_character_with_no_network(open_app, playwright, tmp_path, words):
    character = replace(ADOORN, story=" ".join(str(n**3) for n in range(words)))
    home = open_app(route=SHEET, storage=stored(character), device_scale_factor=2)
    tap(home, "More", "Share", "Show a QR code")
    count = home.locator(".qr svg").count()
    assert (count > 1) == bool(words)
    codes = set()
    for _ in range(20 * count):
        codes.add(home.locator(".qr").screenshot())
        if len(codes) == count:
            break
    film(codes, video := tmp_path / "codes.y4m")
    with launch_chromium(playwright, *flags_for(video)) as with_camera:
        page = open_app(browser=with_camera, permissions=["camera"], offline=True)
        wait_offline(page)
        page.context.set_offline(True)
        tap(page, "Import", "Scan a QR code")
        expect(page.locator(".arrival")).to_contain_text("Adoorn", timeout=30_000)
        tap(page, "Import")
        assert records_in(page).items() >= stored(character).items()


def test_a_whole_backup_crosses_and_markup_in_it_stays_text(open_app):
    markup = "<img src=x onerror=alert(1)><x-evil>"
    backup = (SAMPLES / "backup.json").read_text("utf-8").replace('"name": "', f'"name": "{markup}').encode()
    page = open_app()
    import_file(page, backup)
    for route in (
        f"#/characters/{read_file(backup).records[0].id}",
        "#/characters",
        "#/settings/homebrew",
        "#/narrator/tools",
    ):
        go(page, route)
        expect(page.get_by_role("main")).to_contain_text(markup)
        expect(page.locator("x-evil")).to_have_count(0)
    go(page, "#/settings")
    again = read_file(downloaded(page, "Back up everything"))
    assert again == read_file(backup)

"""Hosts that change or withhold files, and what the site says of itself."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from browser.devices import go, reload, wait_offline
from browser.steps import tap
from vulcania_tools.project import ROOT
from vulcania_tools.server import serving


@pytest.fixture
def hosted(site_folder, tmp_path):
    return shutil.copytree(site_folder, tmp_path / "app")


def test_it_works_offline_from_a_host_that_rewrites_links_to_pages(open_app, hosted):
    for file in hosted.glob("*.html"):
        pretty = re.sub(r'href="(\w+)\.html"', r"href='/\1'", file.read_text("utf-8"))
        file.write_text(pretty.replace("<head>", "<head><!-- hosted here -->"), "utf-8")
    with serving(hosted) as server:
        page = open_app(url=server.url, offline=True)
        wait_offline(page)
    assert reload(page) == "warm"
    expect(page.get_by_text("Ready offline:")).to_be_visible()
    expect(page.get_by_text("Not ready offline")).to_be_hidden()
    page.goto(f"{server.url}rescue")
    expect(page.get_by_role("button", name="Export everything")).to_be_visible()


def test_a_file_that_the_host_withholds_is_named(open_app, hosted, problems):
    (wheel,) = hosted.glob("hashed/*/micropip*.whl")
    wheel.unlink()
    with serving(hosted) as server:
        page = open_app(route="#/settings", url=server.url, offline=True)
        expect(page.get_by_text("Not ready offline")).to_be_visible(timeout=30_000)
        expect(page.get_by_text(f"{wheel.name} did not arrive")).to_be_visible()
        expect(page.get_by_text("Ready offline:")).to_be_hidden()
    problems[:] = [each for each in problems if wheel.name not in each]


def test_widgets_and_commands_fetch_no_script_so_none_can_fail_to_load(phone):
    page, fetched = phone, []
    page.on("request", lambda sent: fetched.append(sent.url))
    go(page, "#/dice")
    tap(page, "Roll")
    expect(page.locator("[data-widget=tumble]")).to_be_visible()
    go(page, "#/settings")
    tap(page, "Restore points")
    expect(page.get_by_role("heading", name="Restore points")).to_be_visible()
    assert not [url for url in fetched if url.endswith(".js")]


def test_a_large_library_is_not_part_of_the_start_script(site_folder):
    """A widget or a command that needs one loads it with `import()`."""
    (script,) = site_folder.glob("hashed/main-*.js")
    assert script.stat().st_size < 130_000


def test_the_manual_names_every_file_type_that_a_host_must_serve(site_folder):
    manual = (ROOT / "docs" / "hosting.md").read_text("utf-8")
    assert not {file.suffix for file in site_folder.rglob("*") if file.is_file() and f"`{file.suffix}`" not in manual}


def test_the_notices_hold_whole_licences(site_folder):
    parts = re.split(
        r"^([@a-z][\w/-]+) [\d.]+\n=+$", (site_folder / "licences.txt").read_text("utf-8"), flags=re.MULTILINE
    )
    texts = dict(zip(parts[1::2], parts[2::2], strict=True))
    assert "Permission is hereby granted" in texts["@panzoom/panzoom"]
    assert "Permission to use, copy, modify" in texts["codedent"]
    for inside in ("Mozilla Public License", "PYTHON SOFTWARE FOUNDATION", "Emscripten", "libffi", "Julian R Seward"):
        assert inside in texts["pyodide"]
    assert min(map(len, texts.values())) > 400

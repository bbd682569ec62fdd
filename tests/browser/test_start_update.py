"""A new build reaching a device that holds the old one. Both are real builds, and differ in their Python."""

import shutil

import pytest
from playwright.sync_api import expect

from browser.devices import reload, wait_offline, wait_ready
from vulcania_tools.server import serving
from vulcania_tools.site import sources
from vulcania_tools.site.assemble import site_files, write_site
from vulcania_tools.site.cache import read_tree

NEWS = "Printed by the second build"


@pytest.fixture(scope="module")
def second_build():
    """The app, with a line added to the dice page."""
    files = sources.app_files()
    files["vulcania_web/pages/dice/page.html"] += f"<p>{NEWS}</p>".encode()
    return site_files(app_files=files)


@pytest.fixture
def hosted(site_folder, tmp_path):
    """A copy of the first build, which the test replaces."""
    return shutil.copytree(site_folder, tmp_path / "table" / "app")


@pytest.fixture
def server(hosted, tmp_path):
    with serving(tmp_path) as running:
        yield running


@pytest.fixture
def page(open_app, server):
    page = open_app(route="#/dice", url=f"{server.url}table/app/", offline=True)
    wait_offline(page)
    return page


def look_for_update(page):
    """Do what a browser does from time to time, and give the state that the new worker ends in."""
    return page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.ready;
            const found = new Promise(done => (registration.onupdatefound = () => done(registration.installing)));
            registration.update();
            const worker = registration.installing ?? (await found);
            while (!["activated", "redundant"].includes(worker.state)) {
                await new Promise(changed => (worker.onstatechange = changed));
            }
            return worker.state;
        }"""
    )


def test_an_update_waits_for_the_player_and_then_arrives_whole(page, hosted, server, second_build):
    old_scripts = [name for name in read_tree(hosted) if name.endswith(".js") and name not in second_build]
    strangers = ["another-app", f"vulcania {server.url}table/ 1", f"vulcania {server.url}table/app/older/ 1"]
    page.evaluate("names => Promise.all(names.map(name => caches.open(name)))", strangers)
    page.evaluate("window.sameTurn = true")

    write_site(hosted, second_build)
    assert look_for_update(page) == "activated"
    expect(page.get_by_text("A new version is ready.")).to_be_visible()
    server.stop()

    page.get_by_role("button", name="Roll", exact=True).tap()
    die = page.locator("[data-die]").first.get_attribute("data-die")
    assert page.evaluate("window.sameTurn")
    expect(page.get_by_text(NEWS)).to_have_count(0)
    assert old_scripts
    assert page.evaluate("names => Promise.all(names.map(async name => (await fetch(name)).ok))", old_scripts) == [
        True for _ in old_scripts
    ]

    with page.expect_navigation():
        page.get_by_role("button", name="Use it now").tap()
    assert wait_ready(page) == "warm"
    expect(page.get_by_text(NEWS)).to_be_attached()
    expect(page.get_by_role("listitem").first).to_contain_text(f"Rolled {die}")
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert {url.removeprefix(f"{server.url}table/app/").partition("#")[0] for url in loaded} <= set(second_build)

    wait_offline(page)
    expect(page.get_by_text("A new version is ready.")).to_be_hidden()
    build = page.get_attribute("meta[name=build]", "content")
    assert page.evaluate("caches.keys()") == [*strangers, f"vulcania {server.url}table/app/ {build}"]


@pytest.mark.parametrize("fault", ["a download cut off", "the page not uploaded yet"])
def test_an_interrupted_update_leaves_the_old_build_working(page, hosted, second_build, fault):
    (snapshot,) = (name for name in second_build if name.endswith("snapshot.xz"))
    faults = {
        "a download cut off": {snapshot: second_build[snapshot][:100_000]},
        "the page not uploaded yet": {"index.html": (hosted / "index.html").read_bytes()},
    }
    write_site(hosted, second_build | faults[fault])
    assert look_for_update(page) == "redundant"

    assert reload(page) == "warm"
    expect(page.get_by_role("button", name="Roll", exact=True)).to_be_visible()
    expect(page.get_by_text(NEWS)).to_have_count(0)

    write_site(hosted, second_build)
    # The first look may only join the doomed attempt that the reload began.
    assert look_for_update(page) == "activated" or look_for_update(page) == "activated"
    assert reload(page) == "warm"
    expect(page.get_by_text(NEWS)).to_be_attached()


def test_a_cache_that_the_browser_dropped_is_filled_again(page, server):
    page.evaluate("async () => Promise.all((await caches.keys()).map(name => caches.delete(name)))")
    page.goto(f"{server.url}table/app/")
    assert wait_ready(page) == "plain"
    wait_offline(page)
    server.stop()
    assert reload(page) == "warm"

"""The built site on a loopback port, and devices to open it on.

`phone` and `tablet` are pages with the app started. `open_app` makes more, each a separate device. A test fails if
a page logs an error, throws, or asks another origin for anything. A device's dice and ids are the same on every run.
"""

from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect, sync_playwright

from browser.devices import PATIENCE, PHONE, TABLET, wait_ready
from browser.unpacked import UNPACKED, UnpackingHandler
from sameness import seeding_script
from vulcania_tools.server import serving
from vulcania_tools.site.assemble import build_site
from vulcania_tools.workspace.browsers import launch_chromium
from vulcania_tools.workspace.fingers import meant_taps

expect.set_options(timeout=10_000)


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    """The site, in a folder named `vulcania`: every test runs it from a sub-path."""
    folder = tmp_path_factory.mktemp("host") / "vulcania"
    build_site(folder)
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    """The site's address."""
    with serving(site_folder.parent, UnpackingHandler) as server:
        yield f"{server.url}vulcania/"


@pytest.fixture
def own_server(site_folder):
    """A server that the test may `.stop()`. Pass `url=own_server.url` to `open_app`."""
    with serving(site_folder) as server:
        yield server


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as started, meant_taps():
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as launched:
        yield launched


@pytest.fixture
def problems():
    """What went wrong in the test's pages. A test that expects an error checks this list, then clears it."""
    found = []
    yield found
    assert not found


@pytest.fixture
def open_app(browser, site, problems):
    """Open the app on a new device and give its page, ready for taps.

    `start` is "warm" (fetched at once), "plain", or None to let the app choose as it does for a player. `storage`
    is what `localStorage` holds at first. `offline` lets the service worker run. `before(page)` runs before the
    page loads, and `ready=False` returns without waiting. Other options go to Playwright's `new_context`.
    """
    numbers = count(1)

    def open_device(
        viewport=PHONE,
        route="",
        *,
        start="warm",
        storage=None,
        offline=False,
        url=site,
        before=None,
        ready=True,
        browser=browser,
        **options,
    ):
        origin = "/".join(url.split("/")[:3])
        if storage:
            items = [{"name": name, "value": value} for name, value in storage.items()]
            options["storage_state"] = {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}
        options = {"has_touch": True, "service_workers": "allow" if offline else "block"} | options
        if start == "warm" and not offline:
            options["extra_http_headers"] = UNPACKED
        context = devices.enter_context(browser.new_context(viewport=viewport, **options))
        context.set_default_timeout(PATIENCE / 4)
        context.add_init_script(seeding_script(next(numbers)))
        own = (f"{origin}/", f"blob:{origin}/", "data:")
        context.on("request", lambda sent: sent.url.startswith(own) or problems.append(f"Asked for {sent.url}"))
        context.on("console", lambda logged: logged.type != "error" or problems.append(logged.text))
        context.on("weberror", lambda thrown: problems.append(str(thrown.error)))
        page = context.new_page()
        if before:
            before(page)
        page.goto(url + (f"?start={start}" if start else "") + route)
        if ready:
            wait_ready(page)
        return page

    with ExitStack() as devices:
        yield open_device


@pytest.fixture
def phone(open_app):
    return open_app(PHONE)


@pytest.fixture
def tablet(open_app):
    return open_app(TABLET)

"""Screen sizes, and waiting for the app."""

from vulcania_tools.workspace.fingers import wait_until_drawn

PHONE = {"width": 360, "height": 740}
LANDSCAPE = {"width": 740, "height": 360}
TABLET = {"width": 820, "height": 1180}
LAPTOP = {"width": 1280, "height": 800}
PATIENCE = 90_000


def wait_ready(page):
    """Wait until taps work, and say which start ran."""
    # Waiting for a selector would soon look only twice a second.
    started = "() => !!document.querySelector('html[data-ready], #loading[data-state=failed]')"
    page.wait_for_function(started, polling=20, timeout=PATIENCE)
    start = page.get_attribute("html", "data-ready")
    assert start, page.text_content("#loading pre")
    return start


def wait_offline(page):
    """Wait until the service worker holds the whole build."""
    page.wait_for_selector("html[data-offline=ready]", state="attached", timeout=PATIENCE)


def reload(page):
    page.reload()
    return wait_ready(page)


def go(page, route):
    """Follow a link to a route, such as `#/dice`, and wait until the app has drawn it."""
    page.evaluate("route => location.hash = route", route)
    wait_until_drawn(page)


def double_text_size(page):
    """As the browser's own setting does, so that media queries in `em` follow."""
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32, "fixed": 26}})
    page.wait_for_function("() => getComputedStyle(document.documentElement).fontSize === '32px'")

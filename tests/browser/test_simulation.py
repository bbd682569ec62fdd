"""The simulation in its worker: progress, the result, cancel, and leaving the page."""

from playwright.sync_api import expect

from browser.devices import PATIENCE, TABLET, go, wait_offline
from browser.docks import LARGE, SMALL, docks


def simulate(page):
    with page.expect_worker() as started:
        page.get_by_role("button", name="Simulate").tap()
    return started.value


def test_progress_result_and_cancel_with_no_network(open_app, own_server):
    page = open_app(TABLET, LARGE, storage=docks(), offline=True, url=own_server.url)
    wait_offline(page)
    own_server.stop()

    worker = simulate(page)
    page.wait_for_selector("#simulation progress[value]")
    with worker.expect_event("close"):
        page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#simulation progress, [data-winning]")).to_have_count(0)

    with simulate(page).expect_event("close"):
        go(page, SMALL)
    go(page, LARGE)
    expect(page.get_by_role("button", name="Simulate")).to_be_visible()

    go(page, SMALL)
    with simulate(page).expect_event("close", timeout=PATIENCE):
        expect(page.locator("[data-winning]")).to_contain_text("%", timeout=PATIENCE)
    expect(page.locator("#simulation")).to_contain_text("1 that your table entered")
    expect(page.locator("[data-suggestion]")).to_contain_text("one Docker")


def test_it_runs_under_the_plain_start(open_app):
    page = open_app(route=SMALL, storage=docks(), start="plain")
    simulate(page)
    expect(page.locator("[data-winning]")).to_contain_text("%", timeout=PATIENCE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

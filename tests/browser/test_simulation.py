"""The simulation in its workers: progress, the result, cancel, and leaving the page."""

from contextlib import ExitStack, contextmanager

from playwright.sync_api import expect

from browser.devices import PATIENCE, TABLET, go, wait_offline
from browser.docks import LARGE, MAPPED, SMALL, docks


def simulate(page):
    page.get_by_role("button", name="Simulate").tap()
    page.wait_for_selector("#simulation progress[value], [data-winning]")


@contextmanager
def ending_the_workers(page):
    assert page.workers
    with ExitStack() as awaited:
        for worker in page.workers:
            awaited.enter_context(worker.expect_event("close"))
        yield


def test_progress_result_and_cancel_with_no_network(open_app, own_server):
    page = open_app(TABLET, LARGE, storage=docks(), offline=True, url=own_server.url)
    wait_offline(page)
    own_server.stop()

    simulate(page)
    with ending_the_workers(page):
        page.get_by_role("button", name="Cancel").tap()
    expect(page.locator("#simulation progress, [data-winning]")).to_have_count(0)

    simulate(page)
    with ending_the_workers(page):
        go(page, SMALL)
    go(page, LARGE)
    expect(page.get_by_role("button", name="Simulate")).to_be_visible()

    go(page, SMALL)
    simulate(page)
    expect(page.locator("[data-suggestion]")).to_contain_text("one Docker", timeout=PATIENCE)
    expect(page.locator("[data-winning]")).to_contain_text("%")
    expect(page.locator("#simulation")).to_contain_text("1 that your table entered")
    with ending_the_workers(page):
        go(page, "#/dice")


def test_workers_that_start_as_the_button_is_seen_play_a_fight_on_a_map(open_app):
    page = open_app(route="#/dice", storage=docks(), start="warm")
    for name in ("deviceMemory", "hardwareConcurrency"):
        page.evaluate("name => Object.defineProperty(navigator, name, { value: 4 }) && null", name)
    with page.expect_worker(lambda _: len(page.workers) == 2):
        go(page, MAPPED)
        page.get_by_role("button", name="Simulate").scroll_into_view_if_needed()
    ready = page.workers
    simulate(page)
    expect(page.locator("[data-winning]")).to_contain_text("%", timeout=PATIENCE)
    assert page.workers == ready


def test_it_runs_under_the_plain_start(open_app):
    page = open_app(route=SMALL, storage=docks(), start="plain")
    simulate(page)
    expect(page.locator("[data-winning]")).to_contain_text("%", timeout=PATIENCE)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

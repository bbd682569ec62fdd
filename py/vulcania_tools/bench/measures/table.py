"""A live table of 6 seats in a fight of 12: a phone's tap, and its return after a cut.

Real phones each have a processor, and here seven browsers share one. So the five phones that are not timed run at
Linux's idle priority: they get and draw every change, but only while the host and the timed phone leave a core free.
"""

import time
from collections.abc import Iterator, Mapping
from statistics import median

from playwright.sync_api import Page

from vulcania_tools.bench.devices import APP, PATIENCE, PROBE, STOCK, Bench, Device, stored
from vulcania_tools.bench.lan import NEEDS, Lan, Station, can_make_lan, local_network
from vulcania_tools.bench.measures.fight import NEXT_BUTTON, saved_fight
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.bench.seating import pair, start_hosting, wait_part
from vulcania_tools.project import ToolError, say
from vulcania_tools.workspace.fingers import aim, meant_taps
from vulcania_web.components.pregens import pregens

SEATS, COMBATANTS, TAPS = 6, 12, 40
SETTLE_MS = 400
"""Each timed tap waits this long for the browsers to rest."""

# The Narrator answers or ends the turn for whoever is not the timed phone.
PASS = (
    """() => (document.querySelector("#ask button") ?? document.querySelector("[data-action$='end_turn']")).click()"""
)


def opened(bench: Bench, lan: Lan, storage: Mapping[str, str]) -> tuple[Page, Station]:
    station = lan.station()
    browser = lan.chromium(bench.playwright, station)
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, service_workers="block")
    page.set_default_timeout(PATIENCE)
    for probe in (PROBE, PROBE.with_name("live_probe.js")):
        page.add_init_script(path=probe)
    page.goto(f"{station.url}static/")
    page.evaluate("items => Object.assign(localStorage, items)", dict(storage))
    Device(page, station.url).visit(f"{APP}?start=warm#/table")
    return page, station


def tap_times(host: Page, phone: Page) -> list[float]:
    """Play on, and time each of the phone's taps that goes to the host."""
    times: list[float] = []
    while len(times) < TAPS:
        if not phone.evaluate_handle(NEXT_BUTTON).as_element():
            host.evaluate(PASS)
            phone.wait_for_timeout(SETTLE_MS / 2)
            continue
        phone.wait_for_timeout(SETTLE_MS)
        if button := phone.evaluate_handle(NEXT_BUTTON).as_element():
            button.tap(position=aim(button))
            phone.wait_for_timeout(SETTLE_MS)
            times += filter(None, [phone.evaluate("window.answered")])
    return times


def return_time(phone: Page, station: Station, seconds_away: float) -> float:
    """From the network's return until the phone is seated."""
    station.cut()
    wait_part(phone, "away")
    phone.wait_for_timeout(seconds_away * 1000)
    station.mend()
    mended = time.perf_counter()
    phone.wait_for_function("() => document.documentElement.dataset.table === 'seated'")
    taken = (time.perf_counter() - mended) * 1000
    phone.wait_for_timeout(3000)
    return taken


def measure(bench: Bench) -> Iterator[Figure]:
    if not can_make_lan():
        say(f"Skipped. {NEEDS}")
        return
    with bench.blank_device() as device:
        stock = median([device.visit(STOCK).ready for _ in range(bench.runs + 1)][1:])
    with local_network(bench.folder) as lan, meant_taps():
        host, _ = opened(bench, lan, saved_fight(COMBATANTS, 0, SEATS))
        start_hosting(host)
        seated = []
        for character in reversed([*pregens().values()][:SEATS]):
            phone, station = opened(bench, lan, stored(character))
            pair(host, phone)
            seated.append((phone, station))
        host.evaluate("location.hash = '#/fight'")
        for page in (host, phone):
            page.wait_for_selector("#fight")
        for _, other in seated[:-1]:
            other.give_way()
        say("Seated. Timing taps")
        taps = tap_times(host, phone)
        if any(each.get_attribute("html", "data-table") != "seated" for each, _ in seated):
            raise ToolError("A phone fell away from the table, as other work left it no time. Try on an idle machine.")
        say("Timing returns")
        returns = [return_time(phone, station, 2 + 3.7 * n) for n in range(bench.runs)]
        still = Device(phone, station.url).static_tap_times()
    name = "A phone's tap until its result is painted, 95th percentile"
    yield Figure(name, percentile(taps, 95), percentile(still, 95), 3)
    yield Figure("The same, median", median(taps), median(still))
    yield Figure("Back after a cut, at worst / stock start", max(returns), stock, 2)

"""Simulating an evenly matched fight of four characters against six adversaries, and taps in the meantime.

The fights are shared among a worker for each core. The page starts those once its button has been in view for half a
second, so the first figure leaves their start out, and the second, of a tap that comes sooner, counts it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from statistics import median

from playwright.sync_api import Page

from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.simulation.margins import FIGHTS
from vulcania_tools.bench.devices import STOCK, Bench, Device, stored
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.project import ToolError
from vulcania_web.components.pregens import pregens

PARTY = ("Rafo Poznak", "Loto Lucignani", "Paalvi Saarinen", "Raul Van Goof")
AGAINST = {"mercenary-expert": 2, "guard-veteran": 2, "brute-veteran": 1, "officer-expert": 1}
ROUTE, MAPPED = "#/narrator/encounters/even", "#/narrator/encounters/mapped"
IN_VIEW_MS = 2000
EVEN = range(30, 71)
WIDEST_MARGIN = 5

# Milliseconds from the tap until the result is on screen.
TIME_THE_RESULT = """button => new Promise(done => {
    const tapped = performance.now();
    const shown = () => document.querySelector("[data-winning]") && done(performance.now() - tapped);
    new MutationObserver(shown).observe(document.body, { childList: true, subtree: true });
    button.click();
})"""


def saved() -> dict[str, str]:
    groups = tuple(Group(adversary=id, count=count) for id, count in AGAINST.items())
    party = [each for each in pregens().values() if each.name in PARTY]
    even = Encounter(id="even", name="Even", rank="expert", groups=groups)
    return stored(*party, even, replace(even, id="mapped", map="starter-street"))


def time_to_result(page: Page, *, seen_first: bool) -> float:
    button = page.get_by_role("button", name="Simulate")
    if seen_first:
        button.scroll_into_view_if_needed()
        page.wait_for_timeout(IN_VIEW_MS)
    if bool(page.workers) != seen_first:
        raise ToolError("The workers should start once the button has been seen, and no sooner.")
    time: float = button.evaluate(TIME_THE_RESULT)
    won, margin = map(int, re.findall(r"\d+", page.inner_text("[data-winning]")))
    if won not in EVEN or margin > WIDEST_MARGIN:
        raise ToolError(f"The fight should be even, within {WIDEST_MARGIN} points, and was won {won}% ±{margin}.")
    return time


def taps(device: Device, *, busy: bool) -> list[float]:
    """Opening a stat block and closing it again. The fight is on a map, so that its simulation outlasts the taps."""
    page = device.open(MAPPED)
    if busy:
        page.get_by_role("button", name="Simulate").tap()
        page.wait_for_selector("#simulation progress[value]")
    buttons = page.get_by_role("button", name="Officer").first, page.get_by_role("button", name="Close")
    times = device.tap_times(*buttons, count=10)
    if busy and not page.locator("#simulation progress").count():
        raise ToolError("The simulation ended before the taps did.")
    return times


def measure(bench: Bench) -> Iterator[Figure]:
    stock, result, at_once, idle, busy = [], [], [], [], []
    with bench.device(saved()) as device:
        device.visit(STOCK)
        for _ in range(bench.runs):
            stock.append(device.visit(STOCK).ready)
            result.append(time_to_result(device.open(ROUTE), seen_first=True))
            at_once.append(time_to_result(device.open(ROUTE), seen_first=False))
            idle += taps(device, busy=False)
            busy += taps(device, busy=True)
    yield Figure("From the tap to a margin of 5 points / stock start", median(result), median(stock), 0.8)
    yield Figure("The same, counting the workers' start", median(at_once), median(stock), 1.2)
    yield Figure("Fights a second", 1000 * FIGHTS / median(result), unit="/s")
    yield Figure("Taps while it runs / while idle, 95th percentile", percentile(busy, 95), percentile(idle, 95))

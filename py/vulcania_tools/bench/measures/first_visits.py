"""With ten years of play, the first opening of a page that lists many records, three seconds after the start."""

from collections.abc import Iterator
from statistics import median

from vulcania_tools.bench import campaign
from vulcania_tools.bench.devices import Bench, stored
from vulcania_tools.bench.measures.walk import TABLET
from vulcania_tools.bench.results import Figure, percentile

ROUTES = ("settings", "fight/new", "narrator/maps", "narrator/people/person-3", "narrator/adventures/tale-3/0.1")
PAUSE_MS = 3000

_OPEN = """async (route) => {
    const began = performance.now();
    location.hash = route;
    return (await new Promise(probe.afterPaint)) - began;
}"""


def measure(bench: Bench) -> Iterator[Figure]:
    with bench.device(stored(*campaign.library()), viewport=TABLET) as device:
        still = percentile(device.static_tap_times(), 95)

        def first_visit(route: str) -> float:
            page = device.open("#/learn")
            page.wait_for_timeout(PAUSE_MS)
            time: float = page.evaluate(_OPEN, f"#/{route}")
            return time

        for route in ROUTES:
            yield Figure(f"{route} / a no-op tap", median(first_visit(route) for _ in range(bench.runs)), still, 2)

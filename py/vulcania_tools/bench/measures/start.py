"""Time from navigation with every file cached, and the size of a first visit."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from vulcania_tools.bench.devices import APP, STATIC, STOCK, Bench, Start
from vulcania_tools.bench.results import Figure
from vulcania_tools.project import ToolError

ADDRESSES = {"static": STATIC, "stock": STOCK, "plain": f"{APP}?start=plain#/dice", "warm": f"{APP}#/dice"}


def first_visit_kilobytes(bench: Bench, address: str) -> float:
    """Everything that the page asked for before taps worked, gzipped as a host would."""
    with bench.blank_device() as device:
        ready = device.visit(address).ready
        requests = device.page.evaluate("performance.getEntriesByType('resource').map(e => [e.name, e.startTime])")
    paths = [Path(address, "index.html"), *(Path(url.removeprefix(bench.host)) for url, at in requests if at < ready)]
    files = [bench.folder / path for path in paths if (bench.folder / path).is_file()]
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1000


def starts(bench: Bench, slowdown: int) -> dict[str, list[Start]]:
    """Time each kind of start.

    The four starts take turns, so that a busy moment falls on all alike. The first round only fills caches.
    """
    with bench.device() as device:
        for address in ADDRESSES.values():
            device.visit(address)
        device.slow_down(slowdown)
        rounds = [{kind: device.visit(address) for kind, address in ADDRESSES.items()} for _ in range(bench.runs)]
    if wrong := [kind for visits in rounds for kind, start in visits.items() if start.kind != kind]:
        raise ToolError(f"The {wrong[0]} start did not run when asked for.")
    return {kind: [visits[kind] for visits in rounds] for kind in ADDRESSES}


def measure(bench: Bench) -> Iterator[Figure]:
    app, stock = (first_visit_kilobytes(bench, address) for address in (APP, STOCK))
    yield Figure("Gzipped bytes until playable / stock", app, stock, target=1, unit="kB")
    for slowdown, suffix in ((1, ""), (4, ", CPU slowed 4 times")):
        timed = starts(bench, slowdown)
        ready = {kind: median(start.ready for start in timed[kind]) for kind in timed}
        picture = {kind: median(start.picture or 0 for start in timed[kind]) for kind in ("static", "warm")}
        yield Figure(f"Last-viewed page on screen / static page{suffix}", picture["warm"], picture["static"], 3)
        yield Figure(f"Warm start / stock{suffix}", ready["warm"], ready["stock"], 0.3)
        yield Figure(f"Plain start / stock{suffix}", ready["plain"], ready["stock"], 1.5)

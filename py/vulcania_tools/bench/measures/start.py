"""Time from navigation with every file cached, and the size of the downloads."""

import gzip
import tempfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

from vulcania_tools.bench.devices import APP, STATIC, STOCK, Bench, Start
from vulcania_tools.bench.results import Figure
from vulcania_tools.project import ToolError

FIRST_VISIT_KILOBYTES, OFFLINE_KILOBYTES = 5_500, 13_000
ADDRESSES = {"static": STATIC, "stock": STOCK, "plain": f"{APP}?start=plain#/dice", "warm": f"{APP}#/dice"}


def kilobytes(files: Iterable[Path]) -> float:
    """Their size, gzipped as a host would."""
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in set(files) if file.is_file()) / 1000


def first_visit(bench: Bench, address: str) -> list[Path]:
    """Everything that the page asked for before taps worked."""
    with bench.blank_device() as device:
        ready = device.visit(address).ready
        requests = device.page.evaluate("performance.getEntriesByType('resource').map(e => [e.name, e.startTime])")
    asked = (urlsplit(url).path.lstrip("/") for url, at in requests if at < ready)
    return [bench.folder / path for path in (f"{address}index.html", *asked)]


def sizes(bench: Bench) -> Iterator[Figure]:
    first = kilobytes(first_visit(bench, APP))
    yield Figure("Gzipped bytes until playable / stock", first, kilobytes(first_visit(bench, STOCK)), 1, "kB")
    yield Figure("Gzipped bytes until playable / the most allowed", first, FIRST_VISIT_KILOBYTES, 1, "kB")
    cached = (file for file in (bench.folder / APP).rglob("*") if not file.parent.name.startswith("pdfjs-"))
    yield Figure("Gzipped bytes until ready offline / the most allowed", kilobytes(cached), OFFLINE_KILOBYTES, 1, "kB")


def starts(bench: Bench, visit: Callable[[str], Start], *kinds: str) -> dict[str, list[Start]]:
    """Time these kinds of start. They take turns, so that a busy moment falls on all alike."""
    rounds = [{kind: visit(ADDRESSES[kind]) for kind in kinds} for _ in range(bench.runs)]
    if wrong := [kind for visits in rounds for kind, start in visits.items() if start.kind != kind]:
        raise ToolError(f"The {wrong[0]} start did not run when asked for.")
    return {kind: [visits[kind] for visits in rounds] for kind in kinds}


def against_stock(name: str, timed: dict[str, list[Start]], kind: str, target: float | None) -> Figure:
    ours, stock = (median(start.ready for start in timed[each]) for each in (kind, "stock"))
    return Figure(name, ours, stock, target)


def in_new_browser(bench: Bench, profile: str, address: str) -> Start:
    with bench.blank_device(profile=profile) as device:
        return device.visit(address)


def measure(bench: Bench) -> Iterator[Figure]:
    yield from sizes(bench)
    with tempfile.TemporaryDirectory() as profile:
        with bench.blank_device(profile=profile) as device:
            device.install()
            for address in ADDRESSES.values():
                device.visit(address)  # fills the caches
            for slowdown, suffix, target in ((1, "", 0.22), (4, ", CPU slowed 4 times", 0.18)):
                device.page.goto("about:blank")
                timed = starts(bench, partial(device.visit_in_new_tab, slowdown=slowdown), "stock", "warm")
                yield against_stock(f"New tab / stock{suffix}", timed, "warm", target)
                device.slow_down(slowdown)
                timed = starts(bench, device.visit, *ADDRESSES)
                ours, static = (median(start.picture or 0 for start in timed[kind]) for kind in ("warm", "static"))
                yield Figure(f"Last-viewed page on screen / static page{suffix}", ours, static, 3)
                yield against_stock(f"Reload / stock{suffix}", timed, "warm", target)
                yield against_stock(f"Plain start / stock{suffix}", timed, "plain", 1.5)
        timed = starts(bench, partial(in_new_browser, bench, profile), "stock", "warm")
        yield against_stock("Newly launched browser / stock", timed, "warm", None)

"""What the tools from other games add to the warm start, and taps on a long ledger."""

from collections.abc import Iterator
from itertools import cycle
from statistics import median

from vulcania_magazine.books.ledger import Ledger, LedgerLine
from vulcania_magazine.books.ship import Ship
from vulcania_tools.bench.devices import APP, Bench, Device, Start, stored
from vulcania_tools.bench.results import Figure
from vulcania_tools.project import ToolError
from vulcania_tools.site.assemble import site_files, write_site
from vulcania_tools.site.cache import Files
from vulcania_tools.site.sources import app_files

WITHOUT = "without-more-tools/"
SHORT, LONG = 500, 5_000
LINES_PER_MONTH = 25
TAPS_PER_ROUND = 10


def app_without_the_tools() -> Files:
    """The app's files without the magazine's tools.

    Their rules, pages, data and record kinds are left out. The empty package stays, because it is imported.
    """
    files = app_files()
    own = ("vulcania_magazine/", "vulcania_web/pages/more_tools/", "data/magazine/")
    kinds = "vulcania_web/storage/records.py"
    return {path: content for path, content in files.items() if not path.startswith(own)} | {
        "vulcania_magazine/__init__.py": b"",
        kinds: b"".join(line for line in files[kinds].splitlines(keepends=True) if b'"vulcania_magazine.' not in line),
    }


def warm_start(bench: Bench) -> Figure:
    """Time the warm start of each build.

    The builds take turns, after a round that only fills caches. The difference is small, so it takes many runs.
    """
    write_site(bench.folder / WITHOUT, site_files(app_files=app_without_the_tools()))
    starts: dict[str, list[Start]] = {APP: [], WITHOUT: []}
    with bench.device() as device:
        device.visit(f"{WITHOUT}?start=warm")
        device.page.wait_for_selector("html[data-offline=ready]", state="attached")
        for build in (APP, WITHOUT, WITHOUT, APP) * (5 * bench.runs):
            starts[build].append(device.visit(f"{build}#/dice"))
    if any(start.kind != "warm" for each in starts.values() for start in each):
        raise ToolError("The warm start did not run when asked for.")
    whole, without = (median(start.ready for start in each[2:]) for each in starts.values())
    return Figure("Warm start / the same built without these tools", whole, without, 1.05)


def ship_with(lines: int) -> Ship:
    accounts = cycle(("freight", "fuel", "passengers", "supplies", "berthing"))
    entries = (
        LedgerLine(
            1 + line // LINES_PER_MONTH, next(accounts), 100 * (250 + line * 37 % 9_000), f"Port call number {line}"
        )
        for line in range(lines)
    )
    return Ship(id=str(lines), name="Trader", month=1 + lines // LINES_PER_MONTH, ledger=Ledger().plus(*entries))


def entering(device: Device, lines: int) -> list[float]:
    """Time entries in the ledger. Each tap adds a line and saves the ship."""
    page, times = device.open(f"#/narrator/tools/books/{lines}"), []
    for _ in range(TAPS_PER_ROUND):
        page.get_by_label("Amount").fill("1250")
        times += device.tap_times(page.get_by_role("button", name="Enter in the ledger"), count=1)
    return times


def reporting(device: Device, lines: int) -> list[float]:
    page = device.open(f"#/narrator/tools/books/{lines}/reports")
    periods = (page.get_by_role("button", name=name, exact=True) for name in ("Quarter", "All"))
    return device.tap_times(*periods, count=TAPS_PER_ROUND)


def measure(bench: Bench) -> Iterator[Figure]:
    yield warm_start(bench)
    with bench.device(stored(ship_with(SHORT), ship_with(LONG))) as device:
        for name, taps in (("Entering a line", entering), ("Redrawing the reports", reporting)):
            times: dict[int, list[float]] = {SHORT: [], LONG: []}
            for _ in range(bench.runs):
                for lines, samples in times.items():
                    samples.extend(taps(device, lines))
            yield Figure(f"{name}, 5,000-line ledger / 500", median(times[LONG]), median(times[SHORT]), 1.5)

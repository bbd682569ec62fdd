"""The front page with 200 characters, against the same page with 20."""

from collections.abc import Iterator
from statistics import median

from vulcania_tools.bench.crowding import crowding
from vulcania_tools.bench.devices import APP, Bench, Device
from vulcania_tools.bench.results import Figure


def timed(device: Device) -> tuple[float, float]:
    """A start, and a tap that turns the page."""
    start = device.visit(f"{APP}#/characters").ready
    buttons = (device.page.get_by_role("button", name=name, exact=True) for name in ("Next", "Previous"))
    return start, median(device.tap_times(*buttons, count=12))


def measure(bench: Bench) -> Iterator[Figure]:
    return crowding(bench, timed, "Start", "Front page tap")

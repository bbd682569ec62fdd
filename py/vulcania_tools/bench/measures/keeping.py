"""A sheet on a device with 200 characters against one with 20, and how long a file past the limits takes to refuse."""

import time
from collections.abc import Callable, Iterator
from statistics import median

from vulcania_tools.bench.crowding import crowding
from vulcania_tools.bench.devices import APP, Bench, Device
from vulcania_tools.bench.results import Figure

OVER_THE_LIMITS: dict[str, Callable[[], bytes]] = {
    "over 20 MB": lambda: bytes(20_000_001),
    "nested too deep at the end of 19 MB": lambda: b'["' + b"x" * 19_000_000 + b'",' + b"[" * 40,
    "of six million values": lambda: b"[" + b"[]," * 6_000_000,
}


def timed(device: Device) -> tuple[float, float]:
    """The start, and a tap that saves."""
    start = device.visit(f"{APP}#/characters/c0").ready
    return start, median(device.tap_times(device.page.get_by_label("Wound 4"), count=10, guarded=False))


def measure(bench: Bench) -> Iterator[Figure]:
    yield from crowding(bench, timed, "Start on a sheet", "Tap that saves")
    with bench.device() as device:
        page = device.open("#/characters")
        page.get_by_role("button", name="Import").tap()
        for name, content in OVER_THE_LIMITS.items():
            (file := bench.folder / "refused.json").write_bytes(content())
            began = time.perf_counter()
            page.get_by_label("Choose a file").set_input_files(file)
            page.wait_for_selector("[data-toast]")
            yield Figure(f"Refusing a file {name} / a second", (time.perf_counter() - began) * 1000, 1000, 1)
            page.get_by_label("Dismiss").tap()

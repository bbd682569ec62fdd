"""A sheet on a device with 200 characters against one with 20, and how long a file past the limits takes to refuse."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median

from vulcania.character.character import Character
from vulcania_tools.bench.devices import Bench
from vulcania_tools.bench.results import Result
from vulcania_web.characters.pregens import pregens
from vulcania_web.keeping.store import key_of, text_for

OVER_THE_LIMITS = {
    "over 20 MB": lambda: bytes(20_000_001),
    "nested too deep at the end of 19 MB": lambda: b'["' + b"x" * 19_000_000 + b'",' + b"[" * 40,
    "of six million values": lambda: b"[" + b"[]," * 6_000_000,
}


def timed(bench: Bench, count: int) -> tuple[float, float]:
    """The start, and a tap that saves."""
    characters = [replace(model, id=f"c{n}") for n, model in zip(range(count), cycle(pregens().values()), strict=False)]
    with bench.device({key_of(Character, each.id): text_for(each) for each in characters}) as device:
        start = device.start_time("#/characters/c0")
        return start, median(device.tap_times(device.page.get_by_label("Wound 4")))


def measure(bench: Bench) -> Iterator[Result]:
    few, many = timed(bench, 20), timed(bench, 200)
    for name, with_many, with_few in zip(("Start on a sheet", "Tap that saves"), many, few, strict=True):
        yield Result(f"{name}, with 200 characters / with 20", with_many, with_few, 1.5)
    with bench.device() as device:
        page = device.open("#/characters")
        page.get_by_role("button", name="Import").tap()
        for name, content in OVER_THE_LIMITS.items():
            (file := bench.folder / "refused.json").write_bytes(content())
            began = time.perf_counter()
            page.get_by_label("Choose a file").set_input_files(file)
            page.wait_for_selector("[data-toast]")
            yield Result(f"Refusing a file {name} / a second", (time.perf_counter() - began) * 1000, 1000, 1)
            page.get_by_label("Dismiss").tap()

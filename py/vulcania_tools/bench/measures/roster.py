"""The front page with 200 characters, against the same page with 20."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median

from vulcania.character.character import Character
from vulcania_tools.bench.devices import Bench
from vulcania_tools.bench.results import Result
from vulcania_web.characters.pregens import pregens
from vulcania_web.keeping.records import to_json
from vulcania_web.keeping.store import key_of


def timed(bench: Bench, count: int) -> tuple[float, float]:
    """The start, and a tap that turns the page."""
    models = zip(range(count), cycle(pregens().values()), strict=False)
    characters = (replace(model, id=f"c{n}", name=f"{n} {model.name}") for n, model in models)
    with bench.device({key_of(Character, each.id): json.dumps(to_json(each)) for each in characters}) as device:
        start = device.start_time("#/characters")
        buttons = (device.page.get_by_role("button", name=name, exact=True) for name in ("Next", "Previous"))
        return start, median(device.tap_times(*buttons))


def measure(bench: Bench) -> Iterator[Result]:
    few, many = timed(bench, 20), timed(bench, 200)
    for name, with_many, with_few in zip(("Start", "Front page tap"), many, few, strict=True):
        yield Result(f"{name} with 200 characters / with 20", with_many, with_few, 1.5)

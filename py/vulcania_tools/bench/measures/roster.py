"""The front page with 200 characters, against the same page with 20."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median

from vulcania.character.character import Character
from vulcania_tools.bench.devices import APP, Bench, Device
from vulcania_tools.bench.results import Result
from vulcania_web.characters.pregens import pregens
from vulcania_web.keeping.records import to_json
from vulcania_web.keeping.store import key_of


def saved(count: int) -> dict[str, str]:
    models = zip(range(count), cycle(pregens().values()), strict=False)
    characters = (replace(model, id=f"c{n}", name=f"{n} {model.name}") for n, model in models)
    return {key_of(Character, each.id): json.dumps(to_json(each)) for each in characters}


def timed(device: Device) -> tuple[float, float]:
    """A start, and a tap that turns the page."""
    start = device.visit(f"{APP}#/characters").ready
    buttons = (device.page.get_by_role("button", name=name, exact=True) for name in ("Next", "Previous"))
    return start, median(device.tap_times(*buttons, count=12))


def measure(bench: Bench) -> Iterator[Result]:
    """The two devices take turns, so that a busy moment falls on both alike."""
    with bench.device(saved(200)) as crowded, bench.device(saved(20)) as usual:
        rounds = [(timed(crowded), timed(usual)) for _ in range(bench.runs)]
    for n, name in enumerate(("Start", "Front page tap")):
        many, few = (median(times[n] for times in device) for device in zip(*rounds, strict=True))
        yield Result(f"{name} with 200 characters / with 20", many, few, 1.5)

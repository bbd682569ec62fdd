"""A device with 200 characters against one with 20."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import cycle
from statistics import median

from vulcania_tools.bench.devices import Bench, Device, stored
from vulcania_tools.bench.results import Figure
from vulcania_web.components.pregens import pregens


def saved(count: int) -> dict[str, str]:
    models = zip(range(count), cycle(pregens().values()), strict=False)
    return stored(*(replace(model, id=f"c{n}", name=f"{n} {model.name}") for n, model in models))


def crowding(bench: Bench, timed: Callable[[Device], tuple[float, ...]], *names: str) -> Iterator[Figure]:
    """A result for each time that `timed` gives. The devices take turns, so that a busy moment falls on both alike."""
    with bench.device(saved(200)) as crowded, bench.device(saved(20)) as usual:
        rounds = [(timed(crowded), timed(usual)) for _ in range(bench.runs)]
    for n, name in enumerate(names):
        many, few = (median(times[n] for times in device) for device in zip(*rounds, strict=True))
        yield Figure(f"{name}, with 200 characters / with 20", many, few, 1.5)

"""Every route and kind of action on the accessibility tour: the ten slowest, 95th percentile, against a no-op tap."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from vulcania_tools.bench import campaign, replaying
from vulcania_tools.bench.devices import Bench, Device, stored
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.project import ROOT

PHONE, TABLET = (360, 740), (820, 1180)
SUSPECTS, SLOWEST, TAPS = 80, 10, 20
REST_MS = 60
"""The browser is still painting what is below the fold for a moment after the page that leads up to a tap."""
AIMS = {1: 2, 4: 4}
"""By how many times the CPU is slowed."""

Trail = Mapping[str, Any]


def tour() -> tuple[list[dict[str, str]], list[Trail]]:
    """The stored texts that trails start from, and the trails."""
    folders = os.pathsep.join(str(ROOT / each) for each in ("py", "tests/support"))
    command = [sys.executable, str(ROOT / "tests/support/trails.py")]
    found = json.loads(subprocess.check_output(command, env={**os.environ, "PYTHONPATH": folders}))
    return found["starts"], found["trails"]


@dataclass
class Walker:
    device: Device
    starts: Sequence[Mapping[str, str]]
    start: int | None = None
    screen: tuple[int, int] = PHONE

    def unaided(self, trail: Trail) -> float | None:
        """Time the tap with no finger, which is quicker. Gives None if the app refuses it."""
        self._lead_up_to(trail)
        time: float | None = self.device.page.evaluate("walk.unaided()")
        return time

    def tapped(self, trail: Trail, slow_down: Callable[[int], object], times: int) -> float:
        self._lead_up_to(trail)
        self.device.page.wait_for_timeout(REST_MS)
        slow_down(times)
        self.device.page.touchscreen.tap(2, 2)
        time: float = self.device.page.evaluate("walk.time")
        slow_down(1)
        return time

    def _lead_up_to(self, trail: Trail) -> None:
        page, screen = self.device.page, TABLET if " narrator" in trail["name"] else PHONE
        if screen != self.screen:
            page.set_viewport_size({"width": screen[0], "height": screen[1]})
        if trail["start"] != self.start:
            page.evaluate("texts => walk.beginWith(texts)", json.dumps(self.starts[trail["start"]]))
        self.start, self.screen = trail["start"], screen
        page.evaluate("trail => walk.leadUpTo(trail)", trail)


def slowest(times: Sequence[tuple[float | None, Trail]], count: int) -> list[tuple[float, Trail]]:
    return sorted(((time, trail) for time, trail in times if time), key=lambda each: -each[0])[:count]


def walk(
    bench: Bench, data: str, shared: Mapping[str, str], starts: Sequence[Mapping[str, str]], trails: Sequence[Trail]
) -> Iterator[Figure]:
    """Make each tap once, the slower ones twice more, and the slowest of those often enough for a percentile.

    The second round is on a slowed CPU. At full speed, the wait for a frame hides which of them does the most.
    """
    with bench.device() as device:
        page, walker = device.page, Walker(device, starts)
        session = page.context.new_cdp_session(page)

        def slow_down(times: int) -> None:
            session.send("Emulation.setCPUThrottlingRate", {"rate": times})

        still = {}
        for times in reversed(AIMS):
            slow_down(times)
            still[times] = percentile(device.static_tap_times(), 95)
        page.add_init_script(path=Path(replaying.__file__).with_name("walk.js"))
        device.open("#/dice")
        page.evaluate(
            "given => walk.begin(...given)", [Path(replaying.__file__).read_text("utf-8"), json.dumps(shared)]
        )
        first = slowest([(walker.unaided(trail), trail) for trail in trails], len(trails))
        yield Figure(f"{data}: kinds of tap made, of those on the tour", len(first), len(trails), unit="")
        for time, trail in first[:3]:
            yield Figure(f"The first time, {trail['name']}", time, still[1])
        again = [
            (min(walker.tapped(each, slow_down, max(AIMS)) for _ in range(2)), each) for _, each in first[:SUSPECTS]
        ]
        for times, aim in AIMS.items():
            timed = [
                (percentile([walker.tapped(trail, slow_down, times) for _ in range(TAPS)], 95), trail)
                for _, trail in slowest(again, SLOWEST)
            ]
            for time, trail in slowest(timed, SLOWEST):
                yield Figure(f"{'Slowed, ' * (times > 1)}{trail['name']}", time, still[times], aim)


def measure(bench: Bench) -> Iterator[Figure]:
    starts, trails = tour()
    yield from walk(bench, "A new user", {}, starts, trails)
    yield from walk(bench, "Ten years", stored(*campaign.library()), [*map(campaign.aged, starts)], trails)

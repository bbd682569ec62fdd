"""The whole memory of the page's process at its peak, from a warm start through taps in a fight. Needs Linux."""

import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from vulcania_tools.bench.devices import APP, STATIC, STOCK, Bench
from vulcania_tools.bench.measures.fight import FEW, NEXT_BUTTON, saved_fight
from vulcania_tools.bench.results import Figure
from vulcania_tools.workspace.browsers import has_webkit
from vulcania_tools.workspace.webkit import launch_webkit, virtual_screen

TAPS = 200
PLAY = f"for (let n = 0; n < 20; n++) ({NEXT_BUTTON})().click()"


def descendants(process: int) -> Iterator[int]:
    with suppress(OSError):  # it has ended
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            for child in map(int, children.read_text().split()):
                yield child
                yield from descendants(child)


def page_processes() -> list[Path]:
    folders = [Path(f"/proc/{process}") for process in descendants(os.getpid())]
    return [each for each in folders if re.search("--type=renderer|WebKitWebProcess", (each / "cmdline").read_text())]


def peak_megabytes() -> float:
    """The most that any page's process has had resident, the browser's own shared code included."""
    peaks = (re.findall(r"VmHWM:\s*(\d+)", (process / "status").read_text()) for process in page_processes())
    return max(int(kilobytes) for found in peaks for kilobytes in found) * 1024 / 1e6


def play(run: Callable[[str], object]) -> None:
    for _ in range(TAPS // 20):
        run(PLAY)


def in_chromium(bench: Bench, profile: str, address: str) -> float:
    with bench.blank_device(profile=profile) as device:
        device.visit(address)
        if address.startswith(APP):
            play(device.page.evaluate)
        return peak_megabytes()


def in_webkit(bench: Bench, address: str) -> float:
    """Its driver keeps nothing between launches, so the peak is reset once the app has been cached."""
    with (
        tempfile.TemporaryDirectory() as home,
        virtual_screen() as display,
        launch_webkit(display, Path(home)) as driver,
    ):

        def visit(address: str, until: str = "[data-ready]") -> None:
            driver.get(bench.host + address)
            driver.find_element("css selector", f"html{until}")

        driver.implicitly_wait(120)
        if address.startswith(APP):
            visit(APP, "[data-offline=ready]")
            driver.get(bench.host.replace("127.0.0.1", "localhost") + STATIC)  # another site takes another process
            time.sleep(5)
            visit(STATIC)
            driver.execute_script("Object.assign(localStorage, arguments[0])", saved_fight(FEW, 0))
            for process in page_processes():
                (process / "clear_refs").write_text("5")
        visit(address)
        if address.startswith(APP):
            play(driver.execute_script)
        return peak_megabytes()


def measure(bench: Bench) -> Iterator[Figure]:
    fight = f"{APP}#/fight"
    with tempfile.TemporaryDirectory() as profile:
        with bench.blank_device(profile=profile) as device:
            device.install()
            device.visit(STATIC)
            device.page.evaluate("items => Object.assign(localStorage, items)", saved_fight(FEW, 0))
        ours, stock, static = (in_chromium(bench, profile, address) for address in (fight, STOCK, STATIC))
    yield Figure(f"Chromium, after {TAPS} taps / the stock page", ours, stock, unit="MB")
    yield Figure("Chromium, a static page", static, unit="MB")
    if has_webkit():
        ours, stock, static = (in_webkit(bench, address) for address in (fight, STOCK, STATIC))
        yield Figure(f"WebKit, after {TAPS} taps / the stock page", ours, stock, unit="MB")
        yield Figure("WebKit, a static page", static, unit="MB")

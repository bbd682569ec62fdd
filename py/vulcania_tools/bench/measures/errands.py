"""What takes longer than a tap: backing up and importing ten years of play, printing, and the command line."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from statistics import median

from vulcania.character.character import Character
from vulcania_tools.bench import campaign
from vulcania_tools.bench.devices import STATIC, STOCK, Bench, stored
from vulcania_tools.bench.results import Figure
from vulcania_tools.project import ROOT

CHARACTER = ROOT / "data" / "pregens" / "rafo-poznak.json"


def timed(errand: Callable[[], object]) -> float:
    began = time.perf_counter()
    errand()
    return (time.perf_counter() - began) * 1000


def python(bench: Bench, *arguments: object) -> float:
    command, environment = [sys.executable, *map(str, arguments)], {**os.environ, "PYTHONPATH": str(ROOT / "py")}
    return median(timed(lambda: subprocess.check_output(command, env=environment)) for _ in range(bench.runs))


def measure(bench: Bench) -> Iterator[Figure]:
    backup, library = bench.folder / "backup.json", [*campaign.library()]
    with bench.device(stored(*library)) as device:
        device.visit(STOCK)
        stock = device.visit(STOCK).ready
        page = device.open("#/dice")
        button = page.get_by_role("button", name="Back up everything")

        def open_settings() -> None:
            page.evaluate("location.hash = '#/settings'")
            button.wait_for()

        def back_up() -> None:
            with page.expect_download() as download:
                button.tap()
            download.value.save_as(backup)

        yield Figure("Opening Settings, which reads every record / stock start", timed(open_settings), stock, 1)
        yield Figure(f"Backing up {len(library)} records / stock start", timed(back_up), stock, 1)
        device.visit(STATIC)
        blank = median(timed(page.pdf) for _ in range(bench.runs))
        device.open(f"#/characters/{next(each.id for each in library if isinstance(each, Character))}/print")
        yield Figure(
            "Printing a sheet to PDF / a static page", median(timed(page.pdf) for _ in range(bench.runs)), blank
        )

    with bench.device() as device:
        page = device.open("#/characters")
        page.get_by_role("button", name="Import").tap()
        take = page.locator("button[data-action='components.sharing.importing.take']")

        def preview() -> None:
            page.get_by_label("Choose a file").set_input_files(backup)
            take.wait_for()

        def take_in() -> None:
            take.tap()
            page.wait_for_selector("[data-toast]:not(.refused)")

        yield Figure("Previewing that backup on a new device / stock start", timed(preview), stock, 1)
        yield Figure("Importing it / stock start", timed(take_in), stock, 1)

    bare = python(bench, "-c", "pass")
    for name, arguments in {
        "sheet": ("sheet", CHARACTER),
        "catalog weapons": ("catalog", "weapons"),
        "check, of a character": ("check", CHARACTER),
        "check, of that backup": ("check", backup),
    }.items():
        yield Figure(
            f"vulcania {name} / a Python that does nothing", python(bench, "-m", "vulcania_tools", *arguments), bare
        )

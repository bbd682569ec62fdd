"""A phone to time things on."""

import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Locator, Page, Playwright

from vulcania_tools.project import ToolError
from vulcania_tools.workspace.browsers import system_chromium
from vulcania_tools.workspace.fingers import aim
from vulcania_web.storage.long_texts import text_for
from vulcania_web.storage.records import Record
from vulcania_web.storage.store import key_of

PROBE = Path(__file__).with_name("probe.js")
PATIENCE = 180_000
APP, STATIC, STOCK = "app/", "static/", "hashed/stock/"


def stored(*records: Record) -> dict[str, str]:
    """What `localStorage` holds on a device with these records."""
    return {key_of(type(record), record.id): text_for(record) for record in records}


@dataclass(frozen=True)
class Start:
    """Milliseconds from navigation."""

    picture: float | None
    """Until the page's content is on screen. The stock page has none."""
    ready: float
    """Until taps work."""
    kind: str


@dataclass(frozen=True)
class Device:
    """One tab of a browser with its own profile on disk."""

    page: Page
    host: str

    def slow_down(self, times: int) -> None:
        self.page.context.new_cdp_session(self.page).send("Emulation.setCPUThrottlingRate", {"rate": times})

    def visit(self, address: str) -> Start:
        """Load an address of the host afresh, such as `app/?start=plain#/dice`, and wait until taps work."""
        self.page.goto("about:blank")
        self.page.wait_for_timeout(300)  # lets the last page's memory be freed off the clock
        self.page.goto(self.host + address)
        self.page.wait_for_selector("html[data-ready], #loading[data-state=failed]", state="attached")
        if failure := self.page.locator("#loading pre").all_text_contents():
            raise ToolError(f"The app did not start: {failure[0]}")
        picture = None if address == STOCK else self.page.evaluate("probe.picture")
        return Start(picture, self.page.evaluate("probe.ready"), self.page.get_attribute("html", "data-ready") or "")

    def install(self) -> None:
        """Have the service worker cache the app."""
        self.visit(f"{APP}?start=warm")
        self.page.wait_for_selector("html[data-offline=ready]", state="attached")

    def visit_in_new_tab(self, address: str, slowdown: int = 1) -> Start:
        """As `visit`, but as a player opens the app: in a process that has compiled and loaded nothing yet."""
        with self.page.context.new_page() as page:
            tab = Device(page, self.host)
            tab.slow_down(slowdown)
            return tab.visit(address)

    def open(self, route: str) -> Page:
        """Start the app on a route, such as `#/dice`."""
        self.visit(APP + route)
        return self.page

    def tap_times(self, *targets: Locator, count: int = 60, guarded: bool = True) -> list[float]:
        """Tap the targets in turn, and give each tap's time until the next frame is drawn.

        Unless `guarded`, they are controls that take fast taps.
        """
        self.page.evaluate("probe.taps = []")
        for target in islice(cycle(targets), count):
            target.tap(position=aim(target) if guarded else None)
            self.page.evaluate("probe.taps.at(-1)")
        times: list[float] = self.page.evaluate("Promise.all(probe.taps)")
        return times

    def static_tap_times(self, count: int = 60) -> list[float]:
        """The baseline: taps on a static page's button that does nothing. Leaves the app."""
        self.visit(STATIC)
        return self.tap_times(self.page.get_by_role("button"), count=count, guarded=False)


@dataclass(frozen=True)
class Bench:
    """What each measure is given."""

    playwright: Playwright
    host: str
    folder: Path
    runs: int

    @contextmanager
    def blank_device(self, viewport: tuple[int, int] = (360, 740), profile: str | None = None) -> Iterator[Device]:
        """A browser that has never seen the app, unless it is launched again on a `profile` folder that has."""
        with (
            tempfile.TemporaryDirectory() as unused,
            self.playwright.chromium.launch_persistent_context(
                profile or unused,
                executable_path=system_chromium(),
                channel="chromium",
                viewport={"width": viewport[0], "height": viewport[1]},
                has_touch=True,
            ) as context,
        ):
            context.set_default_timeout(PATIENCE)
            context.add_init_script(path=PROBE)
            yield Device(context.pages[0], self.host)

    @contextmanager
    def device(
        self, storage: Mapping[str, str] | None = None, *, slowdown: int = 1, viewport: tuple[int, int] = (360, 740)
    ) -> Iterator[Device]:
        """A browser with the app cached by its service worker, and these items in its `localStorage`."""
        with self.blank_device(viewport) as device:
            device.install()
            device.visit(STATIC)
            device.page.evaluate("items => Object.assign(localStorage, items)", dict(storage or {}))
            device.slow_down(slowdown)
            yield device

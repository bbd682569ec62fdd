"""Starts WebKitGTK, the nearest thing on Linux to an iPhone's browser, on a virtual screen."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from selenium.webdriver.webkitgtk.options import Options
from selenium.webdriver.webkitgtk.service import Service
from selenium.webdriver.webkitgtk.webdriver import WebDriver


@contextmanager
def virtual_screen() -> Iterator[str]:
    """Start Xvfb on a free display, and give the display's name.

    By default it resets when a browser closes, and turns away one that opens just then.
    """
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        assert xvfb.stdout
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def launch_webkit(display: str, home: Path) -> Iterator[WebDriver]:
    """A phone-sized window. `home` takes whatever the browser writes."""
    folders = {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("CACHE", "CONFIG", "DATA")}
    no_graphics_card = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "WEBKIT_DISABLE_DMABUF_RENDERER": "1"}
    environment = os.environ | folders | no_graphics_card | {"DISPLAY": display, "NO_AT_BRIDGE": "1"}
    with WebDriver(Options(), Service(str(shutil.which("WebKitWebDriver")), env=environment)) as driver:
        driver.set_window_size(400, 860)
        yield driver

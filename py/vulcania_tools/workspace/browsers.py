"""Find or install the browsers that the tests and the benchmark drive."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

from vulcania_tools.project import ToolError, run, say


def system_chromium() -> str | None:
    names = (os.environ.get("CHROMIUM", "chromium"), "google-chrome", "chromium-browser")
    return next(filter(None, map(shutil.which, names)), None)


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    """The Chromium on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=system_chromium(), channel="chromium", args=flags)


def system_firefox() -> str | None:
    return shutil.which("firefox-esr") or shutil.which("firefox")


def has_webkit() -> bool:
    return all(map(shutil.which, ("WebKitWebDriver", "Xvfb")))


def can_use_apt() -> bool:
    return bool(shutil.which("apt-get")) and os.geteuid() == 0


def apt_install(*packages: str) -> None:
    if not can_use_apt():
        raise ToolError(f"Cannot install {' and '.join(packages)} without root and apt-get.")
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    quietly = ("env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq")
    run(f"Installing {' and '.join(packages)}", *quietly, "install", *packages)


def install_chromium() -> None:
    if system_chromium():
        return
    with sync_playwright() as playwright:
        if Path(playwright.chromium.executable_path).exists():
            return
    with suppress(ToolError):
        run("Downloading Chromium", sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
        if can_use_apt():
            run("Installing Chromium's libraries", sys.executable, "-m", "playwright", "install-deps", "chromium")
        return
    try:
        apt_install("chromium")
    except ToolError as error:
        raise ToolError("Chromium or Chrome is needed. Put it on PATH, or its path in CHROMIUM.") from error


def install_webkit() -> None:
    """Install WebKit. WebKit is the iPhone's engine. Its tests are skipped where it cannot be had."""
    if has_webkit():
        return
    try:
        apt_install("webkit2gtk-driver", "xvfb")
    except ToolError as error:
        say(f"The WebKit tests will be skipped. {error}")


def install_firefox() -> None:
    """Install Firefox, to pair with Chromium at a live table. Its test is skipped where it cannot be had."""
    if system_firefox():
        return
    try:
        apt_install("firefox-esr")
    except ToolError as error:
        say(f"The Firefox test will be skipped. {error}")

"""Take the README's screenshots."""

import argparse

from vulcania_tools.project import DIST, ROOT
from vulcania_tools.screenshots import take_screenshots
from vulcania_tools.tasks import build
from vulcania_tools.workspace import browsers


def perform(arguments: argparse.Namespace) -> None:
    browsers.install_chromium()
    build.perform(arguments)
    take_screenshots(DIST, ROOT / "docs" / "screenshots")

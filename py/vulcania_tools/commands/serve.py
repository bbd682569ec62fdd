"""Serve the app to a browser."""

import argparse
from pathlib import Path

from vulcania_tools import server
from vulcania_tools.project import ToolError

PACKAGED_SITE = Path(server.__file__).parent / "dist"

add_arguments = server.add_arguments


def run(arguments: argparse.Namespace) -> None:
    if not PACKAGED_SITE.is_dir():
        raise ToolError("This copy holds no built site. In a checkout, run: python3 build.py serve")
    server.serve(PACKAGED_SITE, arguments.port, lan=arguments.lan)

"""Build the site and serve it."""

import argparse

from vulcania_tools import server
from vulcania_tools.project import DIST
from vulcania_tools.tasks import build


def perform(arguments: argparse.Namespace) -> None:
    build.perform(arguments)
    server.serve(DIST, arguments.port, lan=arguments.lan)

"""Measure speed, as ratios within one run."""

import argparse

from vulcania_tools.bench.runner import run_benchmarks
from vulcania_tools.project import DIST
from vulcania_tools.tasks import build
from vulcania_tools.workspace import browsers


def perform(arguments: argparse.Namespace) -> None:
    browsers.install_chromium()
    build.perform(arguments)
    run_benchmarks(DIST, arguments.only, arguments.runs)

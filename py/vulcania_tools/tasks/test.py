"""Run lint, types, the import rules and every test, or only the quick tests."""

import argparse
import sys

from vulcania_tools.project import run
from vulcania_tools.tasks import build
from vulcania_tools.workspace import browsers, packages


def perform(arguments: argparse.Namespace) -> None:
    python = (sys.executable, "-m")
    pytest = (*python, "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal")
    if arguments.quick:
        run("The quick tests", *pytest, "-m", "not sweep", "tests/rules", "tests/pages")
        return
    run("Lint", *python, "ruff", "check")
    run("Formatting", *python, "ruff", "format", "--check")
    run("Types", *python, "mypy")
    run("The import rule", packages.VENV_PYTHON.with_name("lint-imports"), "--no-logo")
    browsers.install_chromium()
    browsers.install_webkit()
    browsers.install_firefox()
    build.perform(arguments)
    run("Tests", *pytest, "--durations=5")

"""Read `build.py`'s arguments, install what the task needs, and only then load the task by its name."""

import argparse
import importlib
import os
import subprocess
import sys

from vulcania_tools import server
from vulcania_tools.project import ROOT, ToolError
from vulcania_tools.workspace import packages


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="python3 build.py", description="With no task, writes the site to dist/.")
    top.set_defaults(task="build", plain=False, needs_test_tools=False)
    tasks = top.add_subparsers(metavar="TASK")

    building = tasks.add_parser("build", help="write the site to dist/")
    serving = tasks.add_parser("serve", help="build the site and serve it")
    serving.set_defaults(task="serve")
    server.add_arguments(serving)
    for task in (top, building, serving):
        task.add_argument("--plain", action="store_true", default=argparse.SUPPRESS, help="skip the warm start")

    testing = tasks.add_parser("test", help="run lint, types, the import rule and every test")
    testing.set_defaults(task="test", needs_test_tools=True)
    testing.add_argument("--quick", action="store_true", help="only tests/rules and tests/pages, without the sweeps")

    timing = tasks.add_parser("bench", help="measure speed, as ratios within one run")
    timing.set_defaults(task="bench", needs_test_tools=True)
    timing.add_argument("--only", action="append", metavar="NAME", help="a module of vulcania_tools/bench/measures")
    timing.add_argument("--runs", type=int, default=5, metavar="N", help="starts to take the median of (default 5)")

    shooting = tasks.add_parser("shots", help="take the README's screenshots")
    shooting.set_defaults(task="shots", needs_test_tools=True)
    return top


def rerun_in_venv() -> int:
    command = [str(packages.VENV_PYTHON), str(ROOT / "build.py"), *sys.argv[1:]]
    if os.name == "posix":
        os.execv(command[0], command)  # keeps the process id, so stopping it stops the server
    return subprocess.run(command, check=False).returncode


def main() -> int:
    arguments = parser().parse_args()
    try:
        if not packages.in_venv():
            packages.create_venv()
            return rerun_in_venv()
        packages.install_node_packages()
        packages.install_python_packages(for_tests=arguments.needs_test_tools)
        os.environ["PYTHONPATH"] = str(ROOT / "py")
        importlib.import_module(f"{__package__}.{arguments.task}").perform(arguments)
    except ToolError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0

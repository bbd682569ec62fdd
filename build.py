#!/usr/bin/env python3
"""Set up, build, serve, test or benchmark the companion. `python3 build.py --help` lists the tasks."""

import sys
from pathlib import Path

if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python gets to run
        sys.exit("Python 3.11 or newer is needed: https://www.python.org/downloads/")
    sys.path.insert(0, str(Path(__file__).resolve().parent / "py"))
    from vulcania_tools.tasks.main import main

    sys.exit(main())

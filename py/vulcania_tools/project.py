"""Where things are in a checkout, and how the tools talk to the person running them."""

import subprocess
import sys
import tomllib
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
NODE_MODULES = ROOT / "node_modules"


class ToolError(Exception):
    """Something the person at the keyboard can put right. Shown as one message, without a traceback."""


def metadata() -> dict[str, Any]:
    """The `[project]` table of pyproject.toml."""
    table: dict[str, Any] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return table


def say(step: str) -> None:
    print(f"==> {step}", file=sys.stderr, flush=True)


def run(step: str, *command: str | Path, cwd: Path = ROOT) -> None:
    """Announce a step and run its command, which prints its own progress."""
    say(step)
    if subprocess.run(command, cwd=cwd, check=False).returncode:
        raise ToolError(f"{step} failed; the cause is above.")

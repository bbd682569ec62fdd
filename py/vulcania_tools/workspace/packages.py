"""Bring `.venv` and `node_modules` up to the lock files, and leave them alone when they already are."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path

from vulcania_tools.project import NODE_MODULES, ROOT, ToolError, run

VENV = ROOT / ".venv"
VENV_PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "requirements.lock"
BROWSER_LIBRARIES = ("attrs", "cattrs", "jinja2", "markupsafe", "mistune", "segno", "typing-extensions")
OLDEST_NODE = 20


def canonical(name: str) -> str:
    return re.sub(r"[-_.]+", "-", name).lower()


def pins() -> dict[str, str]:
    """The locked version of each Python package."""
    found = re.findall(r"^([\w.-]+)==(\S+)", LOCK.read_text("utf-8"), re.MULTILINE)
    return {canonical(name): version for name, version in found}


def build_requirements() -> list[str]:
    """What building the site needs: the libraries that it sends to the browser."""
    return [f"{name}=={version}" for name, version in pins().items() if name in BROWSER_LIBRARIES]


def in_venv() -> bool:
    return Path(sys.prefix).resolve() == VENV.resolve()


def create_venv() -> None:
    if VENV_PYTHON.exists():
        return
    try:
        run("Creating .venv", sys.executable, "-m", "venv", VENV)
    except ToolError as error:
        VENV_PYTHON.unlink(missing_ok=True)  # so that the next run does not take it for a finished one
        raise ToolError("Python's venv module is needed. On Debian or Ubuntu: apt install python3-venv") from error


def install_python_packages(*, for_tests: bool) -> None:
    """Install into the running interpreter whatever differs from the lock."""
    installed = {f"{canonical(package.name)}=={package.version}" for package in distributions()}
    wanted = [f"{name}=={version}" for name, version in pins().items()] if for_tests else build_requirements()
    if missing := [requirement for requirement in wanted if requirement not in installed]:
        run("Installing Python packages", sys.executable, "-m", "pip", "install", "--constraint", LOCK.name, *missing)


def program(name: str) -> str:
    """The path of `node` or `npm`."""
    if path := shutil.which(name):
        return path
    raise ToolError(f"Node.js {OLDEST_NODE} or newer is needed, and `{name}` is not on PATH: https://nodejs.org/")


def installed_version(package: str) -> str | None:
    manifest = NODE_MODULES / package / "package.json"
    return json.loads(manifest.read_bytes())["version"] if manifest.exists() else None


def install_node_packages() -> None:
    version = subprocess.check_output([program("node"), "--version"], text=True).strip()
    if int(version.lstrip("v").partition(".")[0]) < OLDEST_NODE:
        raise ToolError(f"Node.js {OLDEST_NODE} or newer is needed, and this is {version}: https://nodejs.org/")
    locked = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    if any(
        installed_version(path.removeprefix("node_modules/")) != entry["version"]
        for path, entry in locked.items()
        if path and not entry.get("optional")
    ):
        run("Installing Node packages", program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund")

"""Gathers the Python that goes to the browser: the app, its libraries, and micropip."""

import json
import sys
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from vulcania_tools.project import ROOT, run
from vulcania_tools.site.archives import unzip
from vulcania_tools.site.bytecode import PYODIDE
from vulcania_tools.site.cache import Files, cached, read_tree
from vulcania_tools.workspace.packages import BROWSER_LIBRARIES

APP_PACKAGES = ("vulcania", "vulcania_magazine", "vulcania_web")


def app_files() -> Files:
    files = read_tree(ROOT / "data", "data/")
    for package in APP_PACKAGES:
        files |= read_tree(ROOT / "py" / package, f"{package}/")
    return files


def main_script() -> bytes:
    """The Python in index.html that PyScript runs."""
    return (ROOT / "index.html").read_bytes().partition(b'<script type="py"')[2].partition(b">")[2].partition(b"</")[0]


def library_sources() -> Files:
    """The `.py` files of the versions that the tests run on. MarkupSafe works without its C extension."""
    return {
        file.as_posix(): file.read_binary()
        for name in BROWSER_LIBRARIES
        for file in distribution(name).files or ()
        if file.suffix == ".py" and ".." not in file.parts
    }


def micropip_files() -> Files:
    """The version that Pyodide names. Pyodide's npm package lacks it, and an older Python cannot install it."""
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())
    version = lock["packages"]["micropip"]["version"]

    def download() -> Files:
        with tempfile.TemporaryDirectory() as folder:
            wheel_only = ("--no-deps", "--only-binary=:all:", f"--python-version={lock['info']['python']}")
            pip = (sys.executable, "-m", "pip", "download", "--quiet", "--dest", folder)
            run("Downloading micropip", *pip, *wheel_only, f"micropip=={version}")
            return read_tree(Path(folder))

    (wheel,) = cached("micropip", version, download).values()
    return unzip(wheel)

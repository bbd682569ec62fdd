"""Runs in Pyodide before the snapshot is taken. A snapshot holds no files, so it loads all there is to load."""

import gc
import importlib
import site
import sys
import zipfile
import zipimport
from pathlib import Path
from textwrap import dedent
from types import SimpleNamespace
from typing import Any

RUN_BY_PYODIDE = (
    "{}",
    "import importlib; importlib",
    "import __main__; __main__.__dict__",
    "import builtins; builtins.__dict__",
)


def compile_ahead(*sources: str) -> None:
    """Have Pyodide find these scripts compiled, so that a warm start need not wake Python's compiler.

    A browser translates each WebAssembly function as it is first called, and the compiler has hundreds.
    """
    base: Any = importlib.import_module("_pyodide._base")
    runner = base.CodeRunner
    compiled = {dedent(source).strip(): runner(source).compile() for source in sources}

    def find(source: str, **options: Any) -> Any:
        known = compiled.get(dedent(source).strip())
        return SimpleNamespace(compile=lambda: known) if known else runner(source, **options)

    base.CodeRunner = find


def forget_archive(path: str) -> None:
    """Drop the list of a zip file's contents, as all of them are loaded."""
    sys.path.remove(path)
    zipimport.zipimporter(path).invalidate_caches()


def main() -> None:
    packages = site.getsitepackages()[0]
    with zipfile.ZipFile("/in/app.whl") as wheel:
        wheel.extractall(packages)
    with zipfile.ZipFile(f"{packages}/vulcania.zip") as code:
        paths = [path for path in code.namelist() if not path.startswith("vulcania_web/compiled/")]
    importlib.invalidate_caches()
    importlib.import_module("vulcania_web.preload").preload()
    for path in paths:
        importlib.import_module(path.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
    forget_archive(f"{packages}/vulcania.zip")
    compile_ahead(*RUN_BY_PYODIDE, Path("/in/main.py").read_text("utf-8"))
    gc.collect()
    gc.freeze()  # what is loaded now stays for good, so no collection during play need walk it


if __name__ == "__main__":
    main()

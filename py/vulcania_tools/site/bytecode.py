"""Compiles Python for the browser. Bytecode is particular to a Python version, so Pyodide itself does it."""

import json
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from vulcania_tools.project import NODE_MODULES
from vulcania_tools.site.archives import make_zip, unzip
from vulcania_tools.site.cache import Files, cached, cached_each, digest
from vulcania_tools.site.node import SCRIPTS, run_script

PYODIDE = NODE_MODULES / "pyodide"
EMPTIED = ("urllib/request.py",)
"""The QR library's XML helpers import this and never call it. It would bring HTTP, TLS and mail along."""


@dataclass(frozen=True)
class Module:
    """One compiled source file, and the dotted names that its import statements mention."""

    path: str
    bytecode: bytes
    imports: list[str]
    lazy_imports: list[str]
    """Those made inside a function or under a condition."""

    @property
    def name(self) -> str:
        return self.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


@dataclass(frozen=True)
class Compiled:
    modules: list[Module]
    built_in: list[str]
    """The modules that are part of the interpreter itself."""


@cache
def compiler_version() -> str:
    scripts = [(SCRIPTS / name).read_bytes() for name in ("compile.py", "pyodide.mjs")]
    return digest((PYODIDE / "package.json").read_bytes(), *scripts)


def run_compiler(step: str, sources: Files, stdlib: bytes) -> Files:
    inputs = {"stdlib.zip": stdlib, "empty.zip": make_zip({}), "sources.zip": make_zip(sources, zipfile.ZIP_STORED)}
    return run_script(step, "pyodide.mjs", inputs, program="compile.py")


def read_modules(sources: Files, results: Files) -> list[Module]:
    return [Module(path, results[f"{path}c"], **json.loads(results[f"{path}.json"])) for path in sources]


def compile_once(step: str, title: str, sources: Files, stdlib: bytes) -> Compiled:
    """Compile code that changes only with a lock file."""
    key = digest(compiler_version(), sources)
    results = unzip(cached(step, key, lambda: run_compiler(title, sources, stdlib))["compiled.zip"])
    return Compiled(read_modules(sources, results), json.loads(results["built-in.json"]))


def python_sources(files: Files) -> Files:
    return {path: content for path, content in files.items() if path.endswith(".py")}


def bytecode_files(modules: list[Module]) -> Files:
    return {f"{module.path}c": module.bytecode for module in modules}


@cache
def standard_library() -> Compiled:
    """Compile the standard library: all of it, Pyodide's own packages included."""
    stock = (PYODIDE / "python_stdlib.zip").read_bytes()
    sources = python_sources(unzip(stock)) | dict.fromkeys(EMPTIED, b"")
    sources["sitecustomize.py"] = (SCRIPTS / "sitecustomize.py").read_bytes()
    return compile_once("stdlib", "Compiling the standard library (once)", sources, stock)


@cache
def compiler_stdlib() -> bytes:
    """The compiled library that the build's own Pyodide runs on.

    Pyodide starts three times as fast on this as on the stock library.
    """
    return make_zip(bytecode_files(standard_library().modules), zipfile.ZIP_STORED)


def compile_libraries(sources: Files) -> list[Module]:
    return compile_once("libraries", "Compiling the libraries (once)", sources, compiler_stdlib()).modules


def compile_app(sources: Files) -> list[Module]:
    """Compile only the files that changed."""

    def compile_changed(changed: Files) -> Iterator[tuple[str, Files]]:
        step = f"Compiling {len(changed)} of the app's {len(sources)} modules and templates"
        results = unzip(run_compiler(step, changed, compiler_stdlib())["compiled.zip"])
        for path in changed:
            yield path, {name: results[name] for name in (f"{path}c", f"{path}.json")}

    return read_modules(sources, cached_each("bytecode", compiler_version(), sources, compile_changed))

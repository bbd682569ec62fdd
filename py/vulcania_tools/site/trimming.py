"""Works out which modules the browser needs by following import statements from the app."""

from collections.abc import Iterable, Iterator

from vulcania_tools.project import ToolError
from vulcania_tools.site.bytecode import Module

BROWSER_MODULES = {"js", "pyodide_js"}

# Imported by the interpreter's C code, by the start-up scripts, or by a name worked out at run time.
UNSEEN_IMPORTS = (
    *(f"_pyodide.{name}" for name in ("_future_helper", "_importhook", "docstring", "jsbind")),
    *(f"pyodide.{name}" for name in ("_package_loader", "code", "ffi", "webloop")),
    *(
        "_pylong",
        "_strptime",
        "_sysconfigdata__emscripten_wasm32-emscripten",
        "random",
        "site",
        "sitecustomize",
        "traceback",
        "warnings",
    ),
    *(f"mistune.plugins.{name}" for name in ("footnotes", "formatting", "table")),
    *(f"encodings.{name}" for name in ("ascii", "cp437", "cp1252", "idna", "latin_1", "unicode_escape")),
    *(f"encodings.utf_{name}" for name in ("8", "8_sig", "16", "16_be", "16_le", "32", "32_be", "32_le")),
)

# Libraries import these only to serve a terminal, a debugger, a network, a self-test or another platform. Such
# imports are not followed. The app's own always are, and so is any that a module makes unconditionally.
OUT_OF_PLACE = (
    *("_pyrepl", "argparse", "code", "doctest", "getopt", "optparse", "pdb", "pydoc", "rlcompleter", "unittest"),
    *("concurrent.futures.interpreter", "concurrent.futures.process", "multiprocessing", "tracemalloc"),
    *("ftplib", "http", "ssl", "urllib.request", "webbrowser", "pyodide.console"),
    *("bz2", "compression.zstd", "lzma", "plistlib", "py_compile", "xml"),
    *("_pydatetime", "_pyio", "email.policy", "email.contentmanager", "email.headerregistry"),
    *("asyncio.windows_events", "asyncio.windows_utils", "ctypes", "difflib", "pyodide._nodesock_transport"),
    *("_py_abc", "_threading_local", "micropip._compat._compat_not_in_pyodide", "statistics"),
)


def lineage(name: str) -> Iterator[str]:
    """`a.b.c`, `a.b`, `a`."""
    while name:
        yield name
        name = name.rpartition(".")[0]


def check_imports(app: Iterable[Module], available: Iterable[Module], built_in: Iterable[str]) -> None:
    """Refuse an app that imports what the browser will not have, even if only inside a function."""
    packages = {module.name.partition(".")[0] for module in available} | BROWSER_MODULES | set(built_in)
    for module in app:
        for name in module.imports + module.lazy_imports:
            if name.partition(".")[0] not in packages:
                raise ToolError(f"{module.path} imports {name}, which is not sent to the browser.")


def reachable(roots: Iterable[Module], available: Iterable[Module]) -> set[str]:
    """The names of the modules that importing and running the roots can load."""
    by_name = {module.name: module for module in available}
    pending = [*UNSEEN_IMPORTS]
    for root in roots:
        pending += [root.name, *root.imports, *root.lazy_imports]
    found: set[str] = set()
    while pending:
        for name in lineage(pending.pop()):
            if name in by_name and name not in found:
                found.add(name)
                pending += by_name[name].imports
                pending += [lazy for lazy in by_name[name].lazy_imports if set(lineage(lazy)).isdisjoint(OUT_OF_PLACE)]
    return found

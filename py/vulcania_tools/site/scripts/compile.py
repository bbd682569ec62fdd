"""Runs in Pyodide: for each X.py in sources.zip, writes X.pyc and X.py.json (its imports) to compiled.zip."""

import ast
import importlib.machinery
import importlib.util
import json
import marshal
import sys
import zipfile
from collections.abc import Iterator

NEVER_RUN = ("TYPE_CHECKING", "__name__ == '__main__'")
MAY_NOT_RUN = (ast.FunctionDef, ast.AsyncFunctionDef, ast.If, ast.ExceptHandler)
# The app runs exactly as it was tested, and Pyodide reads its own docstrings. The rest loses docstrings and asserts.
UNOPTIMISED = ("vulcania", "pyodide/", "_pyodide/")


def imports(node: ast.AST, package: str, *, lazy: bool = False) -> Iterator[tuple[str, bool]]:
    """Each imported name, and whether its statement may not run. `from a import b` gives `a` and `a.b`."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
        yield base, lazy
        yield from ((f"{base}.{alias.name}", lazy) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test).endswith(NEVER_RUN):
        children = list(node.orelse)
    for child in children:
        if not isinstance(child, ast.expr):
            yield from imports(child, package, lazy=lazy or isinstance(node, MAY_NOT_RUN))


def main() -> None:
    with zipfile.ZipFile("/in/sources.zip") as sources, zipfile.ZipFile("/out/compiled.zip", "w") as compiled:
        for path in sources.namelist():
            tree = ast.parse(sources.read(path), path)
            code = compile(tree, path, "exec", dont_inherit=True, optimize=0 if path.startswith(UNOPTIMISED) else 2)
            compiled.writestr(f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            found = sorted(set(imports(tree, path.rpartition("/")[0].replace("/", "."))))
            eager, deferred = ([name for name, lazy in found if lazy == wanted] for wanted in (False, True))
            compiled.writestr(f"{path}.json", json.dumps({"imports": eager, "lazy_imports": deferred}))
        frozen = sorted(filter(importlib.machinery.FrozenImporter.find_spec, sys.stdlib_module_names))
        compiled.writestr("built-in.json", json.dumps([*sys.builtin_module_names, *frozen]))


if __name__ == "__main__":
    main()

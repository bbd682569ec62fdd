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
# Pyodide reads its own docstrings, and the app keeps its asserts, so that it runs as it was tested.
READ_THEMSELVES = ("pyodide/", "_pyodide/")
APP = "vulcania"


class WithoutNotes(ast.NodeTransformer):
    """Drops docstrings, and the annotations of undecorated functions: only an action's are ever read."""

    def visit_Expr(self, node: ast.Expr) -> ast.stmt:
        return ast.copy_location(ast.Pass(), node) if isinstance(node.value, ast.Constant) else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.ClassDef:
        self.generic_visit(node)
        if any("dataclass" in ast.unparse(decorator) for decorator in node.decorator_list):
            node.body.insert(0, ast.Expr(ast.Constant(node.name)))  # or it would slowly write itself a docstring
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.FunctionDef:
        self.generic_visit(node)
        if not node.decorator_list:
            node.returns = None
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
        return node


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
            if path.startswith(APP):
                tree = ast.fix_missing_locations(WithoutNotes().visit(tree))
            optimize = 0 if path.startswith((APP, *READ_THEMSELVES)) else 2
            code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
            compiled.writestr(f"{path}c", importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code))
            found = sorted(set(imports(tree, path.rpartition("/")[0].replace("/", "."))))
            eager, deferred = ([name for name, lazy in found if lazy == wanted] for wanted in (False, True))
            compiled.writestr(f"{path}.json", json.dumps({"imports": eager, "lazy_imports": deferred}))
        frozen = sorted(filter(importlib.machinery.FrozenImporter.find_spec, sys.stdlib_module_names))
        compiled.writestr("built-in.json", json.dumps([*sys.builtin_module_names, *frozen]))


if __name__ == "__main__":
    main()

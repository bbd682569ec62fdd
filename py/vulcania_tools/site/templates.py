"""Turns the page templates into Python modules, so that the browser never parses one."""

import importlib
from collections.abc import Iterator

from jinja2 import Environment, ModuleLoader, TemplateSyntaxError

from vulcania_tools.project import ToolError
from vulcania_tools.site.cache import Files, cached_each, digest, recipe

PACKAGE = "vulcania_web/"


def translate(templates: Files) -> Iterator[tuple[str, Files]]:
    environment: Environment = importlib.import_module("vulcania_web.framework.templates").environment
    for name, text in templates.items():
        try:
            source = environment.compile(text.decode(), name, raw=True, defer_init=True)
        except TemplateSyntaxError as error:
            raise ToolError(f"py/{PACKAGE}{name}, line {error.lineno}: {error.message}") from error
        yield name, {ModuleLoader.get_module_filename(name): source.encode()}


def precompile(app_files: Files) -> Files:
    """The app's files, with the templates replaced by the `compiled` folder that `framework.templates` reads."""
    paths = [path for path in app_files if path.startswith(PACKAGE) and path.endswith(".html")]
    templates = {path.removeprefix(PACKAGE): app_files[path] for path in paths}
    settings = digest(recipe(), app_files[f"{PACKAGE}framework/templates.py"])
    compiled = cached_each("templates", settings, templates, translate)
    others = {path: content for path, content in app_files.items() if path not in paths}
    others["templates.txt"] = "\n".join(templates).encode()
    return others | {f"{PACKAGE}compiled/{name}": content for name, content in compiled.items()}

"""The build's own logic: what it keeps, what it sends, and what it refuses."""

import pytest

from vulcania_tools.project import ToolError
from vulcania_tools.site import cache, licences, trimming
from vulcania_tools.site.assemble import write_site
from vulcania_tools.site.bytecode import Module, compile_app
from vulcania_tools.site.templates import precompile
from vulcania_tools.workspace import packages


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "CACHE", tmp_path)


def module(path, imports=(), lazy=()):
    return Module(path, b"", list(imports), list(lazy))


def test_a_step_runs_again_only_for_new_inputs(empty_cache):
    assert cache.cached("step", "a", lambda: {"x/y": b"first"}) == {"x/y": b"first"}
    assert cache.cached("step", "a", lambda: {"x/y": b"second"}) == {"x/y": b"first"}
    assert cache.cached("step", "b", lambda: {"x/y": b"third"}) == {"x/y": b"third"}


def test_only_changed_sources_are_made_again(empty_cache):
    made = []

    def shout(sources):
        made.append(sorted(sources))
        return [(path, {f"{path}!": text.upper()}) for path, text in sources.items()]

    cache.cached_each("step", "", {"a": b"a", "b": b"b", "gone": b""}, shout)
    assert cache.cached_each("step", "", {"a": b"a", "b": b"new"}, shout) == {"a!": b"A", "b!": b"NEW"}
    assert made == [["a", "b", "gone"], ["b"]]


def test_a_rebuilt_site_holds_nothing_of_the_last(tmp_path):
    write_site(tmp_path, {"index.html": b"old", "hashed/1/a.js": b"1"})
    write_site(tmp_path, {"index.html": b"new", "hashed/2/a.js": b"2"})
    assert cache.read_tree(tmp_path) == {"index.html": b"new", "hashed/2/a.js": b"2"}
    assert not (tmp_path / "hashed" / "1").exists()


def test_the_compiler_finds_imports_wherever_they_are():
    source = b"import csv\nfrom . import b\nif TYPE_CHECKING:\n import pdb\ndef f():\n from html import parser\n"
    (compiled,) = compile_app({"vulcania/a.py": source})
    assert compiled.imports == ["csv", "vulcania", "vulcania.b"]
    assert compiled.lazy_imports == ["html", "html.parser"]


def test_the_library_is_cut_to_what_the_app_can_reach():
    library = [
        module("json/__init__.py", lazy=["codecs", "pdb"]),
        module("json/tool.py", ["argparse"]),
        *(module(f"{name}.py") for name in ("argparse", "codecs", "pdb", "sqlite3", "unittest")),
    ]
    app = module("app.py", lazy=["json.tool", "unittest"])
    assert trimming.reachable([app], library) == {"json", "json.tool", "argparse", "codecs", "unittest"}


def test_an_import_that_the_browser_lacks_stops_the_build():
    app = module("vulcania/export.py", ["js", "math"], lazy=["pypdf"])
    with pytest.raises(ToolError, match=r"vulcania/export\.py imports pypdf"):
        trimming.check_imports([app], [app], built_in=["math"])


def test_a_broken_template_is_named_with_its_line(empty_cache):
    with pytest.raises(ToolError, match=r"py/vulcania_web/a\.html, line 2"):
        precompile({"vulcania_web/framework/templates.py": b"", "vulcania_web/a.html": b"<p>\n{% if %}"})


def test_a_missing_node_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ToolError, match=r"Node\.js 20 or newer is needed"):
        packages.install_node_packages()


def test_a_bundled_package_or_a_set_of_icons_without_a_licence_stops_the_build(monkeypatch, tmp_path):
    monkeypatch.setattr(licences, "ROOT", tmp_path)
    monkeypatch.setattr(licences, "ASSETS", tmp_path / "assets")
    manifest = b'{"name": "reader", "version": "2.0"}'
    files = {"package.json": b'{"dependencies": {}}', "node_modules/reader/package.json": manifest}
    cache.write_tree(tmp_path, files | {"node_modules/reader/license.js": b"", "assets/icons/beasts/bat.svg": b""})
    with pytest.raises(ToolError, match=r"assets/licences/reader\.txt"):
        list(licences.npm_notices(["node_modules/reader"]))
    with pytest.raises(ToolError, match=r"assets/licences/beasts\.txt"):
        list(licences.icon_notices())

    cache.write_tree(tmp_path, {"node_modules/reader/wasm/LICENSE_JPEG": b"Own", "assets/licences/reader.txt": b"Ours"})
    assert list(licences.npm_notices(["node_modules/reader"])) == [("reader 2.0", "Ours\n\nOwn")]

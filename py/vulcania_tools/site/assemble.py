"""Runs every step and writes the site.

Everything under hashed/ has its content's hash in its path, so a page can only ever load files of its own build.
"""

import base64
import hashlib
import json
import shutil
from pathlib import Path

from vulcania_tools.project import NODE_MODULES, ROOT
from vulcania_tools.site.cache import Files, cached, digest, read_tree, recipe, replace_file
from vulcania_tools.site.licences import notices
from vulcania_tools.site.node import run_script
from vulcania_tools.site.pages import build_pages
from vulcania_tools.site.python import Python, build_python


def bundle(python: Python) -> Files:
    key = digest(recipe(), read_tree(ROOT / "assets"), json.dumps(python.settings))
    return cached(
        "bundle", key, lambda: run_script("Bundling scripts and styles", "bundle.mjs", {}, python=python.settings)
    )


def pdf_reader() -> Files:
    """PDF.js for older browsers, with its decoders and fonts, and without its sandbox for a PDF's scripts."""
    package = NODE_MODULES / "pdfjs-dist"
    folder = f"hashed/pdfjs-{json.loads((package / 'package.json').read_bytes())['version']}"
    scripts = {f"{name}.js": package / "legacy" / "build" / f"{name}.min.mjs" for name in ("pdf", "pdf.worker")}
    data = {path.name: path for pattern in ("wasm/*.wasm", "standard_fonts/*.*") for path in package.glob(pattern)}
    return {f"{folder}/{name}": path.read_bytes() for name, path in sorted((scripts | data).items())}


def service_worker(script: bytes, build: str, files: Files) -> bytes:
    """The worker's script, after the list of files that make up this build."""
    hashes = {path: base64.b64encode(hashlib.sha256(content).digest()).decode() for path, content in files.items()}
    listing = {"id": build, "files": hashes}
    return f"self.SITE={json.dumps(listing)};\n".encode() + script


def site_files(*, warm: bool = True, app_files: Files | None = None) -> Files:
    """Every file of the site. A benchmark passes `app_files` to build the app with a part left out."""
    python = build_python(warm=warm, app_files=app_files)
    bundled = bundle(python)
    entries, script = json.loads(bundled.pop("entries.json")), bundled.pop("sw.js")
    licences = notices(json.loads(bundled.pop("packages.json")))
    files = python.files | bundled | pdf_reader() | read_tree(ROOT / "assets" / "static") | {"licences.txt": licences}
    build = digest(script, files, build_pages(entries, python.wheel_name, build=""))
    files |= build_pages(entries, python.wheel_name, build)
    return files | {"sw.js": service_worker(script, build, files)}


def write_site(folder: Path, files: Files) -> None:
    """Make the folder hold these files and no others. A server can keep running on it: the pages change last."""
    for name, content in files.items():
        if not (folder / name).is_file() or (folder / name).read_bytes() != content:
            replace_file(folder / name, content)
    wanted = {path for name in files for path in (folder / name, *(folder / name).parents)}
    for stale in sorted(set(folder.rglob("*")) - wanted, reverse=True):
        if stale.is_dir():
            shutil.rmtree(stale)
        else:
            stale.unlink()


def build_site(folder: Path, *, warm: bool = True) -> None:
    write_site(folder, site_files(warm=warm))

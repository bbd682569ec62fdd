"""Runs in Pyodide before the snapshot is taken. A snapshot holds no files, so it loads all there is to load."""

import gc
import importlib
import site
import zipfile


def main() -> None:
    with zipfile.ZipFile("/in/app.whl") as wheel:
        wheel.extractall(site.getsitepackages()[0])
        paths = [
            path for path in wheel.namelist() if path.endswith(".pyc") and not path.startswith("vulcania_web/compiled/")
        ]
    importlib.invalidate_caches()
    importlib.import_module("vulcania_web.preload").preload()
    for path in paths:
        importlib.import_module(path.removesuffix(".pyc").removesuffix("/__init__").replace("/", "."))
    gc.collect()
    gc.freeze()  # what is loaded now stays for good, so no collection during play need walk it


if __name__ == "__main__":
    main()

"""The notices that the site's third-party code, fonts and icons ask to travel with them."""

import json
from importlib.metadata import distribution

from vulcania_tools.project import NODE_MODULES, ROOT
from vulcania_tools.site.sources import micropip_files
from vulcania_tools.workspace.packages import BROWSER_LIBRARIES

RUNTIME = (
    "Pyodide (MPL-2.0) and the CPython in it (PSF-2.0) are sent compiled, with part of the standard library left out."
    " Their source and licences: https://github.com/pyodide/pyodide and https://docs.python.org/3/license.html\n"
)


def notices() -> bytes:
    texts = {"Vulcania Companion": (ROOT / "LICENSE").read_text("utf-8"), "Pyodide and Python": RUNTIME}
    for path, entry in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if path and not entry.get("dev"):
            name = path.removeprefix("node_modules/")
            files = sorted((NODE_MODULES / name).glob("LICEN[CS]E*"))
            texts[name] = files[0].read_text("utf-8") if files else f"{entry.get('license')}\n"
    for name in BROWSER_LIBRARIES:
        found = [file for file in distribution(name).files or () if file.name.startswith("LICENSE")]
        texts[name] = found[0].read_text("utf-8")
    texts["micropip"] = "\n".join(text.decode() for path, text in micropip_files().items() if "LICENSE" in path)
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items()).encode()

"""The notices that the site's third-party code, fonts and icons ask to travel with them.

Each package brings its own licence files. `assets/licences/NAME.txt` adds what one leaves out. With neither, the build
stops.
"""

import json
import re
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution
from pathlib import Path

from vulcania_tools.project import ROOT, ToolError
from vulcania_tools.site.sources import micropip_files
from vulcania_tools.workspace.packages import BROWSER_LIBRARIES

ASSETS = ROOT / "assets"
_LICENCE_FILE = re.compile(
    r"(?!.*\.(?:[cm]?[jt]s|py|pyc|svg|map|json)$)(?:\w+-)?(?:licen[cs]e|copying|notice)", re.IGNORECASE
)

Notice = tuple[str, str]
"""A heading and its text."""


def notice(name: str, version: str, own_texts: Iterable[str]) -> Notice:
    added = ASSETS / "licences" / f"{name}.txt"
    texts = [*([added.read_text("utf-8")] if added.exists() else []), *own_texts]
    if not texts:
        raise ToolError(f"{name} goes into the site with no licence text. Put one in assets/licences/{name}.txt.")
    return f"{name} {version}".strip(), "\n\n".join(text.strip() for text in dict.fromkeys(texts))


def texts_in(folder: Path) -> list[str]:
    """The licence files of a folder and those below it, leaving out other packages."""
    named = (path for path in folder.rglob("*") if _LICENCE_FILE.match(path.name) and path.is_file())
    return [path.read_text("utf-8") for path in sorted(named) if "node_modules" not in path.relative_to(folder).parts]


def npm_notices(bundled: Iterable[str]) -> Iterator[Notice]:
    """For what the bundler took, and for every direct dependency, since the build copies files out of some."""
    direct = json.loads((ROOT / "package.json").read_bytes())["dependencies"]
    for folder in sorted({*bundled, *(f"node_modules/{name}" for name in direct)}):
        manifest = json.loads((ROOT / folder / "package.json").read_bytes())
        yield notice(manifest["name"], manifest["version"], texts_in(ROOT / folder))


def python_notices() -> Iterator[Notice]:
    for name in BROWSER_LIBRARIES:
        package = distribution(name)
        texts = [file.read_text("utf-8") for file in package.files or () if _LICENCE_FILE.match(file.name)]
        yield notice(name, package.version, texts)
    micropip = micropip_files()
    yield notice("micropip", "", (micropip[path].decode() for path in micropip if _LICENCE_FILE.match(Path(path).name)))


def icon_notices() -> Iterator[Notice]:
    """For each set of icons that is copied into a folder of assets/icons."""
    for folder in sorted((ASSETS / "icons").iterdir()):
        if folder.is_dir() and folder.name != "own":
            yield notice(folder.name, "", texts_in(folder))


def notices(bundled: Iterable[str]) -> bytes:
    """The site's licences.txt. `bundled` is the folders of the npm packages that the bundler took code from."""
    ours = ("Vulcania Companion", (ROOT / "LICENSE").read_text("utf-8").strip())
    texts = dict([ours, *npm_notices(bundled), *python_notices(), *icon_notices()])
    # The mark tells a browser the encoding on a host that does not.
    return "\n\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in texts.items()).encode("utf-8-sig")

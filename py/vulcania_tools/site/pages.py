"""Fills in index.html, and any other page in assets/pages/, with the names of this build's files."""

import json
import re
import tomllib
from string import Template
from typing import TypedDict

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from vulcania_tools.project import NODE_MODULES, ROOT, ToolError
from vulcania_tools.site.cache import Files, cached, digest, read_tree, recipe
from vulcania_tools.site.node import run_script

ICONS = ROOT / "assets" / "icons"
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)


class EntryPoint(TypedDict):
    """What the bundler made of an entry point, and the chunks that it imports."""

    path: str
    needs: list[str]


def symbol(name: str, svg: str) -> str:
    """An icon as a `<symbol>`, keeping the attributes that say how it is drawn."""
    found = re.search(r"<svg(.*?)>(.*)</svg>", svg, re.DOTALL)
    if not found:
        raise ToolError(f"The icon {name} is not an SVG drawing.")
    kept = re.findall(r'(?<=\s)(?:viewBox|fill[\w-]*|stroke[\w-]*)="[^"]*"', found[1])
    return f'<symbol id="i-{name}" {" ".join(kept)}>{" ".join(found[2].split())}</symbol>'


def engravings() -> Files:
    """The drawings of assets/icons/game-icons.txt, minified."""
    names = (ICONS / "game-icons.txt").read_text("utf-8").split()
    key = digest(recipe(), *names)
    return cached("engravings", key, lambda: run_script("Cutting engravings", "engravings.mjs", {}, names=names))


def sprite() -> Markup:
    names = (ICONS / "lucide.txt").read_text("utf-8").split()
    paths = {name: NODE_MODULES / "lucide-static" / "icons" / f"{name}.svg" for name in names}
    paths |= {path.stem: path for path in sorted(ICONS.glob("own/*.svg"))}
    if unknown := [name for name, path in paths.items() if not path.exists()]:
        raise ToolError(f"assets/icons/lucide.txt names icons that Lucide does not have: {', '.join(unknown)}")
    drawings = {name: path.read_text("utf-8") for name, path in paths.items()}
    drawings |= {file.removesuffix(".svg"): svg.decode() for file, svg in engravings().items()}
    return Markup("".join(symbol(name, svg) for name, svg in drawings.items()))


def pyscript_config(entries: dict[str, EntryPoint], wheel_name: str) -> str:
    """pyscript.toml as JSON, which saves the browser a request and a parser."""
    config = tomllib.loads(Template((ROOT / "pyscript.toml").read_text("utf-8")).substitute(wheel=wheel_name))
    return json.dumps(config | {"interpreter": f"./{entries[config['interpreter']]['path']}"})


def build_pages(entries: dict[str, EntryPoint], wheel_name: str, build: str) -> Files:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    environment.globals |= {
        "build": build,
        "entries": entries,
        "sprite": sprite(),
        "policy": Markup(CONTENT_SECURITY_POLICY),
        "pyscript_config": pyscript_config(entries, wheel_name),
    }
    templates = {"index.html": (ROOT / "index.html").read_bytes()} | read_tree(ROOT / "assets" / "pages")
    return {name: environment.from_string(text.decode()).render().encode() for name, text in templates.items()}

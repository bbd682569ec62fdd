"""Jinja, set up so that users' text stays text. A template sits beside the module of the same name."""

import json
import operator
import re
from collections.abc import MutableMapping
from datetime import date
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, ModuleLoader, StrictUndefined, Undefined, nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from vulcania.catalogue.provenance import provenance
from vulcania.core.names import by_name, fold, id_at, title
from vulcania.dice.total import signed
from vulcania_web.framework.damage import bar_of
from vulcania_web.framework.engravings import emblem, engraving, icon_name, nation
from vulcania_web.framework.faces import cameo, face
from vulcania_web.framework.first_frame import at_first, for_later
from vulcania_web.framework.labels import caption, feature_tags, feature_text, singular
from vulcania_web.framework.routes import address
from vulcania_web.framework.terms import linked, term
from vulcania_web.storage.homebrew import without_corrections
from vulcania_web.storage.upkeep import ago

COMPILED = Path(__file__).parents[1] / "compiled"
"""In the browser, the build has put the templates here as Python modules, and listed their names."""
_NAMES = Path(__file__).parents[3] / "templates.txt"


def template_names() -> list[str]:
    if _NAMES.is_file():
        return _NAMES.read_text("utf-8").splitlines()
    return environment.list_templates(["html"])


def render(template: str, /, **values: Any) -> Markup:
    return Markup(environment.get_template(template).render(values))


def tap(module: str, action: str, /, **arguments: Any) -> Markup:
    """The attributes that make a button, form or field call an action. A bare name is in the template's `module`."""
    return tap_on(action if "." in action else f"{module}.{action}", **arguments)


def tap_on(action: str, /, **arguments: Any) -> Markup:
    """As `tap`, outside a template: the action has its dotted name."""
    plain = _PLAIN.issuperset(map(type, arguments.values()))
    return (_kept_attributes if plain else _attributes)(action, **arguments)


def _attributes(action: str, /, **arguments: Any) -> Markup:
    if not arguments:
        return Markup(f'data-action="{shown(action)}"')
    return Markup(f'data-action="{shown(action)}" data-args="{shown(json.dumps(arguments))}"')


_PLAIN = frozenset((str, int, bool, type(None)))
_kept_attributes = lru_cache(maxsize=2048, typed=True)(_attributes)


def shown(value: object) -> str:
    """What `{{ value }}` writes. It is `escape`, without making a Markup that would only be joined to the rest."""
    if type(value) is Markup:
        return value
    if type(value) is str:
        return escape(value) if _UNSAFE(value) else value
    if type(value) in (int, Undefined):
        return str(value)
    return escape(value)


_UNSAFE = re.compile("[&<>'\"]").search


@cache
def icon(name: str) -> Markup:
    return Markup('<svg class="icon" aria-hidden="true"><use href="#i-{}"/></svg>').format(name)


def money(sesterzii: int) -> str:
    return f"${sesterzii:,}"


def day(written: str) -> str:
    """Give "2027-01-09" as "9 January 2027", and anything else as it is."""
    try:
        when = date.fromisoformat(written)
    except ValueError:
        return written
    return f"{when.day} {when:%B} {when.year}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


class _DirectCalls(CodeGenerator):
    """Compiles a template to call functions itself. Jinja would ask each one, each time, if it wants the context."""

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        self.write("environment.call(")
        self.visit(node.node, frame)
        if isinstance(node.node, nodes.Name) and node.node.name == "tap":
            self.write(f", {str(self.name).removesuffix('.html').replace('/', '.')!r}")
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")

    def _output_child_pre(self, node: nodes.Expr, frame: Frame, finalize: object) -> None:
        self.write("environment.shown(")


_BLOCKS = "article|details|div|dl|footer|form|h[1-4]|header|li|ol|option|p|section|summary|table|tr|ul"
_BEFORE_A_BLOCK = re.compile(rf"^ +(?=</?(?:{_BLOCKS})\b)", re.MULTILINE)
_AFTER_A_BLOCK = re.compile(rf"(</?(?:{_BLOCKS})\b[^<>\n]*>)\n *")


class _Quick(Environment):
    code_generator_class = _DirectCalls
    call: Any = operator.call
    shown = staticmethod(shown)

    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """Drop the space beside blocks. It never shows, but each run of it is a node to parse, compare and style.

        Jinja trims the line end after a comment, and so keeps the template's line numbers.
        """
        return _AFTER_A_BLOCK.sub(r"\1{##}\n", _BEFORE_A_BLOCK.sub("", source))

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own. Jinja's chain of two mappings is slow to copy at each render."""
        return self.globals


environment = _Quick(
    loader=ModuleLoader(COMPILED) if _NAMES.is_file() else FileSystemLoader(Path(__file__).parents[1]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
    cache_size=-1,
)
environment.globals |= {"tap": tap, "icon": icon, "address": address, "id_at": id_at}
environment.globals |= {"engraving": engraving, "icon_name": icon_name, "emblem": emblem, "nation": nation}
environment.globals |= {"face": face, "cameo": cameo, "for_later": for_later}
environment.filters |= {"signed": signed, "words": title, "money": money, "number": number}
environment.filters["bool"] = lambda value: "true" if value else "false"
environment.globals |= {"term_link": term, "caption": caption, "singular": singular}
environment.globals |= {"feature_tags": feature_tags, "feature_text": feature_text, "bar_of": bar_of}
environment.filters |= {"linked": linked, "provenance": provenance, "at_first": at_first}
environment.filters |= {"ago": ago, "day": day, "fold": fold, "by_name": by_name}
environment.tests["correcting"] = lambda carried: without_corrections(carried) != carried

"""Game terms inside a summary, as links that open their entry in place."""

import json
import re
from functools import cache, lru_cache

from markupsafe import Markup, escape

from vulcania.catalogue.catalogue import BOOK
from vulcania_web.framework.routes import address

_LINK = Markup('<a class="term" href="{}" data-action="components.entries.entry.show" data-args="{}">{}</a>')


@lru_cache(maxsize=1024)
def term(kind: str, id: str, text: str) -> Markup:
    return _LINK.format(address("compendium", kind, id), json.dumps({"kind": kind, "id": id}), text)


@lru_cache(maxsize=4096)
def linked(text: str, but: str = "") -> Markup:
    """The text, escaped, with the first mention of each condition and rule as a link. `but` is an id to leave plain."""
    pattern, entries = _glossary()
    seen, parts = {but}, []
    for n, part in enumerate(pattern.split(text)):
        if n % 2 and entries[part][1] not in seen:
            seen.add(entries[part][1])
            parts.append(term(*entries[part], part))
        else:
            parts.append(escape(part))
    return Markup().join(parts)


@cache
def _glossary() -> tuple[re.Pattern[str], dict[str, tuple[str, str]]]:
    """The terms to link. Game terms are capitalised, so letter case tells "Prone" from "prone to"."""
    goods = {entry.name for entry in BOOK.items}
    entries = {
        name: (kind, entry.id)
        for kind in ("rules", "conditions")
        for entry in BOOK.shelf(kind)
        for name in (entry.name, *entry.aliases)
        if name[0].isupper() and name not in goods
    }
    longest_first = "|".join(map(re.escape, sorted(entries, key=len, reverse=True)))
    return re.compile(rf"(?<![\w-])({longest_first})(?![\w-])"), entries


def preload() -> None:
    _glossary()

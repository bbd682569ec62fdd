"""Making each "p. 130" of a drawn page open that page of the user's own book."""

import re

from markupsafe import Markup

from vulcania_web.framework.templates import tap_on

_CONTROLS = "|".join(
    rf"<{tag}\b.*?</{tag}>" for tag in ("a", "button", "label", "select", "summary", "svg", "textarea")
)
# Passes over tags, plain text, and whatever is a control or a field already, up to the next reference.
_UP_TO_A_REFERENCE = re.compile(
    rf"((?:{_CONTROLS}|<[^>]*>|[^<p]+|(?!\bpp?\. \d)p)*)(?:(pp?\. (\d{{1,3}})(?:[-–]\d+)?)|<|$)", re.DOTALL
)
_NAMED = re.compile(r'data-name="([^"]*)">$')


def with_page_links(html: Markup) -> Markup:
    return Markup(_UP_TO_A_REFERENCE.sub(_linked, str(html))) if "p. " in html else html


def _linked(found: re.Match[str]) -> str:
    before, words, number = found.groups()
    if not words:
        return found[0]
    named = _NAMED.search(before[-200:])
    tap = tap_on("components.book.viewer.show", number=int(number), name=Markup(named[1]).unescape() if named else "")
    return f'{before}<a class="term" href="#/book/{number}" {tap}>{words}</a>'

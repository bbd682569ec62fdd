"""A link as QR codes. One too long for a code that a phone reads easily is cut into parts, shown in turn."""

import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import segno
from markupsafe import Markup

from vulcania.core.refusal import Refusal
from vulcania_web.components.sharing.offer import link_for, parcel
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.links import MARK
from vulcania_web.storage.records import Record, name_of

WHOLE_UP_TO = 850
PART_LENGTH = 600
MOST_PARTS = 99


@dataclass(frozen=True)
class Turns:
    taken: int = 1


class Part(NamedTuple):
    """One QR code's share of a link. `series` tells one link's parts from another's."""

    series: str
    number: int
    of: int
    letters: str


def texts_for(link: str) -> list[str]:
    """The text of each QR code for a link.

    A part is a link too, so a camera app that reads one leads to the app's own scanner.
    """
    if len(link) <= WHOLE_UP_TO:
        return [link]
    site, _, letters = link.partition(MARK)
    count = ceil(len(letters) / PART_LENGTH)
    if count > MOST_PARTS:
        raise Refusal("This is too large for QR codes. Send it as a file.")
    size, series = ceil(len(letters) / count), f"{zlib.crc32(letters.encode()):08x}"
    return [f"{site}#/scan/{series}.{n + 1}.{count}.{letters[n * size : (n + 1) * size]}" for n in range(count)]


def part_in(text: str) -> Part | None:
    found = re.search(r"#/scan/(\w{8})\.([1-9]\d?)\.([1-9]\d?)\.([\w-]+)$", text)
    return Part(found[1], int(found[2]), int(found[3]), found[4]) if found and int(found[2]) <= int(found[3]) else None


@action
def show(app: App, kind: str, id: str) -> None:
    records = parcel(app, kind, id)
    open_codes(app, "components/sharing/codes.html", records)


def open_codes(app: App, template: str, records: Sequence[Record], **values: object) -> None:
    """Open a dialog with the codes of these records. A code is slow to draw, so each waits for its first turn."""
    texts = texts_for(link_for(app, records))

    def dialog(app: App) -> Markup:
        codes = [*map(drawn, texts[: app.view(Turns).taken])]
        return render(template, name=name_of(records[0]), codes=codes, count=len(texts), **values)

    app.set_view(Turns())
    app.open(dialog)


@action
def draw_next(app: App) -> None:
    app.set_view(Turns(app.view(Turns).taken + 1))


@lru_cache(maxsize=MOST_PARTS)
def drawn(text: str) -> Markup:
    """Draw a QR code. Compressed data has no patterns to avoid, so a fixed mask saves trying all eight."""
    code = segno.make_qr(text, error="l", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None))

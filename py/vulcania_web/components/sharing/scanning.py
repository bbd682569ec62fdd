"""Reading QR codes with the camera, in any order, until a link is whole."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from markupsafe import Markup

from vulcania.core.refusal import Refusal
from vulcania_web.components.sharing import importing
from vulcania_web.components.sharing.codes import part_in
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.storage.files import Bundle, read_file
from vulcania_web.storage.links import MARK, is_link


@dataclass(frozen=True)
class Gathered:
    series: tuple[str, int] = ("", 0)
    """Its tag, and how many parts it has."""
    parts: Mapping[int, str] = field(default_factory=dict)


def page(app: App, part: str) -> Markup:
    return render("components/sharing/one_part.html")


@action
def start(app: App) -> None:
    app.set_view(Gathered())
    app.open(_camera)


@action
def saw(app: App, text: str) -> None:
    if bundle := gathered_with(app, text):
        app.close()
        importing.look_at(app, bundle)


def gathered_with(app: App, text: str) -> Bundle | None:
    """Add one code's text to those seen, and read the link once it is whole."""
    if part := part_in(text):
        gathered, series = app.view(Gathered), (part.series, part.of)
        parts = {**(gathered.parts if gathered.series == series else {}), part.number: part.letters}
        app.set_view(Gathered(series, parts))
        if len(parts) < part.of:
            return None
        text = MARK + "".join(parts[number] for number in sorted(parts))
    if not is_link(text):
        raise Refusal("That QR code is not from this app.")
    app.set_view(Gathered())
    return read_file(text, app.catalogue)


def _camera(app: App) -> Markup:
    gathered = app.view(Gathered)
    return render("components/sharing/scanning.html", seen=len(gathered.parts), of=gathered.series[1])

"""Choosing a floor, the walls' texture or a piece of furniture, from samples."""

from dataclasses import replace
from typing import Literal, get_args

from markupsafe import Markup

from vulcania.battlefield.decor import FLOORS, FURNITURE, PLAIN, Masonry, Piece
from vulcania.battlefield.field import blank
from vulcania_web.components.map.painting import as_image
from vulcania_web.components.map.records import changing, map_of
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

_SAMPLE = replace(blank(4, 4), floors=(PLAIN * 4,) * 4)
_LONG = "bench counter shelves bed hearth stairs cart boiler rails locomotive hull propeller cloud"


@dialog
def menu(app: App, kind: str, id: str, of: Literal["floor", "walls", "furniture"]) -> Markup:
    if of == "floor":
        fields = {name: replace(_SAMPLE, floors=(mark * 4,) * 4) for name, mark in FLOORS.items()}
    elif of == "walls":
        fields = {name: replace(_SAMPLE, rows=("####", *["#..."] * 3), masonry=name) for name in get_args(Masonry)}
    else:
        fields = {name: replace(_SAMPLE, furniture=(_shown(name).text,)) for name in sorted(FURNITURE)}
    return render(
        "components/map/decorating.html",
        title=of.title(),
        samples=[(name, as_image(field)) for name, field in fields.items()],
        brush="" if of == "walls" else of,
        masonry=map_of(app, kind, id).masonry,
        kind=kind,
        id=id,
    )


def _shown(kind: str) -> Piece:
    return Piece(kind, 0, 1, 4, 2) if kind in _LONG.split() else Piece(kind, 0, 0, 4, 4)


@action
def set_masonry(app: App, kind: str, id: str, masonry: Masonry) -> None:
    with changing(app, kind, id) as draft:
        draft.field = replace(draft.field, masonry=masonry)
    app.close()

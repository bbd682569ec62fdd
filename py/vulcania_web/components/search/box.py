"""The search, as a dialog over any page."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.catalogue.search import MOST_LETTERS
from vulcania_web.components.book.text import passages
from vulcania_web.components.party import at_the_desk
from vulcania_web.components.search.sources import all_indexes, found
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.first_frame import for_later
from vulcania_web.framework.templates import render

FIRST_HITS = 10


@dataclass(frozen=True)
class Typed:
    words: str = ""


@dialog
def show(app: App) -> Markup:
    typed = app.view(Typed).words
    if not typed and not for_later():
        all_indexes(app)  # so that the first key need not wait for them
    hits = found(app, typed, FIRST_HITS)
    return render(
        "components/search/box.html",
        app=app,
        typed=typed,
        hits=hits,
        desk=at_the_desk(app),
        passages=passages(app, typed),
    )


@action
def begin(app: App) -> None:
    app.set_view(Typed())
    app.open(show)


@action
def search(app: App, typed: str) -> None:
    app.set_view(Typed(typed[:MOST_LETTERS]))


@action
def visit(app: App, route: str, anchor: str = "") -> None:
    app.go(route)
    if anchor:
        app.command("reveal", id=anchor)

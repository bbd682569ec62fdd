"""The frame of a character's sheet: who they are, and which tab is open. A wide screen always shows Play."""

import importlib

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import fight_under_way
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

# Each has a module with a function `tab(app, sheet)`: the one of its name in this package, unless it is listed.
TABS = ("play", "arts", "gear", "growth", "story")
ELSEWHERE = {"growth": "vulcania_web.pages.characters.growth.tab"}


def page(app: App, id: str, tab: str = "play") -> Markup:
    if tab not in TABS:
        raise Refusal("A sheet has no such tab.")
    sheet = app.sheet(id)
    tabs = TABS[1:] if app.wide else TABS
    shown = tab if tab in tabs else tabs[0]

    def draw(name: str) -> Markup:
        html: Markup = importlib.import_module(ELSEWHERE.get(name, f"{__package__}.{name}")).tab(app, sheet)
        return html

    play = draw("play") if app.wide else ""
    return render(
        "pages/characters/sheet.html",
        app=app,
        sheet=sheet,
        tabs=tabs,
        shown=shown,
        body=draw(shown),
        play=play,
        fight=fight_under_way(app, [sheet]),
    )


@dialog
def menu(app: App, id: str) -> Markup:
    return render("pages/characters/menu.html", app=app, character=app.store.need(Character, id))


@action
def delete(app: App, id: str) -> None:
    character = app.store.need(Character, id)
    app.store.delete(character)
    app.go(address("characters"))
    app.say(f"Deleted {character.name}.", undo=True)

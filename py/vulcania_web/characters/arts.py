"""The Arts tab: everything a character has learned or was born with."""

from markupsafe import Markup

from vulcania.character.sheet import Sheet
from vulcania_web.app import App
from vulcania_web.templates import render


def tab(app: App, sheet: Sheet) -> Markup:
    return render("characters/arts.html", app=app, entries=sheet.build.entries)

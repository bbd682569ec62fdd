"""The characters on this device."""

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.names import fold
from vulcania_web.app import App
from vulcania_web.templates import render


def page(app: App) -> Markup:
    characters = sorted(app.store.all(Character), key=lambda character: fold(character.name))
    return render("characters/roster.html", app=app, characters=characters)

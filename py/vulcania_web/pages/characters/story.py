"""The Story tab: notes, and who the character is beyond the numbers."""

from dataclasses import replace
from typing import Any

from markupsafe import Markup

from vulcania.character.sheet import Sheet
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


def tab(app: App, sheet: Sheet) -> Markup:
    return render("pages/characters/story.html", app=app, sheet=sheet, character=sheet.character)


@action
def write(app: App, id: str, **texts: Any) -> None:
    if not texts.get("name", "x").strip():
        raise FieldRefusal("name", "A character needs a name.")
    app.store.put(replace(app.sheet(id).character, **texts))

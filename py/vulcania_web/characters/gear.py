"""The Gear tab: money and equipment."""

from markupsafe import Markup

from vulcania.character.character import Place
from vulcania.character.hands import places_for, put
from vulcania.character.sheet import Sheet
from vulcania_web.actions import action
from vulcania_web.app import App
from vulcania_web.templates import render


def tab(app: App, sheet: Sheet) -> Markup:
    return render("characters/gear.html", app=app, sheet=sheet, places_for=places_for)


@action
def move(app: App, id: str, possession: str, place: Place) -> None:
    sheet = app.sheet(id)
    app.store.put(put(sheet.character, sheet.catalogue, possession, place))

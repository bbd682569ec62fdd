"""The dialog in which a seated player hands a friend a thing or some money."""

from markupsafe import Markup

from vulcania_web.components.party import sheets_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.live.deeds import HandOver


@dialog
def show(app: App, id: str, possession: str = "") -> Markup:
    sheet = app.sheet(id)
    owned = next(((each, entry) for each, entry in sheet.owned if each.id == possession), None)
    friends = [each.character for each in sheets_of(app) if each.character.id != id]
    return render("live/handing.html", app=app, id=id, possession=possession, owned=owned, friends=friends)


@action
def give(app: App, id: str, friend: str, possession: str, amount: int = 1) -> None:
    if amount < 1:
        raise FieldRefusal("amount", "Give 1 or more.")
    app.live.carry(HandOver(who=id, friend=friend, possession=possession, amount=amount))
    app.dialogs = []

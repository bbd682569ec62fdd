"""The dialog in which a character hands a friend a thing or some money, at a live table or on one device."""

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania.table.seats import NARRATOR
from vulcania_web.components.sheet.friends import others
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.live.deeds import HandOver, hand_over

MOST_FRIENDS = 12


@dialog
def show(app: App, id: str, possession: str = "") -> Markup:
    sheet = app.sheet(id)
    owned = next(((each, entry) for each, entry in sheet.owned if each.id == possession), None)
    friends = [app.store.need(Character, each) for each in [*others(app, id)][:MOST_FRIENDS]]
    return render("live/handing.html", app=app, id=id, possession=possession, owned=owned, friends=friends)


@action
def give(app: App, id: str, friend: str, possession: str, amount: int = 1) -> None:
    if amount < 1:
        raise FieldRefusal("amount", "Give 1 or more.")
    deed = HandOver(who=id, friend=friend, possession=possession, amount=amount)
    if app.live.part == "seated":
        app.live.carry(deed)
    else:
        hand_over(app, NARRATOR, deed)
        app.say(f"{app.store.need(Character, id).history[-1].text}.", undo=True)
    app.dialogs = []

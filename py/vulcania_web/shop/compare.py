"""Weapons side by side, where the screen has no room for them beside the shop."""

from markupsafe import Markup

from vulcania.belongings.prospects import prospect
from vulcania_web.actions import dialog
from vulcania_web.app import App
from vulcania_web.shop.page import Browsing
from vulcania_web.templates import render


@dialog
def show(app: App, id: str) -> Markup:
    sheet, view = app.sheet(id), app.view(Browsing)
    weapons = filter(None, map(sheet.catalogue.weapons.get, view.compared))
    compared = [prospect(sheet, weapon, view.difficulty, view.reduction) for weapon in weapons]
    return render("shop/compared.html", app=app, id=id, view=view, compared=compared)

"""Weapons side by side, where the screen has no room for them beside the shop."""

from markupsafe import Markup

from vulcania.activities.sheet.weapon_odds import prospect
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.shop.page import ShopView


@dialog
def show(app: App, id: str) -> Markup:
    sheet, view = app.sheet(id), app.view(ShopView)
    weapons = filter(None, map(sheet.catalogue.weapons.get, view.compared))
    compared = [prospect(sheet, weapon, view.difficulty, view.reduction) for weapon in weapons]
    return render("pages/shop/compared.html", app=app, id=id, view=view, compared=compared)

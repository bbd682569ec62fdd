"""A character's visit to the shop."""

from markupsafe import Markup

from vulcania.character.character import Character
from vulcania_web.components.shop import browsing, compare
from vulcania_web.components.shop.customer import customer
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App, id: str) -> Markup:
    character, compared = app.store.need(Character, id), app.view(browsing.ShopView).compared
    shopper = customer(app, id)
    return render(
        "pages/shop/page.html",
        app=app,
        character=character,
        catalogue=browsing.catalogue(app, shopper),
        compared=compared,
        beside=compare.table(app, shopper) if app.wide and compared else "",
    )


@action
def visit(app: App, id: str, aisle: str) -> None:
    browsing.enter_aisle(app, aisle)
    app.go(address("characters", id, "shop"))

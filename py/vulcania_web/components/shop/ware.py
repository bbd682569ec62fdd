"""One thing on sale, with what it would change and the ways to get it."""

from markupsafe import Markup

from vulcania.activities import crafting
from vulcania.character.inventory.stacks import stackable
from vulcania.character.inventory.trade import is_rare
from vulcania.character.inventory.trying_on import changes
from vulcania_web.components.shop.customer import customer
from vulcania_web.framework.actions import dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def show(app: App, id: str, item: str) -> Markup:
    shopper = customer(app, id)
    sheet = shopper.sheet
    thing = sheet.catalogue.equipment[item]
    return render(
        "components/shop/ware.html",
        app=app,
        id=id,
        customer=shopper,
        thing=thing,
        kind=next(kind for kind in ("items", "armors", "weapons") if item in sheet.catalogue.shelf(kind)),
        moved=changes(sheet, thing),
        stackable=stackable(thing),
        rare=is_rare(thing),
        difficulty=crafting.difficulty_of(thing),
        materials=crafting.materials(thing),
        lacking=crafting.lacking(sheet, thing),
    )

"""Weapons side by side."""

from markupsafe import Markup

from vulcania.activities.sheet.weapon_odds import prospect
from vulcania_web.components.shop.browsing import ShopView, change_view
from vulcania_web.components.shop.customer import Customer, customer
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

SIDE_BY_SIDE = 3


def table(app: App, shopper: Customer) -> Markup:
    sheet, view = shopper.sheet, app.view(ShopView)
    weapons = filter(None, map(sheet.catalogue.weapons.get, view.compared))
    compared = [prospect(sheet, weapon, view.difficulty, view.reduction) for weapon in weapons]
    return render("components/shop/compare.html", id=shopper.id, view=view, compared=compared)


@dialog
def show(app: App, id: str) -> Markup:
    return table(app, customer(app, id))


@action
def set_foe(app: App, difficulty: int, reduction: int) -> None:
    if not 1 <= difficulty <= 99:
        raise FieldRefusal("difficulty", "A Difficulty is from 1 to 99.")
    change_view(app, difficulty=difficulty, reduction=max(0, reduction))


@action
def pick(app: App, id: str, weapon: str) -> None:
    """Add a weapon to the comparison, or take it out.

    The first one picked is set beside what the character has in hand.
    """
    compared = app.view(ShopView).compared
    if weapon in compared:
        change_view(app, compared=tuple(each for each in compared if each != weapon))
        return
    in_hand = customer(app, id).sheet.wielded[:1]
    compared = compared or tuple(each.entry.id for each in in_hand if each.entry.id != weapon)
    change_view(app, compared=(*compared, weapon)[-SIDE_BY_SIDE:])

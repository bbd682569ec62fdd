"""Leafing through the catalogue: departments, search and filters."""

from dataclasses import dataclass, replace
from math import inf
from typing import Any

from markupsafe import Markup

from vulcania.activities.sheet.weapon_odds import prospect
from vulcania.catalogue.equipment import Weapon
from vulcania.character.inventory.trade import is_rare
from vulcania.character.inventory.trying_on import changes
from vulcania_web.components.belongings.stock import Thing, stock
from vulcania_web.components.shop import departments
from vulcania_web.components.shop.customer import Customer
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

SHOWN = 60


@dataclass(frozen=True)
class ShopView:
    words: str = ""
    aisle: str = ""
    affordable: bool = False
    best_first: bool = False
    compared: tuple[str, ...] = ()
    difficulty: int = 10
    reduction: int = 0
    """With `difficulty`, the foe that weapons are measured against."""


def catalogue(app: App, customer: Customer) -> Markup:
    """The departments, or the open aisle. A search looks through all of them."""
    sheet, view = customer.sheet, app.view(ShopView)
    words = view.words.strip()
    department = None if words else departments.DEPARTMENT_OF.get(view.aisle)
    wares = stock(sheet.catalogue, words, view.aisle * (not words)) if words or department else []
    if view.affordable:
        wares = [*filter(customer.affords, wares)]
    if department:
        wares.sort(key=_guns_first)
    shown = wares[:SHOWN]
    odds = {
        each.id: prospect(sheet, each, view.difficulty, view.reduction) for each in shown if isinstance(each, Weapon)
    }
    if view.best_first:
        shown.sort(key=lambda thing: -odds[thing.id].damage if thing.id in odds else 0)
    return render(
        "components/shop/browsing.html",
        app=app,
        customer=customer,
        view=view,
        departments=departments,
        department=department,
        wares=[(thing, changes(sheet, thing)) for thing in shown],
        more=len(wares) - len(shown),
        weapon_odds=odds,
        is_rare=is_rare,
    )


def _guns_first(thing: Thing) -> float:
    """Guns lead their aisle, from the cheapest. All else keeps the book's order."""
    return (thing.price or 0) if isinstance(thing, Weapon) and thing.family == "firearm" else inf


def change_view(app: App, **changed: Any) -> None:
    app.set_view(replace(app.view(ShopView), **changed))


@action
def search(app: App, words: str) -> None:
    change_view(app, words=words)


@action
def enter_aisle(app: App, aisle: str) -> None:
    change_view(app, aisle=aisle, words="")


@action
def only_affordable(app: App, on: bool) -> None:
    change_view(app, affordable=on)


@action
def best_first(app: App, on: bool) -> None:
    change_view(app, best_first=on)

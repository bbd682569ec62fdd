"""The shop: search, filters, and weapons side by side."""

from dataclasses import dataclass, replace
from typing import Any

from markupsafe import Markup

from vulcania.activities.sheet.weapon_odds import prospect
from vulcania.catalogue.equipment import Weapon
from vulcania.character.inventory.trade import is_rare
from vulcania_web.components.belongings.stock import AISLES, stock
from vulcania_web.components.sheet.labels import profile
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

SHOWN = 60
SIDE_BY_SIDE = 3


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


def page(app: App, id: str) -> Markup:
    sheet, view = app.sheet(id), app.view(ShopView)
    looking = bool(view.words.strip() or view.aisle)
    wares = stock(sheet.catalogue, view.words, view.aisle) if looking else []
    if view.affordable:
        wares = [thing for thing in wares if thing.price is not None and thing.price <= sheet.character.money]
    shown, weapons = wares[:SHOWN], sheet.catalogue.weapons
    measured = {thing.id: thing for thing in (*shown, *map(weapons.get, view.compared)) if isinstance(thing, Weapon)}
    weapon_odds = {id: prospect(sheet, weapon, view.difficulty, view.reduction) for id, weapon in measured.items()}
    if view.best_first:
        shown.sort(key=lambda thing: -weapon_odds[thing.id].damage if thing.id in weapon_odds else 0)
    return render(
        "pages/shop/page.html",
        app=app,
        id=id,
        sheet=sheet,
        view=view,
        aisles=AISLES,
        looking=looking,
        wares=shown,
        more=len(wares) - len(shown),
        weapon_odds=weapon_odds,
        compared=[weapon_odds[id] for id in view.compared if id in weapon_odds],
        owned={each.item for each in sheet.character.equipment},
        profile=profile,
        is_rare=is_rare,
    )


def _change(app: App, **changes: Any) -> None:
    app.set_view(replace(app.view(ShopView), **changes))


@action
def search(app: App, words: str) -> None:
    _change(app, words=words)


@action
def enter_aisle(app: App, aisle: str) -> None:
    _change(app, aisle=aisle)


@action
def only_affordable(app: App, on: bool) -> None:
    _change(app, affordable=on)


@action
def best_first(app: App, on: bool) -> None:
    _change(app, best_first=on)


@action
def set_foe(app: App, difficulty: int, reduction: int) -> None:
    if not 1 <= difficulty <= 99:
        raise FieldRefusal("difficulty", "A Difficulty is from 1 to 99.")
    _change(app, difficulty=difficulty, reduction=max(0, reduction))


@action
def compare(app: App, id: str, weapon: str) -> None:
    """Add a weapon to the comparison, or take it out.

    The first one picked is set beside what the character has in hand.
    """
    compared = app.view(ShopView).compared
    if weapon in compared:
        _change(app, compared=tuple(each for each in compared if each != weapon))
        return
    compared = compared or tuple(each.entry.id for each in app.sheet(id).wielded[:1] if each.entry.id != weapon)
    _change(app, compared=(*compared, weapon)[-SIDE_BY_SIDE:])


@action
def visit(app: App, id: str, aisle: str) -> None:
    _change(app, aisle=aisle, words="")
    app.go(address("characters", id, "shop"))

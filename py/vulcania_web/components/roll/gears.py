"""The two numbers about Gears of Fate that a table reads from its own book (p. 64)."""

from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from vulcania.engine.state.table_settings import HOUSE_STARTING_GEARS, HOUSE_VICE_GEARS
from vulcania_web.components.house_values.question import need_answer
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

Setting = Literal["starting_gears", "vice_gears"]


def starting_gears(app: App) -> None:
    """Stop an action that counts a player's Gears of Fate, if the table has yet to say how many they start with."""
    if app.table.starting_gears is None:
        need_answer(app)


def vice_gears(app: App) -> None:
    if app.table.vice_gears is None:
        need_answer(app)


@dialog
def ask(app: App, setting: Setting) -> Markup:
    house = HOUSE_STARTING_GEARS if setting == "starting_gears" else HOUSE_VICE_GEARS
    chosen = None if app.table.is_house(setting) else getattr(app.table, setting)
    return render("components/roll/gears.html", setting=setting, house=house, chosen=chosen)


@action
def answer(app: App, setting: Setting, count: int, house: bool = False) -> None:
    others = (each for each in app.table.house_gears if each != setting)
    table = replace(app.table, house_gears=(*others, *[setting] * house))
    app.store.put(
        replace(table, starting_gears=count) if setting == "starting_gears" else replace(table, vice_gears=count)
    )
    app.close()

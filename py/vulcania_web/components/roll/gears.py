"""The two numbers about Gears of Fate that a table reads from its own book, asked for when first needed."""

from dataclasses import replace
from typing import Literal

from markupsafe import Markup

from vulcania.engine.state.table_settings import HOUSE_STARTING_GEARS, HOUSE_VICE_GEARS
from vulcania_web.framework.actions import Question, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

Setting = Literal["starting_gears", "vice_gears"]


def starting_gears(app: App) -> int:
    """The Gears of Fate that each player starts with.

    For an action: stops it with the question if the table has not answered yet.
    """
    return _answered(app.table.starting_gears, "starting_gears")


def vice_gears(app: App) -> int:
    return _answered(app.table.vice_gears, "vice_gears")


def _answered(count: int | None, setting: Setting) -> int:
    if count is None:
        raise Question(ask, setting=setting, resume=True)
    return count


@dialog
def ask(app: App, setting: Setting, resume: bool = False) -> Markup:
    house = HOUSE_STARTING_GEARS if setting == "starting_gears" else HOUSE_VICE_GEARS
    return render(
        "components/roll/gears.html", setting=setting, house=house, chosen=getattr(app.table, setting), resume=resume
    )


@action
def answer(app: App, setting: Setting, count: int, resume: bool, house: bool = False) -> None:
    others = (each for each in app.table.house_gears if each != setting)
    table = replace(app.table, house_gears=(*others, *[setting] * house))
    app.store.put(
        replace(table, starting_gears=count) if setting == "starting_gears" else replace(table, vice_gears=count)
    )
    app.close()
    if resume:
        app.resume()

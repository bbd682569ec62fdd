"""A character's conditions, with the time that each has left."""

from markupsafe import Markup

from vulcania.activities.recovery.conditions import EndCondition, Suffer
from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.catalogue.held_doses import CHARGE, DOSE
from vulcania.core.names import by_name
from vulcania_web.components.recovery.recording import record
from vulcania_web.components.roll.using import uses_of_entry
from vulcania_web.components.sheet.timers import time_left
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dialog
def show(app: App, id: str) -> Markup:
    sheet = app.sheet(id)
    offered = [each for each in sheet.catalogue.conditions if each.id not in (GRAVELY_WOUNDED, CHARGE, DOSE)]
    return render(
        "components/conditions.html",
        id=id,
        sheet=sheet,
        inflicted={each.condition: time_left(each) for each in sheet.character.conditions},
        core=[each for each in offered if each.core],
        others=[(each.id, each.name) for each in by_name(offered) if not each.core],
        uses=[use for condition in sheet.conditions for use in uses_of_entry(sheet, condition)],
    )


@action
def suffer(app: App, id: str, condition: str) -> None:
    """Inflict a condition for a round, unless the condition has a time of its own (p. 118).

    The toast tells what its onset brings.
    """
    if condition:
        record(app, Suffer(who=id, condition=condition), evident=1)


@action
def end(app: App, id: str, condition: str) -> None:
    record(app, EndCondition(who=id, condition=condition), evident=1)

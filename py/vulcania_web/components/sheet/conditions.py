"""A character's conditions, with the time that each has left."""

from typing import NamedTuple

from markupsafe import Markup

from vulcania.catalogue.conditions import GRAVELY_WOUNDED
from vulcania.catalogue.held_doses import CHARGE, DOSE
from vulcania.character import state
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory.gizmos import duration, out_of_pressure
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import told
from vulcania.core.names import plural
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


class Timer(NamedTuple):
    name: str
    left: str


def time_left(affliction: ActiveCondition) -> str:
    if affliction.minutes is not None:
        return duration(60 * affliction.minutes)
    return "" if affliction.rounds is None else plural(affliction.rounds, "round")


def timers(sheet: Sheet) -> list[Timer]:
    """Everything that is running down: conditions, gizmos building pressure, and Mutagens still in the blood."""
    conditions, items = sheet.catalogue.conditions, sheet.catalogue.items
    timed = (each for each in sheet.character.conditions if time_left(each) and each.condition in conditions)
    doses = ((items[id], minutes) for id, minutes in sheet.character.recent_doses.items() if id in items)
    return [
        *(Timer(conditions[each.condition].name, time_left(each)) for each in timed),
        *(Timer(f"{item.name} is ready in", duration(each.recharging)) for each, item in out_of_pressure(sheet)),
        *(Timer(f"Another {item.name} is safe in", duration(60 * minutes)) for item, minutes in doses),
    ]


@dialog
def show(app: App, id: str) -> Markup:
    from vulcania_web.components.sheet.using import uses_of_entry  # the Play tab draws without the interpreter

    sheet = app.sheet(id)
    offered = [each for each in sheet.catalogue.conditions if each.id not in (GRAVELY_WOUNDED, CHARGE, DOSE)]
    return render(
        "components/sheet/conditions.html",
        id=id,
        sheet=sheet,
        inflicted={each.condition: time_left(each) for each in sheet.character.conditions},
        core=[each for each in offered if each.core],
        others=sorted(((each.id, each.name) for each in offered if not each.core), key=lambda pair: pair[1]),
        uses=[use for condition in sheet.conditions for use in uses_of_entry(sheet, condition)],
    )


@action
def suffer(app: App, id: str, condition: str) -> None:
    """For a round, unless the condition has a time of its own (p. 118). The toast tells what its onset brings."""
    from vulcania.activities.sheet.alone import afflict

    if condition:
        sheet = app.sheet(id)
        state.require_susceptible(sheet, condition)
        character, lines, *_ = told(afflict(sheet, condition, app.dice))
        app.store.put(character)
        if len(lines) > 1:
            app.say(" ".join(lines), undo=True)


@action
def end(app: App, id: str, condition: str) -> None:
    app.store.put(state.cure(app.sheet(id).character, condition))

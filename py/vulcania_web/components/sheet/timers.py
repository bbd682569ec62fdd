"""The time left on a character's conditions, gizmos and doses."""

from typing import NamedTuple

from vulcania.character.character import ActiveCondition
from vulcania.character.inventory.gizmos import duration, out_of_pressure
from vulcania.character.sheet import Sheet
from vulcania.core.names import plural


class Timer(NamedTuple):
    name: str
    left: str


def time_left(active: ActiveCondition) -> str:
    if active.minutes is not None:
        return duration(60 * active.minutes)
    return "" if active.rounds is None else plural(active.rounds, "round")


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

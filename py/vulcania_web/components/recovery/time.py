"""Letting time pass on the sheet."""

from vulcania.activities.recovery.passing import PassRound
from vulcania.activities.recovery.rest import LONGEST_WAIT, PassTime
from vulcania_web.components.recovery.recording import record
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App


@action
def wait(app: App, id: str, minutes: int) -> None:
    if not 1 <= minutes <= LONGEST_WAIT:
        raise FieldRefusal("minutes", "Wait from 1 minute to a year.")
    record(app, PassTime(who=id, minutes=minutes), "Time passes", otherwise="Time passes.")


@action
def end_round(app: App, id: str) -> None:
    record(app, PassRound(who=id), "A round passes", otherwise="A round passes.")

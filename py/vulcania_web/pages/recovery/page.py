"""The Recovery page: first aid, rest, time, Gears of Fate, doses, mutilations and mutations."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.activities.recovery import rest, wounds
from vulcania.character.inventory.doses import Craving, set_addicted
from vulcania.character.state import gain_gears
from vulcania.character.tasks import Result
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania_web.components.roll.gears import vice_gears
from vulcania_web.components.roll.panel import attempt
from vulcania_web.components.sheet import friends
from vulcania_web.components.sheet.time import conclude
from vulcania_web.components.sheet.timers import timers
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Friend:
    """Someone else's character, who is on another device or on paper."""

    wounds_lost: int = 1


def page(app: App, id: str) -> Markup:
    sheet = app.sheet(id)
    character = sheet.character
    drugs = map(sheet.catalogue.items.get, dict.fromkeys([*character.drug_doses, *character.addictions]))
    return render(
        "pages/recovery/page.html",
        app=app,
        id=id,
        sheet=sheet,
        character=character,
        friend=app.view(Friend).wounds_lost,
        company=bool(friends.others(app, id)),
        night=rest.long_rest_hours(sheet),
        sleepless=character.short_nights >= rest.MOST_SHORT_NIGHTS,
        timers=timers(sheet),
        vice=sheet.catalogue.vices.get(character.vice),
        drugs=[drug for drug in drugs if drug],
        rounds_to_live=wounds.rounds_to_live(sheet),
    )


@action
def set_friend(app: App, wounds_lost: int) -> None:
    app.set_view(Friend(wounds_lost))


@action
def treat_self(app: App, id: str) -> None:
    wounds.require_treatable(app.sheet(id), waived=app.waived)
    attempt(app, id, wounds.FirstAid())


@action
def treat_friend(app: App, id: str, dying: bool, friend: str | None = None) -> None:
    wounds.require_awake(app.sheet(id))
    if friend is None and friends.others(app, id):
        title, arguments = "Revive" if dying else "First aid", {"id": id, "dying": dying}
        app.open(friends.choose, title=title, calling="pages.recovery.page.treat_friend", arguments=arguments)
        return
    patient = friends.sheet_of(app, friend)
    if patient and dying and not wounds.in_danger(patient):
        raise Refusal(f"{patient.character.name} is not Dying.", 121)
    if patient and not dying:
        wounds.require_treatable(app.sheet(id), patient, waived=app.waived)
    lost = patient.character.wounds_lost if patient else app.view(Friend).wounds_lost
    attempt(app, id, wounds.Revive(lost, patient) if dying else wounds.FirstAid(lost, patient))


@action
def cheat_death(app: App, id: str) -> None:
    attempt(app, id, wounds.CheatDeath())


@action
def stabilize(app: App, id: str) -> None:
    app.store.put(wounds.stabilized(app.sheet(id).character))


@action
def rest_for(app: App, id: str, hours: int) -> None:
    conclude(app, rest.rest(app.sheet(id), hours, app.dice))


@action
def sleep(app: App, id: str) -> None:
    sheet = app.sheet(id)
    if rest.heals_naturally(sheet):
        attempt(app, id, rest.Sleep())
    else:
        rest_for(app, id, rest.long_rest_hours(sheet))


@action
def rest_a_day(app: App, id: str, cared_for: bool) -> None:
    sheet = app.sheet(id)
    if sheet.gravely_wounded and not cared_for:
        attempt(app, id, rest.Linger())
    else:
        conclude(app, rest.rest(sheet, rest.DAY_HOURS, app.dice, heals=int(cared_for or rest.heals_naturally(sheet))))


@action
def set_non_lethal(app: App, id: str, damage: int) -> None:
    app.store.put(replace(app.sheet(id).character, non_lethal=max(0, min(damage, 99))))


@action
def new_session(app: App, id: str) -> None:
    renewed = rest.new_session(app.sheet(id))
    conclude(app, Result(renewed, (f"A new session: {renewed.name}'s Gears of Fate and features are renewed.",)))


@action
def indulge(app: App, id: str) -> None:
    sheet, gears = app.sheet(id), vice_gears(app)
    vice = sheet.catalogue.vices[sheet.character.vice]
    line = f"{sheet.character.name} indulges in {vice.name} and gains {plural(gears, 'Gear')} of Fate."
    conclude(app, Result(gain_gears(sheet.character, gears), (line,)))


@action
def resist(app: App, id: str, drug: str) -> None:
    attempt(app, id, Craving(drug))


@action
def mark_addicted(app: App, id: str, drug: str, addicted: bool) -> None:
    app.store.put(set_addicted(app.sheet(id).character, drug, addicted))

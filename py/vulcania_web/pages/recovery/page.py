"""The Recovery page: first aid, rest, time, Gears of Fate, doses, mutilations and mutations."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.activities.recovery import aid, fate, rest, wounds
from vulcania.activities.sheet.errands import Craving
from vulcania.character.inventory.doses import set_addicted
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import fight_under_way
from vulcania_web.components.recovery.recording import attempt, record
from vulcania_web.components.roll import panel
from vulcania_web.components.roll.gears import vice_gears
from vulcania_web.components.sheet import friends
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
        fight=fight_under_way(app, [sheet]),
    )


@action
def set_friend(app: App, wounds_lost: int) -> None:
    app.set_view(Friend(max(1, min(wounds_lost, 99))))


@action
def treat_self(app: App, id: str) -> None:
    attempt(app, aid.FirstAid(who=id, patient=id))


@action
def treat_friend(app: App, id: str, dying: bool, friend: str | None = None) -> None:
    sheet = app.sheet(id)
    if friend is None and sheet.awake and friends.others(app, id):
        title, arguments = "Revive" if dying else "First aid", {"id": id, "dying": dying}
        app.open(friends.choose, title=title, calling="pages.recovery.page.treat_friend", arguments=arguments)
        return
    patient = friends.sheet_of(app, friend)
    if patient and fight_under_way(app, [patient]) != fight_under_way(app, [sheet]):
        raise Refusal(f"{sheet.character.name} and {patient.character.name} are not in the same fight.")
    kind = aid.ReviveFriend if dying else aid.FirstAid
    attempt(app, kind(who=id, patient=friend or "", wounds_lost=app.view(Friend).wounds_lost))


@action
def cheat_death(app: App, id: str) -> None:
    attempt(app, wounds.LuckTest(who=id))


@action
def stabilize(app: App, id: str) -> None:
    record(app, wounds.Stabilize(who=id), evident=1)


@action
def rest_for(app: App, id: str, hours: int) -> None:
    record(app, rest.Rest(who=id, hours=hours), "Rest")


@action
def sleep(app: App, id: str) -> None:
    attempt(app, rest.Sleep(who=id))


@action
def rest_a_day(app: App, id: str, cared_for: bool) -> None:
    attempt(app, rest.RestADay(who=id, cared_for=cared_for))


@action
def set_non_lethal(app: App, id: str, damage: int) -> None:
    record(app, wounds.SetNonLethal(who=id, damage=max(0, min(damage, 99))), evident=2)


@action
def new_session(app: App, id: str) -> None:
    record(app, fate.NewSession(who=id))


@action
def indulge(app: App, id: str) -> None:
    vice_gears(app)
    record(app, fate.Indulge(who=id))


@action
def resist(app: App, id: str, drug: str) -> None:
    panel.open_panel(app, Craving(who=id, drug=drug))


@action
def mark_addicted(app: App, id: str, drug: str, addicted: bool) -> None:
    app.store.put(set_addicted(app.sheet(id).character, drug, addicted))

"""#/narrator/campaign: a party's notes, people and log, and the Narrator's other parties."""

from dataclasses import dataclass, replace

from markupsafe import Markup

from vulcania.activities.campaign.party import Party
from vulcania.activities.campaign.people import Person
from vulcania.core.names import fold
from vulcania_web.components.party import keep, party_of
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

LINES_AT_A_TIME = 30


@dataclass(frozen=True)
class Reading:
    lines: int = LINES_AT_A_TIME


def page(app: App) -> Markup:
    parties = sorted(app.store.all(Party), key=lambda each: fold(each.name))
    values = {"party": party_of(app), "parties": parties, "shown": app.view(Reading).lines}
    return render("pages/narrator/campaign.html", app=app, **values)


def typed(field: str, text: str) -> str:
    if not text.strip():
        raise FieldRefusal(field, "Type something here first.")
    return text.strip()


@action
def rename(app: App, title: str) -> None:
    keep(app, replace(party_of(app), name=typed("title", title)))


@action
def write_notes(app: App, notes: str) -> None:
    keep(app, replace(party_of(app), notes=notes))


@action
def note(app: App, text: str) -> None:
    keep(app, party_of(app).noting(typed("text", text)))


@action
def strike(app: App, id: str) -> None:
    party = party_of(app)
    keep(app, replace(party, log=tuple(line for line in party.log if line.id != id)))
    app.say("Struck from the log.", undo=True)


@action
def read_on(app: App) -> None:
    app.set_view(Reading(app.view(Reading).lines + LINES_AT_A_TIME))


@dialog
def person(app: App, id: str = "") -> Markup:
    found = next((each for each in party_of(app).people if each.id == id), Person(id="", name=""))
    return render("pages/narrator/person.html", app=app, person=found)


@action
def keep_person(app: App, id: str, name: str, about: str) -> None:
    party, name = party_of(app), typed("name", name)
    people = [replace(each, name=name, notes=about) if each.id == id else each for each in party.people]
    if all(each.id != id for each in people):
        people.append(Person(name=name, notes=about))
    keep(app, replace(party, people=tuple(people)))
    app.close()


@action
def forget_person(app: App, id: str) -> None:
    party = party_of(app)
    keep(app, replace(party, people=tuple(each for each in party.people if each.id != id)))
    app.close()
    app.say("Removed.", undo=True)


@action
def switch(app: App, id: str) -> None:
    keep(app, app.store.need(Party, id))


@action
def start(app: App, another: str) -> None:
    """Start another party. The party so far is saved first, in case it never was."""
    if (party := party_of(app)).members:
        keep(app, party)
    keep(app, Party(name=typed("another", another)))
    app.go(address("narrator"))


@action
def delete(app: App, id: str) -> None:
    party = app.store.need(Party, id)
    app.store.delete(party)
    app.say(f"Deleted {party.name}. Its characters are still here.", undo=True)

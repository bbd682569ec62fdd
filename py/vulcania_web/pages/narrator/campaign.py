"""#/narrator/campaign: the party's journal, a night at a time, beside its cast, notes and handouts."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from secrets import SystemRandom

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.activities.campaign.journal import last_time, nights
from vulcania.activities.campaign.party import Account, Party
from vulcania.activities.campaign.people import someone
from vulcania.core.names import by_name
from vulcania_web.components.party import fighters, keep, party_of, sheets_of
from vulcania_web.components.story.index import names_for
from vulcania_web.components.story.library import cast, within_limit
from vulcania_web.components.story.prose import prose
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render

NIGHTS_AT_A_TIME = 4
CAST_SHOWN = 8


@dataclass(frozen=True)
class Reading:
    nights: int = NIGHTS_AT_A_TIME
    rewriting: int = 0
    """The earlier session that is open for changes."""


def page(app: App) -> Markup:
    party, people = party_of(app), cast(app)
    return render(
        "pages/narrator/campaign.html",
        app=app,
        party=party,
        saved=app.store.get(Party, party.id) is not None,
        nights=[*islice(nights(party), app.view(Reading).nights + 1)],
        reading=app.view(Reading),
        prose=partial(_told, app),
        members=[sheet.character for sheet in sheets_of(app)],
        people=[*dict.fromkeys((*party.people, *people[:CAST_SHOWN]))][:CAST_SHOWN],
        count=len(people),
        handouts=app.store.all(Handout),
    )


def _told(app: App, words: str) -> Markup:
    return prose(words, names_for(app), fights=False) if words else Markup()


@dialog
def recap(app: App) -> Markup:
    """Show the last session. The players take turns to tell it (p. 197)."""
    party, players = party_of(app), fighters(app)
    night = last_time(party)
    teller = players[(party.session - 2) % len(players)].character.name if players else ""
    words = _told(app, night.words if night else "")
    return render("pages/narrator/recap.html", party=party, night=night, words=words, teller=teller)


@dialog
def parties(app: App) -> Markup:
    everyone = by_name(app.store.all(Party))
    return render("pages/narrator/parties.html", app=app, party=party_of(app), parties=everyone)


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
def write_words(app: App, session: int, **typed: str) -> None:
    party, ((field, words),) = party_of(app), typed.items()
    others = tuple(each for each in party.accounts if each.session != session)
    written = [Account(session=session, text=within_limit(field, words))] if words else []
    keep(app, replace(party, accounts=(*others, *written)))


@action
def rewrite(app: App, session: int) -> None:
    app.set_view(replace(app.view(Reading), rewriting=session))


@action
def strike(app: App, id: str) -> None:
    keep(app, party_of(app).without_line(id))
    app.say("Struck from the journal.", undo=True)


@action
def read_on(app: App) -> None:
    reading = app.view(Reading)
    app.set_view(replace(reading, nights=reading.nights + NIGHTS_AT_A_TIME))


@action
def meet(app: App) -> None:
    """Make up someone who belongs to this campaign alone."""
    party, person = party_of(app), someone(SystemRandom(), "", {each.name for each in cast(app)})
    keep(app, replace(party, people=(*party.people, person)))
    app.go(address("narrator", "people", person.id))


@action
def switch(app: App, id: str) -> None:
    keep(app, app.store.need(Party, id))
    app.close()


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

"""#/narrator: the party at a glance, its Gears of Fate, and who belongs to it."""

from dataclasses import replace

from markupsafe import Markup

from vulcania.activities.calls.calling import Calling
from vulcania.activities.campaign.encounters import party_rank
from vulcania.activities.campaign.party import Party, toggled
from vulcania.activities.recovery.fate import NewSession
from vulcania.character.inventory.outfit import fresh_copy
from vulcania.character.rolls import indicator_test
from vulcania.dice.log import Log
from vulcania.engine.state.orders import Order
from vulcania_web.components.handouts import on_screen
from vulcania_web.components.party import (
    characters_here,
    fight_under_way,
    keep,
    missing_from,
    party_of,
    required_sheets,
    sheets_of,
)
from vulcania_web.components.playing import give_for, narrator_gears
from vulcania_web.components.pregens import pregens
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.campaign import recap

MOST_SUGGESTED = 6
LINES_SHOWN = 5


def page(app: App) -> Markup:
    party, sheets = party_of(app), sheets_of(app)
    seated = {id for each in (party, *app.store.all(Party)) for id in each.members}
    newcomers = {id: name for id, name in characters_here(app).items() if id not in seated}
    return render(
        "pages/narrator/party.html",
        app=app,
        party=party,
        sheets=sheets,
        indicator_test=indicator_test,
        rank=party_rank(sheets),
        missing=missing_from(app, party.members),
        newcomers=newcomers if len(newcomers) <= MOST_SUGGESTED else {},
        under_way=fight_under_way(app, sheets),
        lately=app.store.one(Log).lines[::-1][:LINES_SHOWN],
        on_screen=on_screen(app),
        narrator_gears=narrator_gears(app),
        calling=app.store.one(Calling),
    )


@dialog
def more(app: App) -> Markup:
    return render("pages/narrator/more.html")


@action
def turn_to(app: App, part: str) -> None:
    app.go(address("narrator", part))


@dialog
def members(app: App) -> Markup:
    here = characters_here(app)
    ready = [each for each in pregens().values() if each.name not in here.values()]
    return render("pages/narrator/members.html", party=party_of(app), here=here, ready=ready)


@action
def seat(app: App, id: str) -> None:
    """Add a character to the party, or take them out of it."""
    party = party_of(app)
    keep(app, replace(party, members=toggled(party.members, id)))


@action
def seat_pregen(app: App, pregen: str) -> None:
    party, character = party_of(app), fresh_copy(pregens()[pregen])
    app.store.put(character)
    keep(app, replace(party, members=(*party.members, character.id)))


@action
def give_gear(app: App, id: str) -> None:
    give_for(app, Order(do="reward", who=id))


@action
def new_session(app: App) -> None:
    for sheet in required_sheets(app):
        give_for(app, NewSession(who=sheet.character.id))
    party = party_of(app)
    keep(app, replace(party, session=party.session + 1).noting("The session began.", "start"))
    app.open(recap)
    app.say(f"Session {party.session + 1}: the Gears of Fate are dealt afresh.", undo=True)

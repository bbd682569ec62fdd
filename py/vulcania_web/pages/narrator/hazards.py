"""#/narrator/hazards: traps, things to break, and nature."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from vulcania.activities.calls.calls import in_words
from vulcania.activities.calls.hazards import props, traps
from vulcania.activities.campaign.charts import charts_on
from vulcania.catalogue.conditions import Weather
from vulcania.core.refusal import Refusal
from vulcania_web.components.party import keep, party_of, weathers
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

PARTS = {"traps": "Traps", "doors": "Doors and walls", "nature": "Nature"}


def page(app: App, part: str = "traps") -> Markup:
    if part not in PARTS:
        raise Refusal("There is no page at this address.")
    return render(
        "pages/narrator/hazards.html",
        app=app,
        part=part,
        weathers=weathers(app),
        names=PARTS,
        traps=traps(),
        in_words=partial(in_words, catalogue=app.catalogue),
        props=props(),
        party=party_of(app),
        charts=charts_on("nature"),
    )


@action
def set_weather(app: App, weather: Weather) -> None:
    keep(app, replace(party_of(app), weather=weather))


@dialog
def batter(app: App, id: str) -> Markup:
    left = props()[id].wounds - party_of(app).props_damaged.get(id, 0)
    return render("pages/narrator/batter.html", prop=props()[id], left=left)


@action
def strike(app: App, id: str, damage: int) -> None:
    party, prop = party_of(app), props()[id]
    lost = prop.lost_after(party.props_damaged.get(id, 0), damage)
    keep(app, replace(party, props_damaged={**party.props_damaged, id: lost}))
    app.announce(f"{prop.wounds - lost} Wounds left")


@action
def renew(app: App, id: str) -> None:
    party = party_of(app)
    keep(app, replace(party, props_damaged={each: lost for each, lost in party.props_damaged.items() if each != id}))

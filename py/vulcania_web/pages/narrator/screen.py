"""#/narrator/screen: the ladders and tables, each row a Test."""

from markupsafe import Markup

from vulcania.activities.calls.hazards import props
from vulcania.activities.campaign.charts import charts_on
from vulcania.core.refusal import Refusal
from vulcania_web.components.entries.entry import show
from vulcania_web.components.party import party_of
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

PARTS = {"difficulty": "Difficulty", "body": "Body", "wits": "Wits", "combat": "Combat", "places": "Places"}


def page(app: App, part: str = "difficulty") -> Markup:
    if part not in PARTS:
        raise Refusal("There is no page at this address.")
    values = {"part": part, "names": PARTS, "charts": charts_on(part), "props": props(), "party": party_of(app)}
    return render("pages/narrator/screen.html", app=app, **values)


@action
def roll_mutilation(app: App) -> None:
    die = app.dice.roll("Mutilation")
    row = next(each for each in app.catalogue.mutilations if each.die == die)
    app.open(show, kind="mutilations", id=row.id)
    app.say(f"The d12 shows {die}.")

"""#/narrator/world: travel, prices, and a page for each Islenation."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.activities.campaign.charts import charts_on
from vulcania.activities.campaign.world import islenations, prices, routes_from
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Journey:
    start: str = "itteghasp"


def page(app: App, part: str = "travel") -> Markup:
    names = {"travel": "Travel", "prices": "Prices"} | {id: each.name for id, each in islenations().items()}
    if part not in names:
        raise Refusal("There is no page at this address.")
    start = app.view(Journey).start
    values = {"nations": islenations(), "start": start, "routes": routes_from(start), "prices": prices()}
    return render("pages/narrator/world.html", part=part, names=names, charts=charts_on(part), **values)


@action
def set_start(app: App, start: str) -> None:
    app.set_view(Journey(start))

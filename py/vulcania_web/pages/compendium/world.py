"""#/compendium/world: the world as players may know it, and the chart of its crossings."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.activities.campaign.lore import HUB, charted, subjects
from vulcania.activities.campaign.world import islenations, routes_from
from vulcania.core.refusal import Refusal
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

WIDTH = 360
MARGIN = 48


@dataclass(frozen=True)
class Port:
    id: str = HUB


def page(app: App, part: str = "routes") -> Markup:
    names = {"routes": "Routes"} | {id: each.name for id, each in subjects().items()}
    if part not in names:
        raise Refusal("There is no page at this address.")
    start, spots = app.view(Port).id, _on_the_page(charted())
    return render(
        "pages/compendium/world.html",
        part=part,
        names=names,
        subject=subjects().get(part),
        nations=islenations(),
        start=start,
        routes=routes_from(start),
        spots=spots,
        size=(WIDTH, max(y for _, y in spots.values()) + MARGIN),
    )


def _on_the_page(spots: dict[str, complex]) -> dict[str, tuple[int, int]]:
    left, top = min(each.real for each in spots.values()), min(each.imag for each in spots.values())
    scale = (WIDTH - 2 * MARGIN) / (max(each.real for each in spots.values()) - left)
    moved = {id: (each - complex(left, top)) * scale for id, each in spots.items()}
    return {id: (round(each.real) + MARGIN, round(each.imag) + MARGIN) for id, each in moved.items()}


@action
def sail_from(app: App, id: str) -> None:
    app.set_view(Port(id))

"""#/narrator/encounters: the Narrator's own, the book's, and the generator."""

from dataclasses import dataclass, replace
from secrets import SystemRandom

from markupsafe import Markup

from vulcania.activities.campaign import generator
from vulcania.activities.campaign.encounters import (
    DANGERS,
    AdversaryKind,
    Danger,
    Lineup,
    lineup,
    party_rank,
    party_wounds,
)
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.core.names import by_name, new_id
from vulcania.core.skills import RANKS
from vulcania_web.components.party import fighters, required_fighters
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.narrator.encounter import add_adversaries


@dataclass(frozen=True)
class Wish:
    danger: Danger = "fair"
    kind: AdversaryKind = "people"
    drawn: Encounter | None = None
    """The generator's latest, which is saved only when it is taken."""


def page(app: App) -> Markup:
    sheets, wish = fighters(app), app.view(Wish)
    rank = party_rank(sheets)

    def lined_up(encounter: Encounter) -> Lineup:
        return lineup(encounter, app.catalogue, rank)

    shelves = {each: [e for e in app.catalogue.encounters if e.rank == each] for each in (rank, None, *RANKS)}
    return render(
        "pages/narrator/encounters.html",
        app=app,
        own=start_of(app, "encounters", by_name(app.store.all(Encounter)), 16),
        shelves=shelves,
        lined_up=lined_up,
        rank=rank,
        party_wounds=party_wounds(sheets),
        wish=wish,
        dangers=DANGERS,
    )


def _open(app: App, encounter: Encounter) -> None:
    app.store.put(encounter)
    app.go(address("narrator", "encounters", encounter.id))


@action
def new(app: App, adversary: str = "") -> None:
    name = app.catalogue.adversaries[adversary].name if adversary else "New encounter"
    groups = (Group(adversary=adversary),) if adversary else ()
    encounter = Encounter(id=new_id(), name=name, rank=party_rank(fighters(app)), groups=groups)
    _open(app, encounter)
    if not adversary:
        add_adversaries(app, encounter.id)


@action
def generate(app: App, danger: Danger, kind: AdversaryKind) -> None:
    sheets = required_fighters(app)
    drawn = generator.generate(app.catalogue, party_rank(sheets), party_wounds(sheets), danger, kind, SystemRandom())
    app.set_view(Wish(danger, kind, drawn))
    app.announce(drawn.name)


@action
def take(app: App) -> None:
    wish = app.view(Wish)
    if wish.drawn:
        app.set_view(replace(wish, drawn=None))
        _open(app, wish.drawn)

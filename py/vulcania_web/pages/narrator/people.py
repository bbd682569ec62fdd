"""#/narrator/people: everyone whom the Narrator plays, and making up another in one tap."""

from dataclasses import dataclass, replace
from secrets import SystemRandom

from markupsafe import Markup

from vulcania.activities.campaign.names import key_of
from vulcania.activities.campaign.people import Person, someone
from vulcania.activities.campaign.world import islenations
from vulcania.core.names import by_name
from vulcania_web.components.story.library import cast
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.long_lists import start_of
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class Looking:
    words: str = ""
    origin: str = ""
    """Where the next person is from. Empty is anywhere."""


def origins() -> list[tuple[str, str]]:
    return [("", "Anywhere"), *((id, each.name) for id, each in islenations().items())]


def page(app: App) -> Markup:
    looking, everyone = app.view(Looking), cast(app)
    wanted = key_of(looking.words)
    found = by_name(each for each in everyone if wanted in key_of(each.name) or wanted in key_of(each.trade))
    return render(
        "pages/narrator/people.html",
        app=app,
        looking=looking,
        count=len(everyone),
        people=start_of(app, f"people {wanted}", found, 24),
        origins=origins(),
    )


def make_up(app: App) -> Person:
    person = someone(SystemRandom(), app.view(Looking).origin, {each.name for each in cast(app)})
    app.store.put(person)
    return person


@action
def new(app: App) -> None:
    app.go(address("narrator", "people", make_up(app).id))


@action
def look(app: App, words: str) -> None:
    app.set_view(replace(app.view(Looking), words=words))


@action
def hail_from(app: App, origin: str) -> None:
    app.set_view(replace(app.view(Looking), origin=origin))

"""The three tools and what each has saved, and what their pages share."""

from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from vulcania.core.names import by_name
from vulcania_magazine.battles.battle import Battle
from vulcania_magazine.books.ship import Ship
from vulcania_magazine.quests.quest import Quest
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.fields import read_name
from vulcania_web.storage.records import kind_of


class Tool(NamedTuple):
    title: str
    purpose: str
    source: str
    shape: type[Any]
    start: str
    starter: str
    """The action or dialog behind the `start` button."""


TOOLS = {
    "battles": Tool(
        "Mass battles",
        "Settle a clash of fleets or armies in a few throws.",
        "Traveller: “Mass Battles”, Signs & Portents 90, pp. 54–58",
        Battle,
        "New battle",
        "pages.more_tools.battles.setup.create",
    ),
    "books": Tool(
        "A ship’s books",
        "Keep a crew’s treasury, payroll and shares.",
        "Traveller: “Balancing the Books”, Signs & Portents 90, pp. 40–45",
        Ship,
        "New ship",
        "pages.more_tools.books.terms.ask",
    ),
    "quests": Tool(
        "Spirit quests",
        "Send a shaman to find a spirit and bargain with it.",
        "RuneQuest II: “The World of Spirits”, Signs & Portents 90, pp. 18–31",
        Quest,
        "New quest",
        "pages.more_tools.quests.start.ask",
    ),
}


def page(app: App) -> Markup:
    saved = {key: by_name(app.store.all(tool.shape)) for key, tool in TOOLS.items()}
    return render("pages/more_tools/index.html", tools=TOOLS, saved=saved)


def show(app: App, tool: str, record: Battle | Ship | Quest) -> None:
    """Save a new record and go to its page."""
    app.store.put(record)
    app.go(address("narrator", "tools", tool, record.id))


def advance(app: App, record: Battle | Quest) -> None:
    """Save it, and put its new lines in the device's log too."""
    lines = record.log[len(app.store.need(type(record), record.id).log) :]
    app.store.put(record)
    if lines:
        app.log(*lines)
        app.announce(" ".join(line.text for line in lines))


@dialog
def menu(app: App, tool: str, id: str) -> Markup:
    record = app.store.need(TOOLS[tool].shape, id)
    return render("pages/more_tools/menu.html", app=app, tool=tool, record=record, kind=kind_of(type(record)))


@action
def rename(app: App, tool: str, id: str, name: str) -> None:
    app.store.put(replace(app.store.need(TOOLS[tool].shape, id), name=read_name("name", name)))
    app.close()


@action
def delete(app: App, tool: str, id: str) -> None:
    record = app.store.need(TOOLS[tool].shape, id)
    app.store.delete(record)
    app.go(address("narrator", "tools"))
    app.say(f"Deleted {record.name}.", undo=True)

"""Gaining things for nothing: from the catalogue, or anything else by name."""

from dataclasses import dataclass

from markupsafe import Markup

from vulcania.character.history import recorded
from vulcania.character.inventory.stacks import add
from vulcania.character.inventory.trade import add_oddment
from vulcania_web.components.belongings.stock import stock
from vulcania_web.components.sheet.labels import profile
from vulcania_web.framework.actions import FieldRefusal, action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render

SHOWN = 5
DEAREST = 100_000_000


@dataclass(frozen=True)
class Sought:
    words: str = ""


@dialog
def show(app: App, id: str) -> Markup:
    words = app.view(Sought).words
    found = stock(app.sheet(id).catalogue, words)[:SHOWN] if words.strip() else []
    return render("components/belongings/loot.html", app=app, id=id, words=words, found=found, profile=profile)


@action
def search(app: App, words: str) -> None:
    app.set_view(Sought(words))


@action
def take(app: App, id: str, item: str) -> None:
    sheet = app.sheet(id)
    name = sheet.catalogue.equipment[item].name
    app.store.put(recorded(add(sheet.character, sheet.catalogue, item), f"Gained {name}"))
    _done(app, name)


@action
def take_oddment(app: App, id: str, worth: int | None) -> None:
    if worth is not None and not 0 <= worth <= DEAREST:
        raise FieldRefusal("worth", f"A price is from $0 to ${DEAREST:,}.")
    name = " ".join(app.view(Sought).words.split())
    app.store.put(recorded(add_oddment(app.sheet(id), name, worth), f"Gained {name}"))
    _done(app, name)


def _done(app: App, name: str) -> None:
    app.set_view(Sought())
    app.close()
    app.say(f"Added {name}.", undo=True)

"""#/handouts/ID: a handout that was imported or made here, to read and to keep in a character's journal."""

from markupsafe import Markup

from vulcania.activities.campaign.adventure import Handout
from vulcania.character.character import Character
from vulcania_web.components.handout import file_away, shown
from vulcania_web.components.party import characters_here
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


def page(app: App, id: str) -> Markup:
    handout = app.store.need(Handout, id)
    return render("pages/handouts/page.html", handout=handout, shown=shown(handout), here=characters_here(app))


@action
def keep(app: App, id: str, character: str) -> None:
    file_away(app, app.store.need(Handout, id), app.store.need(Character, character))
    app.go(address("characters", character, "story"))

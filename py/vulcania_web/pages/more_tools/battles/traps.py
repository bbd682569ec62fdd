"""Setting, searching for and deploying a battle's traps."""

from markupsafe import Markup

from vulcania_magazine.battles import traps
from vulcania_magazine.battles.battle import Battle
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.templates import render
from vulcania_web.pages.more_tools.index import advance


@dialog
def ask(app: App, id: str) -> Markup:
    return render("pages/more_tools/battles/traps.html", battle=app.store.need(Battle, id), unskilled=traps.UNSKILLED)


@action
def lay(app: App, id: str, side: int, skill: int, modifier: int) -> None:
    advance(app, traps.set_trap(app.store.need(Battle, id), side, skill, modifier, app.dice))
    app.close()


@dialog
def ask_search(app: App, id: str, trap: str, side: int) -> Markup:
    heroes = [(hero.id, hero.name) for hero in app.store.need(Battle, id).heroes if hero.side == side]
    return render("pages/more_tools/battles/search.html", id=id, trap=trap, heroes=heroes)


@action
def search(app: App, id: str, trap: str, modifier: int, hero: str = "") -> None:
    battle = traps.search(app.store.need(Battle, id), trap, modifier, app.dice, hero)
    advance(app, battle)
    app.close()
    app.say(battle.log[-1].text)


@action
def deploy(app: App, id: str, trap: str) -> None:
    advance(app, traps.deploy(app.store.need(Battle, id), trap))

"""#/narrator/skies: battles under way, a new one, and the airship sheets."""

from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup

from vulcania.activities.skies.battle import SkyBattle, SkySide
from vulcania.activities.skies.launch import launch, the_red_kite
from vulcania.catalogue.airships import airship, airships
from vulcania.character.sheet import Sheet
from vulcania.engine.state.fight import SavedScene
from vulcania_web.components.party import characters_here, fighters
from vulcania_web.framework.actions import action, dialog
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address
from vulcania_web.framework.templates import render


@dataclass(frozen=True)
class BattleSetup:
    """What is picked for a new sky battle.

    None is the default crew: everyone alive in the party being run.
    """

    aboard: frozenset[str] | None = None


def page(app: App) -> Markup:
    return render("pages/skies/hangar.html", app=app, battles=app.store.all(SkyBattle), airships=airships())


def models() -> list[tuple[str, str]]:
    return [(each.id, f"{each.name} ({each.ship_class})") for each in airships() if not each.is_class]


def _aboard(app: App) -> list[str]:
    ids, chosen = list(characters_here(app)), app.view(BattleSetup).aboard
    if chosen is None:
        return [each.character.id for each in fighters(app)]
    return [id for id in ids if id in chosen]


def _sheets(app: App, ids: list[str]) -> list[Sheet]:
    return [app.sheet(id) for id in ids]


@dialog
def battle_setup(app: App, red_kite: bool = False) -> Markup:
    return render(
        "pages/skies/battle_setup.html",
        red_kite=red_kite,
        models=models(),
        characters=characters_here(app),
        aboard=_aboard(app),
    )


@action
def board(app: App, character: str) -> None:
    app.set_view(replace(app.view(BattleSetup), aboard=frozenset(_aboard(app)) ^ {character}))


@action
def begin(app: App, ours: str, theirs: str, surprised: Literal[SkySide, "nobody"]) -> None:
    caught = None if surprised == "nobody" else surprised
    _open(app, launch(airship(ours), airship(theirs), _sheets(app, _aboard(app)), caught))


@action
def begin_red_kite(app: App, crew: tuple[str, ...] | None = None) -> None:
    """The adventure's battle (p. 407), with these characters aboard."""
    _open(app, the_red_kite(_sheets(app, _aboard(app) if crew is None else list(crew))))


def _open(app: App, battle: SkyBattle) -> None:
    app.store.put(battle)
    app.go(address("narrator", "skies", battle.id))


@action
def delete(app: App, id: str) -> None:
    battle = app.store.need(SkyBattle, id)
    app.store.delete(battle)
    if scene := app.store.get(SavedScene, id):
        app.store.delete(scene)
    app.go(address("narrator", "skies"))
    app.say(f"Deleted {battle.name}.", undo=True)

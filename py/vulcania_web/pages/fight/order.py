"""The order at a glance: a tile for each combatant, with Wounds and conditions."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from vulcania.core.names import fold, title
from vulcania.engine.rules import conditions, health
from vulcania.engine.state.fight import Posture
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania_web.components.map.lettering import letters
from vulcania_web.framework.actions import action
from vulcania_web.framework.app import App
from vulcania_web.framework.faces import face, medallion
from vulcania_web.framework.templates import render

CROWD, STRETCH = 30, 12
_POSTURES: dict[Posture, str] = {
    "defensive": "Defensive", "running": "Running", "prepared": "Prepared", "drowning": "Drowning",
}  # fmt: skip


@dataclass(frozen=True)
class WholeOrder:
    fight: str = ""
    """The fight whose crowd is all on show."""


class Tile(NamedTuple):
    fight: str
    id: str
    name: str
    surname: str
    number: str
    owner: str
    foe: bool
    left: int | None
    full: int | None
    notes: str
    gears: int | None
    down: bool
    acting: bool
    acted: bool
    face: Markup
    letters: str
    """What their token shows, on a map."""


def in_order(scene: Scene) -> list[Fighter]:
    """The combatants in Initiative order. Companions follow their masters."""
    everyone = scene.fighters
    leaders = [everyone[id] for id in scene.order] or [each for each in everyone.values() if not each.master]
    if not scene.companions:
        return leaders
    return [each for leader in leaders for each in (leader, *scene.companions.get(leader.id, ()))]


def notes_on(who: Fighter) -> list[str]:
    if who.status == "dying":
        return [f"Dying, {health.rounds_to_live(who)} to go"]
    if not who.standing:
        return [title(who.status)]
    return [
        *["Hidden"] * who.hidden,
        *(conditions.name_of(who, mark.condition) for mark in who.conditions),
        *(_POSTURES[each] for each in who.postures if each in _POSTURES),
        *["Fury"] * bool(who.last_stand),
        *[f"{who.non_lethal} non-lethal"] * bool(who.non_lethal),
        *["Hurt"] * (who.wounds is None and who.stat_block is not None and who.wounds_lost > 0),
    ]


def _first_and_rest(name: str) -> tuple[str, str]:
    """Part a name that a player typed. A first word as short as "Dr." is no name by itself."""
    first, _, rest = name.partition(" ")
    return (first, rest) if len(first) >= 4 else (name, "")


def _named(who: Fighter) -> tuple[str, str, str]:
    """Give a tile's name, the surname that a narrow tile drops, and the number that it always keeps."""
    name = who.name.removesuffix(f" ({who.player.name})") if who.master else who.name
    kind, _, number = name.rpartition(" ")
    if kind and number.isdigit():
        return kind, "", number
    return (name, "", "") if who.side == "foes" else (*_first_and_rest(name), "")


def _face(who: Fighter) -> Markup:
    if who.is_character:
        return face(who.character)
    return medallion(who.stat_block or ("game-vintage-robot" if who.companion else "game-fist"))


@action
def show_all(app: App, id: str) -> None:
    app.set_view(WholeOrder(id))


def _around_the_turn(scene: Scene, everyone: list[Fighter]) -> list[Fighter]:
    """Those whose turn is near. The stretch moves on in steps, so that most taps leave it as it is."""
    place = next((n for n, who in enumerate(everyone) if who is scene.actor), 0)
    first = min(place - place % (STRETCH // 2), len(everyone) - STRETCH)
    return everyone[first : first + STRETCH]


def tiles(app: App, scene: Scene) -> Markup:
    """Draw the tiles. A crowd's are those near the turn, and a button for the rest."""
    everyone = in_order(scene)
    if len(everyone) <= CROWD or app.view(WholeOrder).fight == scene.saved.id:
        return _tiles(scene, everyone)
    rest = render("pages/fight/order_rest.html", id=scene.saved.id, count=len(everyone))
    return _tiles(scene, _around_the_turn(scene, everyone)) + rest


def _tiles(scene: Scene, shown: list[Fighter]) -> Markup:
    actor, acted = scene.actor, set(scene.acted)
    lettering = letters(tuple([(who.id, who.name) for who in scene.fighters.values()]))
    bearers = _bearers(tuple([who.name for who in scene.fighters.values()]))
    return Markup().join(
        _tile(
            Tile(
                scene.saved.id,
                who.id,
                *_named(who),
                _first_and_rest(who.player.name)[0] if who.master else "",
                who.side == "foes",
                who.wounds_left,
                who.wounds,
                ", ".join(notes_on(who)),
                who.gears if who.is_character else None,
                not who.standing,
                who is actor,
                who.id in acted,
                _face(who),
                lettering[who.id] if (scene.field and not who.is_character) or bearers[fold(who.name)] > 1 else "",
            )
        )
        for who in shown
    )


@lru_cache(maxsize=2)
def _bearers(names: tuple[str, ...]) -> Counter[str]:
    return Counter(map(fold, names))


@lru_cache(maxsize=512)
def _tile(tile: Tile) -> Markup:
    return render("pages/fight/order.html", tile=tile)

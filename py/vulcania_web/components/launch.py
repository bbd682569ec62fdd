"""Starting a fight, from any page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Literal

from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.catalogue.adversaries import Adversary
from vulcania.core.refusal import Refusal
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import order_to
from vulcania_web.components.fight.playing import play
from vulcania_web.components.handouts import clear_screen, on_screen
from vulcania_web.components.map.choosing import map_by_id
from vulcania_web.components.party import party_of
from vulcania_web.components.roll.gears import starting_gears
from vulcania_web.framework.app import App
from vulcania_web.framework.routes import address


def launch(
    app: App,
    name: str,
    characters: Iterable[str],
    blocks: Sequence[Adversary],
    surprise: Literal["", "party", "foes"] = "",
    encounter: str = "",
    map: str = "",
    scene: str = "",
) -> Fight:
    """For an action: start a fight and go to it. `blocks` has one entry for each adversary, and `map` is an id."""
    sheets = [app.sheet(id) for id in characters]
    if not (sheets and blocks):
        raise Refusal("A fight needs at least one character and one adversary.")
    starting_gears(app)
    state = new_fight(app.catalogue, [sheet.character for sheet in sheets], blocks, app.table, name)
    prepared = map_by_id(app, map)
    fight = (with_map(state, prepared.battlefield) if prepared else state).saved
    assert isinstance(fight, Fight)
    fight = replace(fight, encounter=encounter, scene=scene)
    app.go(address("fight", fight.id) if app.store.all(Fight) else address("fight"))
    app.store.put(fight)
    if on_screen(app):
        clear_screen(app)
    if weather := party_of(app).weather:
        play(app, fight.id, order_to("set-weather", weather))
    if surprise:
        play(app, fight.id, order_to("surprise", surprise))
    return fight

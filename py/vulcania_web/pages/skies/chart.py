"""A sky battle as a scene for the map."""

from vulcania.activities.skies.arcs import field_of_fire
from vulcania.activities.skies.battle import SkyBattle
from vulcania.activities.skies.flight import courses
from vulcania_web.components.map.drawing import Drawing
from vulcania_web.components.map.ships import ship_tokens
from vulcania_web.pages.skies.bridge import Bridge


def chart(battle: SkyBattle, bridge: Bridge, *, placing: bool, secret: bool) -> Drawing:
    ship, shot = bridge.ship, None if placing else bridge.shot
    tokens = ship_tokens(battle, ship.id, shot.target if shot else "", secret=secret)
    arc = shot and field_of_fire(
        battle, ship, ship.model.mounts[shot.mount], battle.ship(shot.target).altitude - ship.altitude
    )
    return Drawing(
        field=battle.battlefield,
        tokens=tokens,
        sky=True,
        reach=frozenset(() if placing else courses(battle, ship.id)),
        marked=arc or frozenset(),
        on_tap="pages.skies.helm.touch",
        on_drag="pages.skies.helm.drag",
        arguments={"id": battle.id},
    )

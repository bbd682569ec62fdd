"""A sky battle as a scene for the map."""

from vulcania.activities.skies.arcs import field_of_fire
from vulcania.activities.skies.battle import SkyBattle, SkyShip
from vulcania.activities.skies.flight import HEADINGS, courses
from vulcania.activities.skies.maneuvers import STATUS_NAMES
from vulcania_web.components.map.drawing import Drawing, Token
from vulcania_web.pages.skies.bridge import Bridge


def statuses(ship: SkyShip, round: int) -> tuple[str, ...]:
    names = (STATUS_NAMES[status.kind] + " next round" * (status.since > round) for status in ship.statuses)
    return tuple(dict.fromkeys(names))


def _about(ship: SkyShip) -> str:
    return f"Hull {ship.hull_left} of {ship.model.hull}, heading {HEADINGS[ship.facing]}, altitude {ship.altitude}"


def chart(battle: SkyBattle, bridge: Bridge, *, placing: bool) -> Drawing:
    ship, shot = bridge.ship, None if placing else bridge.shot
    tokens = [
        Token(
            id=each.id,
            name=each.name,
            square=battle.square(each),
            hostile=each.side == "enemy",
            gauge=str(each.hull_left),
            conditions=statuses(each, battle.round),
            about=_about(each),
            active=each is ship,
            targeted=shot is not None and each.id == shot.target,
            down=not each.flying,
            facing=each.facing,
            altitude=each.altitude,
        )
        for each in battle.ships
    ]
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

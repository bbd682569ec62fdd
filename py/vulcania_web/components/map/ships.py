"""A sky battle's ships as tokens."""

from vulcania.activities.skies.battle import SkyBattle, SkyShip
from vulcania.activities.skies.flight import HEADINGS
from vulcania.activities.skies.maneuvers import STATUS_NAMES
from vulcania_web.components.map.drawing import Token


def statuses(ship: SkyShip, round: int) -> tuple[str, ...]:
    names = (STATUS_NAMES[status.kind] + " next round" * (status.since > round) for status in ship.statuses)
    return tuple(dict.fromkeys(names))


def ship_tokens(battle: SkyBattle, active: str = "", targeted: str = "", *, secret: bool = False) -> list[Token]:
    """Make a token for each ship. With `secret`, the enemy's Hull is left out."""
    return [_token(battle, ship, active, targeted, hidden=secret and ship.side == "enemy") for ship in battle.ships]


def _token(battle: SkyBattle, ship: SkyShip, active: str, targeted: str, *, hidden: bool) -> Token:
    hull = ("Damaged" if ship.damage else "Whole") if hidden else f"Hull {ship.hull_left} of {ship.model.hull}"
    return Token(
        id=ship.id,
        name=ship.name,
        square=battle.square(ship),
        hostile=ship.side == "enemy",
        gauge="" if hidden else str(ship.hull_left),
        conditions=statuses(ship, battle.round),
        about=f"{hull}, heading {HEADINGS[ship.facing]}, altitude {ship.altitude}",
        active=ship.id == active,
        targeted=ship.id == targeted,
        down=not ship.flying,
        facing=ship.facing,
        altitude=ship.altitude,
    )

"""Where a ship's guns can point (p. 188)."""

from vulcania.activities.skies.battle import SkyBattle, SkyShip
from vulcania.battlefield.grid import COMPASS, Square, distance
from vulcania.catalogue.airships import Mount, MountPlace

BEARINGS: dict[MountPlace, tuple[int, ...]] = {
    "fore": (0,),
    "aft": (4,),
    "broadside": (2, 6),
    "dorsal": (0,),
    "ventral": (0,),
}
"""Eighths of a turn from the bow. At its own altitude a dorsal or ventral gun covers the forward arc."""


def bears(mount: Mount, facing: int, start: Square, end: Square, levels_up: int) -> bool:
    if levels_up:
        return mount.armament.arc > 0 and mount.at == ("dorsal" if levels_up > 0 else "ventral")
    x, y = end[0] - start[0], end[1] - start[1]
    for bearing in BEARINGS[mount.at]:
        ax, ay = COMPASS[(facing + bearing) % 8]
        along, aside = ax * x + ay * y, abs(ax * y - ay * x)
        if along >= 0 and aside <= {0: 0, 90: along, 180: aside}[mount.armament.arc]:
            return True
    return False


def in_arc(battle: SkyBattle, ship: SkyShip, mount: Mount, target: SkyShip) -> bool:
    return bears(mount, ship.facing, battle.square(ship), battle.square(target), target.altitude - ship.altitude)


def gap(battle: SkyBattle, ship: SkyShip, target: SkyShip) -> int:
    """The distance between two ships, in squares.

    A level of altitude counts as one, and diagonals cost one as on the ground.
    """
    return max(distance(battle.square(ship), battle.square(target)), abs(ship.altitude - target.altitude))


def field_of_fire(battle: SkyBattle, ship: SkyShip, mount: Mount, levels_up: int) -> frozenset[Square]:
    """The squares that the gun covers without penalty, that many levels above the ship."""
    (x, y), reach = battle.square(ship), mount.armament.range
    near = ((x + across, y + down) for across in range(-reach, reach + 1) for down in range(-reach, reach + 1))
    return frozenset(
        square
        for square in near
        if battle.battlefield.holds(square) and bears(mount, ship.facing, (x, y), square, levels_up)
    )

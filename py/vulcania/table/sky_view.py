"""A sky battle as players may know it: their own ships whole, and of the enemy's only what shows from the deck."""

from dataclasses import replace

from vulcania.activities.skies.battle import Hand, SkyBattle, SkyShip
from vulcania.catalogue.airships import Airship
from vulcania.dice.log import Line
from vulcania.table.fight_view import STAND_IN
from vulcania.table.views import without_difficulty

LINES_TOLD = 20


def public_battle(battle: SkyBattle) -> SkyBattle:
    opening = battle.opening
    return SkyBattle(
        id=battle.id,
        name="Sky battle",
        battlefield=battle.battlefield,
        ships=tuple(ship if ship.side == "players" else _as_seen(ship) for ship in battle.ships),
        round=battle.round,
        surprised=battle.surprised,
        opening=opening and replace(opening, stopped=min(1, opening.stopped)),
        lines=tuple(map(_as_told, (line for line in battle.lines[-LINES_TOLD:] if line.event))),
    )


def _as_told(line: Line) -> Line:
    """A ship's line has both a roll and what came of it."""
    return replace(line, text=line.told or line.text, told=None, roll=line.roll and without_difficulty(line.roll))


def _as_seen(ship: SkyShip) -> SkyShip:
    """Its Hull is 2 if it is whole, 1 if it is damaged and 0 if it is wrecked. No other number is its own."""
    model = Airship(
        id="unknown",
        name="Airship",
        ship_class=ship.model.ship_class,
        difficulty=STAND_IN,
        speed=0,
        damage_reduction=0,
        hull=2,
        movement=1,
    )
    return SkyShip(
        id=ship.id,
        name=ship.name,
        model=model,
        side=ship.side,
        crew_difficulty=STAND_IN,
        hands=(Hand(id="pilot", name="Its crew", role="pilot"),),
        damage=min(1, ship.damage) if ship.hull_left else 2,
        facing=ship.facing,
        altitude=ship.altitude,
        statuses=ship.statuses,
    )

"""The end of a round of about five minutes (p. 189)."""

from dataclasses import replace

from vulcania.activities.skies.battle import ShipProgress, SkyBattle, SkyShip
from vulcania.activities.skies.flight import squares_left, steer, with_room_ahead


def next_round(battle: SkyBattle) -> SkyBattle:
    """End the round.

    Airships are always in motion, so one that nobody moved flies straight on. Then fires burn and tanks leak.
    """
    for ship in battle.ships:
        for _ in range(0 if ship.progress.flown else squares_left(ship, battle.round)):
            battle = steer(battle, ship.id, "ahead")
    for ship in battle.ships:
        if ship.flying:
            worn, said = _worn(ship, battle.round)
            battle = battle.changed(worn)
            if said:
                battle = battle.told(f"The {ship.name}: {' '.join(said)}")
    return with_room_ahead(replace(battle, round=battle.round + 1, opening=None)).told(f"Round {battle.round + 1}.")


def _worn(ship: SkyShip, round: int) -> tuple[SkyShip, list[str]]:
    said = []
    if ship.has("burning", round):
        ship = ship.damaged(1)
        said.append("The fire costs it 1 Hull." if ship.flying else "The fire wrecks it.")
    if ship.has("sinking", round) and ship.flying:
        ship = replace(ship, altitude=ship.altitude - 1)
        said.append(f"It sinks to altitude {ship.altitude}." if ship.flying else "It touches the ground.")
    lasting = tuple(status for status in ship.statuses if status.until is None or status.until > round)
    return replace(ship, statuses=lasting, progress=ShipProgress()), said

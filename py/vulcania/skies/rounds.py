"""The end of a round of about five minutes (p. 189)."""

from dataclasses import replace

from vulcania.battlefield.grid import label
from vulcania.skies.battle import Progress, Ship, SkyBattle
from vulcania.skies.flight import HEADINGS, squares_left, steer


def next_round(battle: SkyBattle) -> SkyBattle:
    """Airships are always in motion, so one that nobody moved flies straight on. Then fire and leaks take their toll."""
    for ship in battle.ships:
        for _ in range(0 if ship.progress.flown else squares_left(ship, battle.round)):
            battle = steer(battle, ship.id, "ahead")
    for ship in battle.ships:
        if ship.flying:
            worn, said = _worn(ship, battle.round)
            course = f"The {ship.name} is at {label(battle.square(ship))}, heading {HEADINGS[ship.facing]}."
            battle = battle.changed(worn).told(" ".join([course, *said]))
    return replace(battle, round=battle.round + 1, latest=None).told(f"Round {battle.round + 1}.")


def _worn(ship: Ship, round: int) -> tuple[Ship, list[str]]:
    said = []
    if ship.has("burning", round):
        ship = ship.damaged(1)
        said.append("The fire costs it 1 Hull." if ship.flying else "The fire wrecks it.")
    if ship.has("sinking", round) and ship.flying:
        ship = replace(ship, altitude=ship.altitude - 1)
        said.append(f"It sinks to altitude {ship.altitude}." if ship.flying else "It touches the ground.")
    lasting = tuple(status for status in ship.statuses if status.until is None or status.until > round)
    return replace(ship, statuses=lasting, progress=Progress()), said

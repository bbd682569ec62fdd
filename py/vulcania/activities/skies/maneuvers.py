"""The maneuvers of p. 189 as a table: who tries each, with what, and to what end."""

from typing import NamedTuple

from vulcania.activities.skies.battle import Maneuver, ShipTrouble, SkyShip, Station
from vulcania.catalogue.airships import Component
from vulcania.core.skills import Skill

SKILL_OF: dict[Station, Skill] = {"pilot": "insight", "machinist": "handicraft", "gunner": "senses"}


class Feat(NamedTuple):
    """An airship's maneuver. Without a `difficulty` it is rolled against the ship's own."""

    name: str
    role: Station
    summary: str
    difficulty: int | None = None
    evade: int = 0
    attack: int = 0
    delay: int = 0
    """Rounds before it takes hold."""


FEATS: dict[Maneuver, Feat] = {
    "evasive": Feat("Evasive Maneuvers", "pilot", "Next round: +3 Evade, −2 to attack.", evade=3, attack=-2, delay=1),
    "stay-on-target": Feat("Stay on Target", "pilot", "This round: +2 to attack, −1 Evade.", evade=-1, attack=2),
    "tight-turn": Feat("Tight Turn", "pilot", "One turn this round may be of 90°."),
    "aerobatics": Feat("Aerobatics", "pilot", "This round: a bonus to Evade and attack. It takes no Action."),
    "full-steam": Feat("Full Steam Ahead", "machinist", "This round: +1 Movement.", 10),
    "altitude-change": Feat("Altitude Change", "machinist", "This round: climb or dive at full Movement.", 12),
    "stall": Feat("Stall", "machinist", "This round: hover in place.", 10),
    "douse": Feat("Put Out the Fire", "machinist", "It takes the round, and no Test."),
}


class CalledShot(NamedTuple):
    name: str
    penalty: int
    trouble: ShipTrouble
    result: str
    opportunity: str


CALLED_SHOTS: dict[Component, CalledShot] = {
    "thrusters": CalledShot("Aim for the Engines!", -3, "halted", "It will be halted next round.", "Set it on fire"),
    "rudder": CalledShot(
        "Aim for the Rudder!", -2, "jammed", "It cannot turn until next round ends.", "Spin it around"
    ),
    "tanks": CalledShot("One Shot, One Kill!", -2, "sinking", "It will sink a level each round.", "Make it plummet"),
}

STATUS_NAMES: dict[str, str] = {key: feat.name for key, feat in FEATS.items()} | {
    "halted": "Halted",
    "jammed": "Jammed rudder",
    "sinking": "Sinking",
    "burning": "Burning",
    "surprised": "Surprised",
}


def is_possible(ship: SkyShip, maneuver: Maneuver, round: int) -> bool:
    needs = {"stall": ship.model.hovers, "altitude-change": ship.model.hovers, "aerobatics": ship.model.aerobatics > 0}
    return ship.has("burning", round) if maneuver == "douse" else needs.get(maneuver, True)


def modifiers(ship: SkyShip, round: int, *, evading: bool) -> list[tuple[str, int]]:
    """What the ship's maneuvers add to its Evade, or else to its attacks."""
    held = [(key, feat) for key, feat in FEATS.items() if ship.has(key, round)]
    return [
        (feat.name, ship.model.aerobatics if key == "aerobatics" else feat.evade if evading else feat.attack)
        for key, feat in held
    ]

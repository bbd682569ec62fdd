"""The Test that an order calls for. Only the players' side rolls; an enemy crew is one Difficulty."""

from collections.abc import Mapping
from dataclasses import replace

from vulcania.activities.planning import planned_for
from vulcania.activities.skies.arcs import gap
from vulcania.activities.skies.battle import Hand, ShipOrder, SkyBattle, SkyShip
from vulcania.activities.skies.maneuvers import CALLED_SHOTS, FEATS, SKILL_OF, modifiers
from vulcania.character.sheet import Sheet
from vulcania.core.skills import Skill
from vulcania.dice.tests import Test
from vulcania.dice.variants import item_test

Sheets = Mapping[str, Sheet]
"""By character id. A hand whose character is not among them rolls as the ship's crew."""


def roller(battle: SkyBattle, order: ShipOrder) -> Hand | None:
    """The hand who acts, or the pilot who must Evade. Nobody rolls for an enemy's maneuver, or to douse a fire."""
    ship = battle.ship(order.ship)
    if ship.side == "players":
        return None if order.maneuver == "douse" else ship.hand(order.hand)
    return None if order.maneuver else battle.ship(order.target).pilot


def difficulty_of(ship: SkyShip, order: ShipOrder) -> int:
    return (FEATS[order.maneuver].difficulty if order.maneuver else None) or ship.model.difficulty


def test_for(battle: SkyBattle, order: ShipOrder, sheets: Sheets) -> Test | None:
    hand, ship = roller(battle, order), battle.ship(order.ship)
    if hand is None:
        return None
    sheet = sheets.get(hand.character)
    if order.maneuver:
        feat = FEATS[order.maneuver]
        return replace(
            _base(ship, hand, sheet, SKILL_OF[feat.role]), name=feat.name, difficulty=difficulty_of(ship, order)
        )
    target, mount = battle.ship(order.target), ship.model.mounts[order.mount]
    attack = [
        ("Handling", mount.armament.handling),
        ("Range", min(0, mount.armament.range - gap(battle, ship, target))),
        *([CALLED_SHOTS[order.component][:2]] if order.component else []),
        *modifiers(ship, battle.round, evading=False),
    ]
    evasion = modifiers(target, battle.round, evading=True)
    if ship.side == "players":
        test, own, enemy, theirs = replace(_base(ship, hand, sheet, "senses"), name=mount.name), attack, target, evasion
    else:
        test, own, enemy, theirs = _base(target, hand, sheet, None), evasion, ship, attack
    for name, value in own:
        test = test.plus(name, value)
    return test.against(enemy.crew_difficulty + sum(value for _, value in theirs))


def _base(ship: SkyShip, hand: Hand, sheet: Sheet | None, skill: Skill | None) -> Test:
    """A Test of `skill`, or with None an Evade. The ship's own crew rolls as an item does (p. 64)."""
    if sheet is None or not sheet.awake:
        return replace(item_test(ship.crew_difficulty, "Evade"), who=hand.name)
    test = planned_for(sheet, skill or "evade", "piloting" if skill in (None, "insight") else None)
    return replace(test, unproficient=skill == "insight" and not sheet.build.has("proficiencies", "aeronautics"))

"""Carrying out a hand's Action: maneuvers, shots and component hits (pp. 188-189)."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from vulcania.activities.skies.arcs import in_arc
from vulcania.activities.skies.battle import LatestRoll, Maneuver, ShipOrder, SkyBattle, SkyShip, insist
from vulcania.activities.skies.maneuvers import CALLED_SHOTS, FEATS, is_possible
from vulcania.activities.skies.rolls import Sheets, difficulty_of, test_for
from vulcania.catalogue.airships import Armament
from vulcania.catalogue.bars import DamageBar
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll

Bars = Callable[[Armament], DamageBar]
"""Gives a gun's bar. It is asked only when a shot hits."""


def has_acted(ship: SkyShip, order: ShipOrder) -> bool:
    """Whether a hand has used this round's Action.

    A ship's own gunners are as many as its guns, so for them only the guns count.
    """
    hand = ship.hand(order.hand)
    if order.maneuver == "aerobatics":
        return "aerobatics" in ship.progress.acted
    return hand.id in ship.progress.acted and (bool(hand.character) or hand.role != "gunner")


def shots_left(ship: SkyShip, mount: int) -> int:
    return max(0, ship.model.mounts[mount].count - ship.progress.fired.count(mount))


def objection(battle: SkyBattle, order: ShipOrder) -> str:
    """The rule that the order would break, or ""."""
    ship = battle.ship(order.ship)
    hand, role = ship.hand(order.hand), FEATS[order.maneuver].role if order.maneuver else "gunner"
    rules = [
        (ship.flying, f"The {ship.name} is down."),
        (
            battle.round > 1 or battle.surprised != ship.side,
            "A surprised crew spends the first round reaching its posts.",
        ),
        (not has_acted(ship, order), f"{hand.name} has already acted this round."),
        (not (ship.progress.flown or ship.progress.climbed), "A crew acts before its ship moves."),
        (hand.role == role or ship.model.ship_class == "fighter", f"That is the {role}'s job."),
    ]
    if order.maneuver:
        able = ship.side == "players" or order.maneuver == "douse" or ship.crew_difficulty >= difficulty_of(ship, order)
        rules += [
            (is_possible(ship, order.maneuver, battle.round), f"The {ship.name} cannot do that."),
            (
                able,
                f"That takes a crew of Difficulty {difficulty_of(ship, order)}, and this is {ship.crew_difficulty}.",
            ),
        ]
    else:
        target, mount = battle.ship(order.target), ship.model.mounts[order.mount]
        rules += [
            (shots_left(ship, order.mount) > 0, f"The {mount.name} have fired this round."),
            (target.flying, f"The {target.name} is down."),
            (in_arc(battle, ship, mount, target), f"The {target.name} is outside the arc of the {mount.name}."),
            (order.component != "tanks" or target.model.hovers, f"The {target.name} has no tanks."),
        ]
    return next((reason for holds, reason in rules if not holds), "")


def carry_out(
    battle: SkyBattle, order: ShipOrder, sheets: Sheets, dice: Dice, bars: Bars, *, waived: bool = False
) -> SkyBattle:
    ship = battle.ship(order.ship)
    if not order.maneuver and not (
        0 <= order.mount < len(ship.model.mounts) and battle.ship(order.target).side != ship.side
    ):
        raise Refusal("Pick one of the ship's guns, and a ship of the other side.")
    reason = objection(battle, order)
    insist(not reason, reason, waived)
    if reason:
        battle = battle.told(reason, override=True)
    test = test_for(battle, order, sheets)
    return _settle(battle, order, test.roll(dice) if test else None, bars)


def revise(battle: SkyBattle, roll: Roll, bars: Bars, *, seize: bool = False) -> SkyBattle:
    """Settle the latest order again: with the roll that a Gear of Fate bought, or spending its Opportunity."""
    if battle.latest is None:
        raise Refusal("Something has happened since that roll.")
    if seize and not opportunity(battle):
        raise Refusal("There is no Opportunity to spend.")
    return _settle(battle.changed(*battle.latest.before), battle.latest.order, roll, bars, seize)


def opportunity(battle: SkyBattle) -> str:
    """What the latest shot could do besides. An enemy's chance comes from the pilot's Catastrophic Failure."""
    latest = battle.latest
    if latest is None or latest.seized or latest.order.maneuver or not battle.ship(latest.order.target).flying:
        return ""
    ours = battle.ship(latest.order.ship).side == "players"
    if not (latest.roll.success and latest.roll.opportunity if ours else latest.roll.catastrophic):
        return ""
    return CALLED_SHOTS[latest.order.component].opportunity if latest.order.component else "Ignore Damage Reduction"


def narrators_gear(battle: SkyBattle) -> Literal["negated", "worsened"] | None:
    """What the Narrator's Gear could change: a gunner's Opportunity, even one just spent, or a failed Evade (p. 65)."""
    latest = battle.latest
    if latest is None or latest.order.maneuver or latest.roll.fate:
        return None
    open_to_it = latest.seized or battle.ship(latest.order.target).flying
    if battle.ship(latest.order.ship).side == "players":
        return "negated" if open_to_it and latest.roll.success and latest.roll.opportunity else None
    return "worsened" if open_to_it and not (latest.roll.success or latest.roll.catastrophic) else None


def _settle(battle: SkyBattle, order: ShipOrder, roll: Roll | None, bars: Bars, seize: bool = False) -> SkyBattle:
    ship = battle.ship(order.ship)
    before = (ship,) if order.maneuver else (ship, battle.ship(order.target))
    ship = ship.progressed(acted=(*ship.progress.acted, "aerobatics" if order.maneuver == "aerobatics" else order.hand))
    if order.maneuver:
        passed = roll is None or roll.success
        after = [_maneuvered(ship, order.maneuver, battle.round) if passed else ship]
        feat = FEATS[order.maneuver]
        text = f"The {ship.name}: {feat.name}. {feat.summary}" if passed else f"The {ship.name} flies on as before."
    else:
        target, mount = before[-1], ship.model.mounts[order.mount]
        text = f"The {ship.name}'s {mount.name} miss the {target.name}."
        if roll and roll.success == (ship.side == "players"):
            bar = bars(mount.armament)
            # An enemy's bar is read backwards: the lower the Evade die, the harder the hit.
            damage = bar.at(roll.die if ship.side == "players" else 13 - roll.die)
            target, result = _struck(target, order, damage, battle.round, seize)
            text = f"The {ship.name}'s {mount.name} hit the {target.name}{' (house bar)' * bar.house}: {result}"
        after = [ship.progressed(fired=(*ship.progress.fired, order.mount)), target]
    latest = LatestRoll(order=order, roll=roll, before=before, text=text, seized=seize) if roll else None
    return replace(battle.changed(*after), latest=latest).told(text, None if seize else roll)


def _maneuvered(ship: SkyShip, maneuver: Maneuver, round: int) -> SkyShip:
    when = round + FEATS[maneuver].delay
    return ship.rid_of("burning") if maneuver == "douse" else ship.given(maneuver, when, when)


def _struck(ship: SkyShip, order: ShipOrder, damage: int, round: int, seize: bool) -> tuple[SkyShip, str]:
    component, advantage = order.component, ship.has("surprised", round)
    armor = ship.model.damage_reduction + (ship.model.plating.get(component, 0) if component else 0)
    armor = 0 if seize and not component else armor
    lost = max(0, damage + advantage - armor)
    ship = ship.rid_of("surprised").damaged(lost)
    said = [f"{damage} damage{' +1 for surprise' * advantage} −{armor} Damage Reduction, so {lost} Hull lost."]
    if component:
        trouble = CALLED_SHOTS[component].trouble
        ship = ship.given(trouble, round + (trouble == "halted"), None if trouble == "sinking" else round + 1)
        said.append(CALLED_SHOTS[component].result)
    if seize and component == "thrusters":
        ship, said = ship.given("burning", round, None), [*said, "Its engine room is on fire."]
    elif seize and component == "rudder":
        ship, said = replace(ship, facing=(ship.facing + 4) % 8), [*said, "It spins around."]
    elif seize and component == "tanks":
        ship, said = replace(ship, altitude=0, damage=ship.model.hull), [said[0], "It plummets to the ground."]
    return ship, " ".join(said if ship.flying or (seize and component == "tanks") else [said[0], "It is wrecked."])

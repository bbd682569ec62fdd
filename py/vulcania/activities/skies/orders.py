"""Carrying out a hand's Action: maneuvers, shots and component hits (pp. 188-189)."""

from collections.abc import Callable
from dataclasses import replace

from vulcania.activities.skies.arcs import in_arc
from vulcania.activities.skies.battle import Opening, ShipOrder, SkyBattle, SkyShip, insist
from vulcania.activities.skies.maneuvers import CALLED_SHOTS, FEATS, is_possible
from vulcania.activities.skies.rolls import difficulty_of
from vulcania.catalogue.airships import Armament
from vulcania.catalogue.bars import DamageBar
from vulcania.core.refusal import Refusal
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


def permitted(battle: SkyBattle, order: ShipOrder, *, waived: bool) -> SkyBattle:
    """Refuse an order that breaks a rule, or log that the Narrator has waived it."""
    ship = battle.ship(order.ship)
    if not order.maneuver and not (
        0 <= order.mount < len(ship.model.mounts) and battle.ship(order.target).side != ship.side
    ):
        raise Refusal("Pick one of the ship's guns, and a ship of the other side.")
    reason = objection(battle, order)
    insist(not reason, reason, waived)
    return battle.told(reason, override=True) if reason else battle


def carried_out(battle: SkyBattle, order: ShipOrder, roll: Roll | None, bars: Bars) -> SkyBattle:
    """Give the battle after an order and its roll, if it takes one."""
    ship = battle.ship(order.ship)
    ship = ship.progressed(acted=(*ship.progress.acted, "aerobatics" if order.maneuver == "aerobatics" else order.hand))
    battle = replace(battle, opening=None)
    if order.maneuver is None:
        assert roll
        return _fired(battle.changed(ship.progressed(fired=(*ship.progress.fired, order.mount))), order, roll, bars)
    if roll and not roll.success:
        return battle.changed(ship).told(f"The {ship.name} flies on as before.", roll)
    feat = FEATS[order.maneuver]
    when = battle.round + feat.delay
    ship = ship.rid_of("burning") if order.maneuver == "douse" else ship.given(order.maneuver, when, when)
    return battle.changed(ship).told(f"The {ship.name}: {feat.name}. {feat.summary}", roll)


def _fired(battle: SkyBattle, order: ShipOrder, roll: Roll, bars: Bars) -> SkyBattle:
    """An enemy hits when the Evade fails, harder the lower its die. A Catastrophic Failure is its Opportunity."""
    ship, target, component = battle.ship(order.ship), battle.ship(order.target), order.component
    mount, ours = ship.model.mounts[order.mount], ship.side == "players"
    if roll.success != ours:
        return battle.told(f"The {ship.name}'s {mount.name} miss the {target.name}.", roll)
    bar, advantage = bars(mount.armament), target.has("surprised", battle.round)
    damage = bar.at(roll.die if ours else 13 - roll.die)
    armor = target.model.damage_reduction + (target.model.plating.get(component, 0) if component else 0)
    lost = max(0, damage + advantage - armor)
    target = target.rid_of("surprised").damaged(lost)
    text = (
        f"The {ship.name}'s {mount.name} hit the {target.name}{' (house bar)' * bar.house}: "
        f"{damage} damage{' +1 for surprise' * advantage} −{armor} Damage Reduction, so {lost} Hull lost."
    )
    openly = f"The {ship.name}'s {mount.name} hit the {target.name}"
    openly += f"{', and do no harm' * (not lost)}." if ours else f": {lost} Hull lost."
    if component:
        trouble, next_round = CALLED_SHOTS[component].trouble, battle.round + 1
        since = next_round if trouble == "halted" else battle.round
        target = target.given(trouble, since, None if trouble == "sinking" else next_round)
    if not target.flying:
        return battle.changed(target).told(f"{text} It is wrecked.", roll, openly=f"{openly} It is wrecked.")
    if roll.opportunity if ours else roll.catastrophic:
        battle = replace(battle, opening=Opening(order=order, stopped=damage + advantage - lost))
    result = f" {CALLED_SHOTS[component].result}" if component else ""
    return battle.changed(target).told(text + result, roll, openly=openly + result)


def opportunity(battle: SkyBattle) -> str:
    """Name what the latest shot could do besides, if anything."""
    if battle.opening is None:
        return ""
    component = battle.opening.order.component
    return CALLED_SHOTS[component].opportunity if component else "Ignore Damage Reduction"


def seized(battle: SkyBattle, opening: Opening) -> SkyBattle:
    """Give the battle after a shot's Opportunity is spent."""
    ship = battle.ship(opening.order.target)
    match opening.order.component:
        case "thrusters":
            ship, text = ship.given("burning", battle.round, None), "has a fire in its engine room"
        case "rudder":
            ship, text = replace(ship, facing=(ship.facing + 4) % 8), "spins around"
        case "tanks":
            ship, text = replace(ship, altitude=0, damage=ship.model.hull), "plummets to the ground"
        case None:
            ship = ship.damaged(opening.stopped)
            text = f"loses {opening.stopped} more Hull{'' if ship.flying else ', and is wrecked'}"
    openly = "" if opening.order.component else f"Opportunity: the shot goes through the {ship.name}'s armor."
    return replace(battle.changed(ship), opening=None).told(f"Opportunity: the {ship.name} {text}.", openly=openly)

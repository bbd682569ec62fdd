"""What the battle's page has in hand: a ship, one of its crew, and the shot being lined up."""

from dataclasses import dataclass
from typing import NamedTuple

from vulcania.activities.skies import orders
from vulcania.activities.skies.arcs import gap, in_arc
from vulcania.activities.skies.battle import Hand, ShipOrder, SkyBattle, SkyShip
from vulcania.activities.skies.commands import scene_for
from vulcania.activities.skies.rolls import Sheets
from vulcania.catalogue.airships import Component
from vulcania.character.character import Character
from vulcania.core.refusal import Refusal
from vulcania.engine.state.command import Command
from vulcania_web.components import playing
from vulcania_web.framework.app import App


@dataclass(frozen=True)
class BridgeView:
    """What was picked. Whatever is blank, or gone, falls back on the likeliest choice."""

    ship: str = ""
    hand: str = ""
    mount: int | None = None
    target: str = ""
    component: Component | None = None


class Bridge(NamedTuple):
    ship: SkyShip
    hand: Hand
    shot: ShipOrder | None
    """Lined up while the hand may use the guns."""


def sheets_for(app: App, battle: SkyBattle) -> Sheets:
    return {id: app.sheet(id) for id in battle.people if app.store.get(Character, id)}


def at_post(app: App, hand: Hand) -> str:
    """Name the character who gives this post's commands, or "" where the Narrator has to."""
    return hand.character if app.store.get(Character, hand.character) and app.sheet(hand.character).awake else ""


def give(app: App, id: str, command: Command) -> SkyBattle:
    """Carry out a command, and give the battle after it."""
    playing.give(app, playing.stored(app, scene_for(id)), command)
    return app.store.need(SkyBattle, id)


def overrule(app: App, battle: SkyBattle) -> None:
    """Save the Narrator's own change. It lets the latest roll stand."""
    app.store.put(battle)
    app.store.put(scene_for(battle.id))


def is_done(ship: SkyShip, hand: Hand) -> bool:
    spent = hand.role == "gunner" and not any(orders.shots_left(ship, index) for index in range(len(ship.model.mounts)))
    return spent or orders.has_acted(ship, ShipOrder(ship=ship.id, hand=hand.id))


def posts(app: App, battle: SkyBattle, ship: SkyShip) -> list[Hand]:
    """List the posts on a ship that this device may play."""
    lent = app.store.is_lent(battle)
    return [hand for hand in ship.hands if not lent or hand.character in app.live.seat.characters]


def bridge(app: App, battle: SkyBattle) -> Bridge:
    focus, manned = app.view(BridgeView), [each for each in battle.ships if posts(app, battle, each)]
    if not manned:
        raise Refusal("You have no post in this battle.")
    ship = min(manned, key=lambda each: (each.id != focus.ship, not each.flying, each.side != "players"))
    hand = min(posts(app, battle, ship), key=lambda each: (each.id != focus.hand, is_done(ship, each)))
    foes, mounts = battle.foes(ship), ship.model.mounts
    if not (foes and mounts and (hand.role == "gunner" or ship.model.ship_class == "fighter")):
        return Bridge(ship, hand, None)
    target = min(foes, key=lambda each: (each.id != focus.target, gap(battle, ship, each)))

    def unfitness(index: int) -> tuple[bool, bool, bool, int]:
        mount = mounts[index]
        penalty = max(0, gap(battle, ship, target) - mount.armament.range) - mount.armament.handling
        return (
            index != focus.mount,
            not orders.shots_left(ship, index),
            not in_arc(battle, ship, mount, target),
            penalty,
        )

    best = min(range(len(mounts)), key=unfitness)
    return Bridge(
        ship, hand, ShipOrder(ship=ship.id, hand=hand.id, mount=best, target=target.id, component=focus.component)
    )

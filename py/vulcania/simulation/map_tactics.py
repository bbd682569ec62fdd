"""The tactics on a map, where reach, sight, cover, doors and areas decide what is worth doing."""

from collections.abc import Iterator
from typing import NamedTuple

from vulcania.activities.fights.scenery import UseDoor
from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.engine.queries import circumstances, facts, space
from vulcania.engine.rules import action_costs, attacks, powers, readiness
from vulcania.engine.state.arms import UNARMED, Arm
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn
from vulcania.simulation.aids import is_ready
from vulcania.simulation.footwork import Footwork
from vulcania.simulation.offence import Means
from vulcania.simulation.tactics import Tactics, has_whole_round, is_open_to, reloading

TARGETS_WEIGHED = 4
FURTHER_DOWN = 0.8
"""What an attack is worth on the next target in order, as a share."""
HOPELESS = 5
"""A shot that range and cover take so much from is not worth the turn."""
A_POINT = 1 / 6
"""The share of an even chance that one point on a Test is worth."""
LEAST_WORTH = 0.01
"""Even a blow that armor would stop is ranked by its chance."""


class Choice(NamedTuple):
    worth: float
    order: Order


class MapTactics(Tactics):
    def attack(self, scene: Scene, who: Fighter, turn: Turn) -> Order | UseDoor | None:
        """Make the attack that is worth most, or move to where it is made from. With none, reload or close in."""
        feet = Footwork(scene, who, turn)
        targets = _targets(feet)
        choices = (
            choice._replace(worth=choice.worth * FURTHER_DOWN**place)
            for place, target in enumerate(targets[:TARGETS_WEIGHED])
            for means in self.means(scene, who, target)
            for choice in _choices(feet, means, target)
        )
        best = max(choices, key=lambda each: each.worth, default=None)
        reload = None if feet.near or (best and best.order.arm != UNARMED) else reloading(who, turn)
        return reload or (best.order if best else feet.advance(sorted(targets, key=feet.apart)))

    def target(self, scene: Scene, who: Fighter) -> Fighter:
        return _targets(Footwork(scene, who, scene.turns[-1]))[0]

    def reaches(self, scene: Scene, who: Fighter, held: Held[Action], target: Fighter) -> bool:
        return _in_range(scene, who, held.effect.range, target)

    def gets_to(self, scene: Scene, who: Fighter, turn: Turn, friend: Fighter) -> bool:
        feet = Footwork(scene, who, turn)
        maneuvers = 0 if "action-or-maneuver" in who.stats.rules else action_costs.maneuvers_left(who, turn)
        return not feet.near and (space.adjacent(scene, who, friend) or feet.walks_to(friend, maneuvers))


def _targets(feet: Footwork) -> list[Fighter]:
    """Put the enemies in order: in melee first, then within a move, and then the weakest or the least beset."""
    scene, who = feet.scene, feet.who
    likely = readiness.likely_targets(scene, who)
    among = [each for each in likely if each in feet.near or not (each.master or each.is_vehicle)] or likely

    def rank(each: Fighter) -> tuple[bool, int, int, int]:
        need = (each.wounds_left or 0) - each.non_lethal if who.rolls else len(space.engaged(scene, each))
        return each not in feet.near, feet.apart(each) // (feet.pace + 2), need, feet.apart(each)

    return sorted(among, key=rank)


def _choices(feet: Footwork, means: Means, target: Fighter) -> Iterator[Choice]:
    scene, who, arm = feet.scene, feet.who, means.arm
    means = means._replace(worth=max(means.worth, LEAST_WORTH))
    if arm is None:
        return _with_a_power(feet, means, target)
    spare = readiness.maneuvers_to_spare(scene, who, feet.turn, arm)
    goaded = arm.ranged and readiness.goaded_by(scene, who)
    if spare is None or goaded or (arm.id == UNARMED and arm not in readiness.arms(who)):
        return iter(())
    return (_shots if arm.ranged else _blows)(feet, means, arm, target, spare)


def _blows(feet: Footwork, means: Means, arm: Arm, target: Fighter, spare: int) -> Iterator[Choice]:
    scene, who, turn = feet.scene, feet.who, feet.turn
    order = Order(do="attack", arm=arm.id, targets=(target.id,))
    long = facts.rule(scene, who, "not-adjacent", arm=arm)
    if space.within(scene, who, target, circumstances.reach_of(scene, who, arm)) and space.sees(scene, who, target):
        if not (long and space.within(scene, who, target, 1)):
            yield Choice(means.worth, order)
    elif not long and spare and not turn.attacks and has_whole_round(who, turn) and feet.charges(target):
        yield Choice(means.worth, Order(do="attack", arm=arm.id, targets=(target.id,), ways=("charge",)))
    elif not long and feet.walks_to(target, spare):
        yield Choice(means.worth, order)


def _shots(feet: Footwork, means: Means, arm: Arm, target: Fighter, spare: int) -> Iterator[Choice]:
    """Weigh a shot from here, aimed if a Maneuver is left, against one from a better square."""
    scene, who = feet.scene, feet.who
    if target in readiness.in_the_way(scene, who, arm):
        return
    order = Order(do="attack", arm=arm.id, targets=(target.id,), ways=("aim",) if spare else ())
    penalty = feet.shot_from(feet.here, target, arm.range)
    if area := attacks.area_of(scene, who, order):
        around = facts.rule(scene, who, "bursts-around", arm=arm)
        under = space.covered(scene, who, area, feet.here if around else feet.field.positions[target.id])
        caught = _enemies_alone(who, [each for each in under if not (around and each is who)])
        if penalty is not None and penalty < HOPELESS and target in caught:
            yield Choice(means.worth * len(caught) * (1 - penalty * A_POINT), order)
        if penalty is not None:
            return
    beset = any(each is not who for each in space.engaged(scene, target))
    risky = beset and not facts.rule(scene, who, "shoots-into-melee", arm=arm)
    if penalty is not None and penalty < HOPELESS and (spare or feet.turn.aimed or not risky):
        edge = bool(spare and not risky) + feet.shelter(feet.here, target) - penalty
        yield Choice(means.worth * (1 + edge * A_POINT), order)
    for square in () if risky else feet.firing_squares(target, arm.range, spare, content=penalty == 0):
        if (penalty := feet.shot_from(square, target, arm.range)) is not None and penalty < HOPELESS:
            edge = feet.shelter(square, target) - penalty
            yield Choice(means.worth * (1 + edge * A_POINT), Order(do="move", at=square))


def _with_a_power(feet: Footwork, means: Means, target: Fighter) -> Iterator[Choice]:
    scene, who = feet.scene, feet.who
    held = who.stats.powers[means.id]
    action, order = held.effect, Order(do="use", power=means.id, targets=(target.id,))
    if not (action_costs.actions_left(who, feet.turn) and is_ready(scene, who, held)):
        return
    psychic = action.test is not None and action.test.against == "discipline"
    if (feet.near and action.range != 1 and not psychic) or not is_open_to(scene, who, means, target):
        return
    if means.area and action.area:
        thrown = who.rolls and action.range is None
        reach = powers.throwing_range(scene, who, action) if thrown else action.range
        under = space.under(scene, space.landing(scene, who, action.area, feet.field.positions[target.id]))
        if target in (caught := _enemies_alone(who, under)) and _in_range(scene, who, reach, target):
            yield Choice(means.worth * len(caught), order)
    elif any(step.do == "engage" and step.by == "self" for step in action.steps):
        if feet.walks_to(target, 1) and not feet.turn.steps and _in_range(scene, who, action.range, target):
            yield Choice(means.worth, order)
    elif _in_range(scene, who, action.range, target):
        yield Choice(means.worth / action.targets, order)


def _enemies_alone(who: Fighter, under: list[Fighter]) -> list[Fighter]:
    """Those standing under an area, or nobody if it would catch a friend."""
    return [] if any(each.side == who.side for each in under) else [each for each in under if each.standing]


def _in_range(scene: Scene, who: Fighter, reach: int | None, target: Fighter) -> bool:
    return (not reach or bool(space.within(scene, who, target, reach))) and space.sees(scene, who, target)

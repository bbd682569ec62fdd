"""Someone's ways to hurt a target, best first. This only guides a choice: the engine decides what each one does."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.effects import Action, Check, Step
from vulcania.catalogue.in_force import Held
from vulcania.character.inventory.ammunition import own_rule
from vulcania.dice.tests import FACES
from vulcania.engine.queries.facts import NOTHING
from vulcania.engine.rules import equipment, health, powers
from vulcania.engine.rules.damage import bar_of
from vulcania.engine.state.arms import IMPROVISED, Arm
from vulcania.engine.state.combat_stats import CombatStats
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene

CAUGHT = 2
"""How many enemies an area is taken to cover."""
LONG = 2
"""How many turns a condition is taken to cost if it lasts more than a round."""
ADVANTAGE = 0.5
"""1 more damage, on a friend's blow that lands half the time."""
_ATTACK = Order(do="attack")


class Means(NamedTuple):
    """A way to hurt an enemy.

    An arm, or without one the power whose key is `id`. `worth` is about the damage it deals on average.
    """

    id: str
    worth: float
    area: bool
    arm: Arm | None = None
    inflicts: str = ""
    """The condition that it is used for, in place of damage."""
    sets_up: bool = False
    """That condition only gives Combat Advantage."""


def ranked(scene: Scene, who: Fighter, target: Fighter) -> list[Means]:
    """A combatant's ways to attack, the best first. Of two that are worth the same, the one in hand comes first."""
    means = [*_arms(scene, who, target), *_powers(scene, who, target)]
    return sorted(means, key=lambda each: -each.worth * (CAUGHT if each.area else 1))


def is_plain(held: Held[Action]) -> bool:
    """Whether the tactics can use a power as it is. It needs no Gear of Fate and nothing to work on."""
    return not (held.effect.gear or powers.needs_item(held))


def _arms(scene: Scene, who: Fighter, target: Fighter) -> Iterator[Means]:
    for arm in who.stats.arms.values():
        if arm.id == IMPROVISED or (who.rolls and arm.weapon and own_rule(arm.weapon, "launches-bombs")):
            continue
        dice, area = _hitting_dice(who, arm, target), arm.area
        if arm.attack and arm.attack.delivers:
            held = equipment.action_of(who.stats.catalogue.items[arm.attack.delivers[0]])
            damage = len(dice) * _harm(scene, held.effect.steps if held else (), target)
            area = (held and held.effect.area) or area
        else:
            bar = bar_of(Blow(who, arm, _ATTACK, {**arm.facts}))
            armor = health.stopped(scene, target, piercing=arm.piercing, bullet=arm.facts["firearm"], area=bool(area))
            damage = sum(max(0, (bar.at(die) if bar else arm.fixed_damage or 0) - armor) for die in dice)
        yield Means(arm.id, damage / len(FACES), bool(area), arm)


def _hitting_dice(who: Fighter, arm: Arm, target: Fighter) -> list[int]:
    guard = "evade" if arm.ranged else "dodge"
    if not (who.rolls or target.rolls):
        return [*FACES] if who.number(f"attack/{arm.id}") >= target.number(guard) else []
    roller = who if who.rolls else target
    stats, facts = roller.stats, arm.facts if who.rolls else {}
    difficulty = target.number(guard) if who.rolls else who.number(f"attack/{arm.id}")
    key = ("hitting dice", arm.id if who.rolls else "", guard, difficulty)
    if key not in stats.kept:
        true = frozenset(fact for fact in stats.needs if facts.get(fact, stats.facts.get(fact)))
        test = (stats.test("attack", true, arm) if who.rolls else stats.test(guard, true)).against(difficulty)
        stats.kept[key] = [die for die in FACES if test.passes(die) == who.rolls]
    dice: list[int] = stats.kept[key]
    return dice


def _powers(scene: Scene, who: Fighter, target: Fighter) -> Iterator[Means]:
    for key, held in who.stats.powers.items():
        action, aim = held.effect, powers.aims_at(held)
        if action.cost != "action" or aim not in ("enemy", "area") or not is_plain(held):
            continue
        means = Means(key, _harm(scene, action.steps, target), aim == "area")
        for step in action.steps if not means.worth else ():
            if step.do == "inflict" and step.who in ("target", "area"):
                means = _hindrance(scene, who, target, step, means)
        if means.worth:
            yield means._replace(worth=means.worth * action.targets * _chance(who, action.test, target))


def _hindrance(scene: Scene, who: Fighter, target: Fighter, step: Step, means: Means) -> Means:
    """A power that hinders, valued as damage.

    A lost turn is worth what the target would deal in it, and Combat Advantage what it adds to a friend's blow.
    """
    if step.condition in target.stats.in_force.immunities or step.condition not in scene.catalogue.conditions:
        return means
    rules = under(scene.catalogue, step.condition).rules
    if "no-actions" in rules or "flees" in rules:
        brief = step.rounds < LONG and not step.minutes and scene.catalogue.conditions[step.condition].lasts == "round"
        threat = max((each.worth for each in _arms(scene, target, who)), default=0)
        return means._replace(worth=threat * (1 if brief else LONG), inflicts=step.condition)
    if any(set(held.when) <= {"melee"} for held in rules.get("grants-advantage", ())):
        return means._replace(worth=ADVANTAGE, inflicts=step.condition, sets_up=True)
    return means


def _chance(who: Fighter, check: Check | None, target: Fighter) -> float:
    if check is None or not (who.rolls or target.rolls):
        return 1
    if who.rolls:
        fixed = (check.difficulty or 0) + CAUGHT * (check.plus == "targets")
        difficulty = target.number(check.against) if check.against else fixed
        return float(who.stats.test(check.skill, NOTHING).against(difficulty).chance or 0)
    difficulty = (check.against and check.difficulty) or who.number(check.skill)
    return 1 - float(target.stats.test(check.against or "evade", NOTHING).against(difficulty).chance or 0)


@lru_cache(maxsize=256)
def under(catalogue: Catalogue, condition: str) -> CombatStats:
    """The effects of a condition, with those of the conditions that it brings along."""
    return CombatStats(catalogue, conditions=[condition])


def _harm(scene: Scene, steps: Iterable[Step], target: Fighter) -> int:
    return sum(
        max(0, step.amount - health.stopped(scene, target, piercing=step.piercing, area=step.who == "area"))
        for step in steps
        if step.do == "damage" and step.who != "self"
    )

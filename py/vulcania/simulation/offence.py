"""Someone's ways to hurt a target, best first. This only guides a choice: the engine decides what each one does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from vulcania.belongings.ammunition import own_rule
from vulcania.catalogue.effects import Action, Step
from vulcania.catalogue.in_force import Held
from vulcania.combat import gear, health, powers, strikes
from vulcania.combat.arms import IMPROVISED, Arm
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.dice.tests import FACES

CAUGHT = 2
"""How many enemies an area is taken to cover."""


class Means(NamedTuple):
    """An arm, or without one the power whose key is `id`. `worth` is about the damage it deals on average."""

    id: str
    worth: float
    area: bool
    arm: Arm | None = None


def ranked(bout: Bout, who: Fighter, target: Fighter) -> list[Means]:
    """Of two that are worth the same, the one in hand comes first."""
    means = [*_arms(bout, who, target), *_powers(bout, who, target)]
    return sorted(means, key=lambda each: -each.worth * (CAUGHT if each.area else 1))


def is_plain(held: Held[Action]) -> bool:
    """It needs no Gear of Fate, no special moment and nothing to work on."""
    return not (held.effect.gear or held.effect.when or powers.needs_item(held))


def _arms(bout: Bout, who: Fighter, target: Fighter) -> Iterator[Means]:
    for arm in who.form.arms.values():
        if arm.id == IMPROVISED or (who.rolls and arm.weapon and own_rule(arm.weapon, "launches-bombs")):
            continue
        dice, area = _hitting_dice(who, arm, target), arm.area
        if arm.attack and arm.attack.delivers:
            held = gear.action_of(who.form.catalogue.items[arm.attack.delivers[0]])
            damage = len(dice) * _harm(bout, held.effect.steps if held else (), target)
            area = (held and held.effect.area) or area
        else:
            bar = strikes.bar_of(Blow(who, arm, Order(do="attack"), {**arm.facts}))
            armor = health.stopped(bout, target, piercing=arm.piercing, bullet=arm.facts["firearm"], area=bool(area))
            damage = sum(max(0, (bar.at(die) if bar else arm.fixed_damage or 0) - armor) for die in dice)
        yield Means(arm.id, damage / len(FACES), bool(area), arm)


def _hitting_dice(who: Fighter, arm: Arm, target: Fighter) -> list[int]:
    guard = "evade" if arm.ranged else "dodge"
    roller = who if who.rolls else target
    form, facts = roller.form, arm.facts if who.rolls else {}
    true = frozenset(fact for fact in form.needs if facts.get(fact, form.facts.get(fact)))
    if who.rolls:
        test = form.test("attack", true, arm).against(target.number(guard))
    else:
        test = form.test(guard, true).against(who.number(f"attack/{arm.id}"))
    return [die for die in FACES if test.passes(die) == who.rolls]


def _powers(bout: Bout, who: Fighter, target: Fighter) -> Iterator[Means]:
    """One that calls for a Test is taken to work half the time."""
    for key, held in who.form.powers.items():
        action, aim = held.effect, powers.aims_at(held)
        hurts = action.cost == "action" and aim in ("enemy", "area") and is_plain(held)
        if hurts and (damage := _harm(bout, action.steps, target)):
            yield Means(key, damage / 2 if action.test else damage, aim == "area")


def _harm(bout: Bout, steps: Iterable[Step], target: Fighter) -> int:
    return sum(
        max(0, step.amount - health.stopped(bout, target, piercing=step.piercing, area=step.who == "area"))
        for step in steps
        if step.do == "damage" and step.who != "self"
    )

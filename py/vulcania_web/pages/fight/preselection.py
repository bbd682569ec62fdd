"""The attack that a turn starts with: one that the rules allow, with what is in hand, at the likeliest target."""

from dataclasses import replace
from functools import lru_cache

from vulcania.engine import play as engine
from vulcania.engine.queries import space
from vulcania.engine.rules import attacks, moving, readiness
from vulcania.engine.state.arms import IMPROVISED, UNARMED, Arm
from vulcania.engine.state.concealment import concealed
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene

ARMS_TRIED = 4
TARGETS_TRIED = 3


@lru_cache(maxsize=4)
def previewed(scene: Scene, order: Order) -> engine.Preview:
    """Preview an order in a scene that is only looked at."""
    return engine.preview(scene.state, order)


@lru_cache(maxsize=4)
def likeliest_attack(scene: Scene, who: Fighter, target: str = "") -> Order | None:
    """Pick weapon and target, or only the weapon. If nothing can be attacked, the order has no target."""
    usable = readiness.usable_arms(scene, who)
    arms = sorted((arm for arm in usable if arm.id != IMPROVISED), key=lambda arm: _habit(who, arm))
    targets = [scene[target]] if target else _targets(scene, who)
    second_best = None
    for arm in arms[:ARMS_TRIED]:
        plain = Order(do="attack", who=who.id, arm=arm.id)
        if not target and len(targets) > 1 and attacks.area_of(scene, who, replace(plain, targets=(who.id,))):
            return plain  # only the table can say where an area should fall
        if _is_makeshift(arm) and second_best:
            break
        for each in _in_view(scene, who, arm, targets)[:TARGETS_TRIED]:
            order = replace(plain, targets=(each.id,))
            if arm.ranged or not moving.is_far_off(scene, who, each, arm):
                preview = previewed(scene, order)
                if not (preview.refusal or preview.stray):
                    return order
            if scene.field and not (arm.ranged or second_best):
                charge = replace(order, ways=("charge",))
                second_best = None if previewed(scene, charge).refusal else charge
    first = next(iter(arms or usable or who.stats.arms.values()), None)
    return second_best or (Order(do="attack", who=who.id, arm=first.id) if first else None)


def _is_makeshift(arm: Arm) -> bool:
    """Bare hands, or a dart or a gun used as a club: each deals 1 damage at best."""
    return arm.id == UNARMED or arm.brawl is not None


def _habit(who: Fighter, arm: Arm) -> tuple[bool, bool, bool]:
    last_used = arm.id == who.wielding and arm.at_hand
    return _is_makeshift(arm) and not (last_used or arm.attack), not arm.at_hand, not last_used


def _targets(scene: Scene, who: Fighter) -> list[Fighter]:
    """In melee first, and then the nearest. A character finishes off the hurt, and an adversary finds someone free."""
    unseen = concealed(scene.fighters.values(), scene.field) if who.rolls else ()
    near = space.engaged(scene, who)

    def rank(each: Fighter) -> tuple[bool, bool, int, int]:
        need = -(each.wounds_lost > 0) if who.rolls else len(space.engaged(scene, each))
        return each not in near, bool(each.master or each.is_vehicle), space.distance(scene, who, each) or 0, need

    return sorted((each for each in readiness.likely_targets(scene, who) if each.id not in unseen), key=rank)


def _in_view(scene: Scene, who: Fighter, arm: Arm, targets: list[Fighter]) -> list[Fighter]:
    return [each for each in targets if space.sees(scene, who, each)] if arm.ranged else targets

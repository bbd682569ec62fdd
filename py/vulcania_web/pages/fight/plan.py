"""The order being put together: weapon, target, and whatever else bears on it, before the Roll button gives it."""

from dataclasses import dataclass, replace

from vulcania.catalogue.effects import Action
from vulcania.catalogue.in_force import Held
from vulcania.core.refusal import Refusal
from vulcania.core.skills import Skill
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, powers, readiness
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order, Verb, Way, order_to
from vulcania.engine.state.scene import Scene
from vulcania_web.components.fight.playing import play
from vulcania_web.framework.actions import FieldRefusal, action
from vulcania_web.framework.app import App
from vulcania_web.pages.fight import ahead
from vulcania_web.pages.fight.preselection import likeliest_attack


@dataclass(frozen=True)
class Plan:
    """The order being put together.

    It holds for one `moment`, so that each turn starts from its own likeliest attack.
    """

    moment: str = ""
    order: Order | None = None
    guessed: bool = False
    """Only the target was picked, so another target may bring another weapon."""


def _moment(scene: Scene) -> str:
    return f"{scene.saved.id} {scene.phase} {scene.round} {' '.join(turn.who for turn in scene.turns)}"


def actor(app: App, scene: Scene) -> Fighter | None:
    """Whoever is acting, if this device may act for them."""
    who = scene.actor
    return who if who and (not app.store.is_lent(scene.saved) or app.live.plays(scene.saved, who.id)) else None


def planned(app: App, scene: Scene) -> Order | None:
    """What the Roll button would do: what was picked, or what the tactics propose, or an attack if one is left."""
    plan = app.view(Plan)
    if plan.order and plan.moment == _moment(scene) and _still_possible(scene, plan.order):
        return plan.order
    who, shown = actor(app, scene), ahead.of(app, scene.saved.id)
    if shown.played and shown.scene is scene:
        proposal = shown.proposal
        return proposal if isinstance(proposal, Order) and proposal.do in ("attack", "use") else None
    if who is None or not (scene.turns[-1].attacks or action_costs.actions_left(who, scene.turns[-1])):
        return None
    return likeliest_attack(scene, who) if scene.enemies(who) and "flees" not in who.stats.rules else None


def _still_possible(scene: Scene, order: Order) -> bool:
    """Whether a planned order can still be given.

    Someone may have left since, or the weapon may be gone from its sheet.
    """
    if not {order.who, *order.targets} <= scene.fighters.keys():
        return False
    stats = scene[order.who].stats
    return order.arm in stats.arms if order.do == "attack" else order.do != "use" or order.power in stats.powers


def set_plan(app: App, scene: Scene, order: Order | None) -> None:
    app.set_view(Plan(_moment(scene), order))


def arm_for(who: Fighter, order: Order) -> Arm | None:
    """What the order attacks with, if it is an attack."""
    return who.stats.arms.get(order.arm) if order.do == "attack" else None


def power_for(who: Fighter, order: Order) -> Held[Action] | None:
    """What the order uses, if it uses a power."""
    return who.stats.powers.get(order.power) if order.do == "use" else None


def most_targets(scene: Scene, order: Order) -> int:
    who = scene[order.who]
    if arm := arm_for(who, order):
        delivers = arm.attack.delivers if arm.attack else ()
        bombs = any(who.stats.catalogue.items[id].category == "bomb" for id in delivers)
        loaded = (weapon := readiness.owned(who, arm)) and (
            weapon.possession.loaded or "launches-bombs" in who.stats.rules
        )
        return len(scene.fighters) if arm.area or bombs or loaded else 1
    if held := power_for(who, order):
        aim = powers.aims_at(held)
        return len(scene.fighters) if aim == "area" else powers.most_targets(scene, who, held) if aim else 0
    return {"cover-fire": len(scene.fighters), "test": 0, "sprint": 0}.get(order.do, 1)


def range_to_judge(scene: Scene, order: Order) -> int | None:
    """With no map, the range that the table holds a shot or a throw against: 0 if the book gives none."""
    who = scene[order.who]
    arm = arm_for(who, order)
    held = power_for(who, order)
    if scene.field:
        return None
    if held and (held.effect.area or powers.is_bomb(held)):
        thrown = who.rolls and held.effect.range is None
        return powers.throwing_range(scene, who, held.effect) if thrown else held.effect.range or 0
    return arm.range or 0 if arm and arm.ranged else None


def candidates(scene: Scene, order: Order) -> tuple[list[Fighter], list[Fighter]]:
    """Whom it is usually for, and everyone else that it could be for."""
    who = scene[order.who]
    held = power_for(who, order)
    aim = powers.aims_at(held) if held else "enemy"
    others = [each for each in space.present(scene.fighters.values()) if each is not who]
    if order.do == "delay":
        return [scene[id] for id in scene.order if id not in scene.acted and id != who.id], []
    if order.do == "revive":
        return [each for each in others if each.status == "dying"], []
    if aim in ("ally", "taker"):
        usual = [who] * (aim == "taker") + [each for each in others if each.side == who.side]
    else:
        usual = readiness.likely_targets(scene, who)
    listed = set(usual)
    return usual, [each for each in others if each not in listed]


def _current(app: App, id: str) -> tuple[Scene, Order]:
    scene = ahead.of(app, id).scene
    order = planned(app, scene)
    if order is None:
        raise Refusal("Choose what to do first.")
    return scene, order


@action
def begin(app: App, id: str, who: str, do: Verb, using: str = "") -> None:
    """Start on another order. One that needs nothing more is given at once."""
    scene = ahead.of(app, id).scene
    order, earlier = replace(order_to(do, using), who=who), planned(app, scene)
    held = power_for(scene[who], order)
    app.dialogs = []
    if held and not (powers.aims_at(held) or held.effect.test):
        _give(app, id, order)
        return
    usual = candidates(scene, order)[0] if most_targets(scene, order) else []
    if earlier and earlier.do == do == "attack" and earlier.who == who:
        order = _with_another_weapon(scene, earlier, order.arm)
    elif len(usual) == 1 or (held and powers.aims_at(held) == "taker"):
        order = replace(order, targets=(usual[0].id,))
    set_plan(app, scene, replace(order, skill=order.skill or "athletics") if do == "test" else order)


def _with_another_weapon(scene: Scene, earlier: Order, arm_id: str) -> Order:
    """Keep all that was set for an attack, apart from the ways that the new weapon cannot be used in."""
    order, who = replace(earlier, arm=arm_id, item="", at=None), scene[earlier.who]
    offered = ways_for(scene, who, readiness.arm_of(who, arm_id))
    old, new = range_to_judge(scene, earlier), range_to_judge(scene, order)
    return replace(
        order,
        targets=order.targets[: most_targets(scene, order)],
        ways=tuple(way for way in order.ways if way in offered),
        beyond=max(0, min(99, order.beyond + old - new)) if order.beyond and old and new else 0,
    )


def ways_for(scene: Scene, who: Fighter, arm: Arm) -> dict[Way, str]:
    """The ways to make an attack. The first is the commonest."""
    if not arm.ranged:
        ways: dict[Way, str] = {"charge": "Charge", "non-lethal": "Non-lethal"}
    else:
        ways = {"aim": "Aim", "no-aim": "Never aim", "blind": "Blind"}
        if not scene.field:
            ways["close"] = "Within 3 cubitus"
        if space.engaged(scene, who):
            ways["from-melee"] = "Shoot from melee"
        if facts.rule(scene, who, "may-unload", arm=arm):
            ways["unload"] = "Unload"
    return ways | {"advantage": "Combat Advantage"}


@action
def aim_at(app: App, id: str, target: str) -> None:
    scene, order = _current(app, id)
    most = most_targets(scene, order)
    plan, who = app.view(Plan), scene[order.who]
    if order.do == "attack" and most == 1 and (plan.guessed or plan.order != order) and who is scene.actor:
        fitting = order if target in order.targets else likeliest_attack(scene, who, target)
        if fitting and fitting.targets:
            app.set_view(Plan(_moment(scene), fitting, guessed=True))
            return
    if most > 1 and target in order.targets:
        targets = tuple(each for each in order.targets if each != target)
    else:
        targets = (*order.targets, target)[-max(1, most) :]
    set_plan(app, scene, replace(order, targets=targets, at=None))


@action
def toggle(app: App, id: str, way: Way) -> None:
    scene, order = _current(app, id)
    set_plan(app, scene, replace(order, ways=tuple(sorted({*order.ways} ^ {way}))))


@action
def adjust(
    app: App,
    id: str,
    cover: int | None = None,
    beyond: int | None = None,
    modifier: int | None = None,
    item: str | None = None,
    skill: Skill | None = None,
) -> None:
    scene, order = _current(app, id)
    set_plan(
        app,
        scene,
        replace(
            order,
            cover=order.cover if cover is None else cover,
            beyond=order.beyond if beyond is None else min(beyond, 99),
            modifier=order.modifier if modifier is None else max(-99, min(modifier, 99)),
            item=order.item if item is None else item,
            skill=skill or order.skill,
        ),
    )


@action
def set_difficulty(app: App, id: str, amount: int | None) -> None:
    if amount is not None and not 1 <= amount <= 99:
        raise FieldRefusal("amount", "A Difficulty is from 1 to 99.")
    scene, order = _current(app, id)
    set_plan(app, scene, replace(order, amount=amount))


@action
def set_friends(app: App, id: str, friends: int) -> None:
    """Say how many friends help with the Test (p. 64)."""
    scene, order = _current(app, id)
    set_plan(app, scene, replace(order, setup=replace(order.setup, friends=max(0, min(friends, 99)))))


@action
def set_extended(app: App, id: str, tired: bool) -> None:
    """Say whether the Test carries on an Extended Test, and so is rolled with fatigue (p. 60)."""
    scene, order = _current(app, id)
    set_plan(app, scene, replace(order, setup=replace(order.setup, earlier_tests=int(tired))))


@action
def cancel(app: App) -> None:
    app.set_view(Plan())


@action
def go(app: App, id: str) -> None:
    _give(app, id, _current(app, id)[1])


def _give(app: App, id: str, order: Order) -> None:
    ahead.catch_up(app, id, order.who)
    play(app, id, order)
    app.set_view(Plan())

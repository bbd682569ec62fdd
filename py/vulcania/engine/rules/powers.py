"""Using an Action that an Art, an item, a condition or a stat block declares."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.battlefield.grid import Square, distance
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action, Check, Step
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import CHARGE, contents
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Cost
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory import doses, gizmos, injectors
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import action_costs, conditions, equipment, health, moving, recipients, rolling
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Twist

TAKEN = ("mutagen", "poison", "drug", "remedy", "vial")
"""In the steps of these, "self" is whoever takes the dose."""


def available(scene: Scene, who: Fighter) -> dict[str, Held[Action]]:
    """What they could use in this fight as things stand, leaving aside whom on."""
    return {key: held for key, held in who.stats.powers.items() if is_available(scene, who, held)}


def is_available(scene: Scene, who: Fighter, held: Held[Action]) -> bool:
    action, entry, item = held.effect, held.source.entry, _item(held)
    if action.cost == "downtime" or any(step.do == "last-test" for step in action.steps):
        return False
    if isinstance(entry, Condition) and not conditions.find(who, entry.id):
        return False  # it came with another condition, and ends with that
    if item and (
        item.category in ("mount", "vehicle", "poison") or (who.stat_block and equipment.stock(who, item.id) <= 0)
    ):
        return False
    if held.when and not facts.holds(held, facts.truths(scene, who) | facts.ABOUT_A_TARGET):
        return False
    return held.goes_with(who.stats.in_hand) and not _used_up(who, held)


def aims_at(held: Held[Action]) -> str:
    """Whom it needs: "area", "enemy", "ally", "taker" (its user, unless another is named) or "" for nobody."""
    action, item = held.effect, _item(held)
    whom = {step.who for step in (*action.steps, *action.failure) if step.do != "tell"}
    if item and item.category in TAKEN:
        return "taker"
    if isinstance(held.source.entry, Condition) and not contents(held.source.entry.id, CHARGE):
        return ""
    if "area" in whom and action.range != 0:
        return "area"
    if "target" in whom or (action.test and action.test.against):
        return "enemy"
    return "ally" if "ally" in whom else ""


def most_targets(scene: Scene, who: Fighter, held: Held[Action]) -> int:
    many = "mind-touched" in held.when and facts.rule(scene, who, "many-minds")
    return len(scene.fighters) if many else held.effect.targets


def is_bomb(held: Held[Action]) -> bool:
    item = _item(held)
    return item is not None and item.category == "bomb"


def needs_item(held: Held[Action]) -> bool:
    return held.effect.test is not None and held.effect.test.plus == "complexity"


def cost_of(scene: Scene, who: Fighter, held: Held[Action]) -> Cost:
    cost, item = held.effect.cost, _item(held)
    if item and cost == "action" and item.category == "gizmo":
        if facts.rule(scene, who, "free-gizmos"):
            return "free"
        return "maneuver" if facts.rule(scene, who, "uses-gizmos") else cost
    if item and item.category == "mutagen" and (belt := facts.rule(scene, who, "free-mutagens")):
        loaded = (
            injectors.worn_with(who.character, item.id) if who.rolls else equipment.is_loaded(who, item, belt.amount)
        )
        return "free" if loaded or not belt.amount else cost
    return cost


def use(scene: Scene, who: Fighter, order: Order) -> None:
    held = who.stats.powers.get(order.power)
    if held is None:
        raise Refusal(f"{who.name} no longer has that.")
    action, aim, targets = held.effect, aims_at(held), [scene[id] for id in dict.fromkeys(order.targets)]
    own = conditions.find(who, held.source.entry.id) if isinstance(held.source.entry, Condition) else None
    if own and not targets and own.source != who.id and own.source in scene.fighters:
        targets = [scene[own.source]]
    if aim in ("enemy", "ally") and not targets:
        raise Refusal(f"{held.name} needs a target.")
    if needs_item(held) and order.item not in who.stats.catalogue.equipment:
        raise Refusal(f"{held.name} needs a thing to work on.")
    if aim == "enemy" and len(targets) > most_targets(scene, who, held):
        scene.forbid(f"{held.name} reaches {action.targets} at most.", held.source.entry.page)
    cost = cost_of(scene, who, held)
    turn = None
    if not who.standing:
        scene.forbid(f"{who.name} is {health.STATUS_NAMES[who.status]}.", 120)
    if cost not in ("free", "reaction"):
        if aim in ("enemy", "area"):
            action_costs.require_nerve(scene, who)
        turn = action_costs.turn_for(scene, who)
        action_costs.pay(scene, who, turn, cost, struggling=own is not None)
    for target in targets if aim in ("enemy", "ally", "taker") else ():
        if not facts.holds(held, facts.truths(scene, who, target)):
            scene.forbid(f"{held.name} cannot be used on {target.name} now.", held.source.entry.page)
        reach = 1 if aim == "taker" else action.range
        if reach == 1 and turn and target is not who:
            moving.close_in(scene, who, turn, target, 1)
            if moving.stopped_short(scene, who, target, 1):
                return
            space.engage(who, target)
        elif reach and space.within(scene, who, target, reach) is False:
            scene.forbid(f"{target.name} is beyond its {reach} cubitus.", held.source.entry.page)
        elif reach and space.is_sheltered(scene, who, target):
            scene.forbid(f"A wall stands between {who.name} and {target.name}.", 115)
        if any(step.do == "engage" and step.by == "self" and step.who == "target" for step in action.steps):
            moving.require_way(scene, who, target)
    if aim not in ("enemy", "ally") and not facts.holds(held, facts.truths(scene, who) | facts.ABOUT_A_TARGET):
        scene.forbid(f"{held.name} cannot be used now.", held.source.entry.page)
    pay_for(scene, who, held, targets[0] if targets else None)
    scene.say(f"{who.name} uses {held.feature.name if own and not contents(own.condition, CHARGE) else held.name}.")
    armor = own is None or bool(contents(own.condition, CHARGE))
    context = EffectContext(
        held.name, who, None, None, held.source.possession, order.item, own, action.area, armor_counts=armor
    )
    if aim == "taker" and (item := _item(held)):
        take_dose(scene, targets[0] if targets else who, held, item)
    elif aim == "area":
        _blast(scene, context, held, targets, order)
    else:
        for each in [*targets, None][: len(targets) or 1]:
            _on_one(scene, replace(context, target=each, picked={}, inflicted=[]), held, order)


def pay_for(scene: Scene, who: Fighter, held: Held[Action], target: Fighter | None) -> None:
    """Everything but time: a Gear, the once-a-day use, the dose or the steam."""
    action, item, page = held.effect, _item(held), held.source.entry.page
    if action.once_per:
        if _used_up(who, held, target):
            scene.forbid(f"{held.name} works once per {action.once_per}.", page)
        if action.once_per in ("day", "session") and who.rolls:
            who.keep(replace(who.character, used=(*who.character.used, held.key)), same_gear=True)
        else:
            who.used += (_tally(held, target),)
    if action.gear and who.rolls:
        if not who.player.gears:
            scene.forbid(f"{who.player.name} has no Gear of Fate left.", 64)
        rolling.pass_gear(scene, who.player, -1)
    if item and (item.consumed or (item.recharge_seconds and who.stat_block)):
        if equipment.stock(who, item.id) <= 0:
            scene.forbid(f"{who.name} has no {item.name} ready.", page)
        equipment.use_up(who, item.id)
    elif item and item.recharge_seconds:
        if who.character.possession(held.source.possession).recharging and not scene.alone:
            scene.forbid(f"The {item.name} is still building pressure.", page)
        else:
            who.keep(gizmos.discharge(who.sheet, held.source.possession), same_gear=True)


def _tally(held: Held[Action], target: Fighter | None) -> str:
    each = f"/{target.id}" if target and held.effect.once_per == "target" else ""
    return f"{held.effect.once_per}/{held.key}{each}"


def _used_up(who: Fighter, held: Held[Action], target: Fighter | None = None) -> bool:
    if held.effect.once_per in ("day", "session") and who.rolls:
        return held.key in who.character.used
    return _tally(held, target) in who.used


def _item(held: Held[Action]) -> Item | None:
    return held.source.entry if isinstance(held.source.entry, Item) else None


def steps_for(action: Action, roll: Roll | None) -> Sequence[Step]:
    """An Opportunity adds to a Success. A Catastrophic Failure's steps replace a Failure's."""
    if roll is None or roll.success is not False:
        return (*action.steps, *action.opportunity) if roll and roll.opportunity else action.steps
    return (roll.catastrophic and action.catastrophe) or action.failure


def _difficulty(scene: Scene, context: EffectContext, check: Check) -> int:
    holder, target = context.holder, context.target
    if check.against and target:
        return rolling.score(scene, target, "brawl" if check.against == "attack" else check.against, holder)
    plus = 0
    if check.plus == "targets":
        plus = len(context.covered or ())
    elif check.plus == "complexity":
        plus = holder.stats.catalogue.equipment[context.item].complexity or 0
    elif check.plus:
        plus = max(0, (target if target and check.plus == "target-wounds-lost" else holder).wounds_lost)
    return rolling.difficulty_of(scene, context.active, check) + plus


def _roll(scene: Scene, context: EffectContext, action: Action, order: Order, harder: int = 0) -> Roll:
    who, check = context.holder, action.test
    assert check
    difficulty = _difficulty(scene, context, check) + harder
    test = rolling.planned(
        who, check.skill, facts.truths(scene, who, context.target), difficulty, (("Narrator", order.modifier),)
    )
    if check.proficiency and not who.sheet.build.has("proficiencies", check.proficiency):
        test = replace(test, unproficient=True)
    roll = rolling.roll(scene, who, test, gears=not check.no_gears)
    twist = Twist(who, roll, context.target)
    rolling.leave_open(scene, twist, own_opportunity=bool(action.opportunity), own_catastrophe=bool(action.catastrophe))
    return roll


def _prevails(
    scene: Scene, context: EffectContext, check: Check, target: Fighter | None, order: Order, beyond: int = 0
) -> bool:
    """An adversary's Test. Whoever resists it rolls; against a thing, its number is simply compared."""
    who = context.holder
    against = check.against or ("evade" if context.area else "brawl" if context.active else None)
    if target is None or against is None:
        return rolling.score(scene, who, check.skill) >= _difficulty(scene, context, check)
    difficulty = check.difficulty if check.against and check.difficulty else rolling.score(scene, who, check.skill)
    difficulty -= beyond
    if not target.rolls:
        return difficulty >= rolling.score(scene, target, against)
    return not rolling.skill_roll(scene, target, against, difficulty, order.modifier, hurts=True, other=who).success


def _on_one(scene: Scene, context: EffectContext, held: Held[Action], order: Order) -> None:
    action, item, steps = held.effect, _item(held), held.effect.steps
    if action.test and context.holder.rolls:
        many = facts.rule(scene, context.holder, "many-minds") if "mind-touched" in held.when else None
        harder = -many.amount * max(0, len({*order.targets}) - 1) if many else 0
        if is_bomb(held):
            harder += _past_range(scene, context.holder, action, space.square_of(scene, context.target), order)
        roll = _roll(scene, context, action, order, harder)
        hit, steps = bool(roll.success), tuple(steps_for(action, roll))
    else:
        hit = action.test is None or _prevails(scene, context, action.test, context.target, order)
        steps = steps if hit else action.failure
    if not (
        hit
        and item
        and item.category == "toxin"
        and context.target
        and equipment.shakes_off(scene, context.target, item)
    ):
        scene.effects.run(scene, context, steps)


def _blast(scene: Scene, context: EffectContext, held: Held[Action], targets: list[Fighter], order: Order) -> None:
    """A Bomb or another area. A character's throw is one Test; against an adversary's, each target Evades (p. 165)."""
    who, action, beyond = context.holder, held.effect, order.beyond
    context.aim = order.at or space.square_of(scene, targets[0] if targets else None)
    if scene.field and action.area:
        if context.aim is None:
            raise Refusal(f"Choose where {held.name} lands.")
        beyond = _past_range(scene, who, action, context.aim, order)
        targets = space.under(scene, space.landing(scene, who, action.area, context.aim))
    context.covered, context.target = targets, None
    if action.test and who.rolls:
        roll = _roll(scene, context, action, order, beyond)
        if roll.catastrophic:
            context.aim, context.covered = space.square_of(scene, who), [who]
        scene.effects.run(scene, context, steps_for(action, roll))
        return
    if check := action.test:
        context.covered = [each for each in targets if _prevails(scene, context, check, each, order, beyond)]
    scene.effects.run(scene, context, action.steps)


def _past_range(scene: Scene, who: Fighter, action: Action, aim: Square | None, order: Order) -> int:
    """The cubitus by which a throw is too long. It cannot pass a wall (p. 165)."""
    if not (scene.field and aim):
        return order.beyond
    if space.is_walled_off(scene, who, aim):
        scene.forbid(f"A wall stands between {who.name} and that square.", 165)
    return max(0, distance(scene.field.positions[who.id], aim) - throwing_range(scene, who, action))


def throwing_range(scene: Scene, who: Fighter, action: Action) -> int:
    if action.range is not None or who.stats.sheet is None:
        return action.range or recipients.WHOLE_FIELD
    return who.stats.sheet.skills["strength"].value + facts.bonus(scene, who, "bomb-range")


def take_dose(scene: Scene, who: Fighter, held: Held[Action], item: Item, roll: Roll | None = None) -> None:
    """The taker rolls, unless `roll` is already made. An adversary's doses always work."""
    action, context = held.effect, EffectContext(item.name, who, armor_counts=False)
    if not who.is_character:
        scene.effects.run(scene, context, action.failure if item.category == "poison" else action.steps)
        return
    if doses.shrugs_off(who.sheet, item):
        scene.say(f"{who.name} shrugs off the {item.name}.")
        return
    if roll is None and action.test:
        roll = _roll(scene, context, action, Order(do="use"))
    reaction = doses.reaction(who.sheet, item, roll) if roll else "as-rolled"
    who.keep(doses.note_dose(who.character, item), same_gear=True)
    if reaction == "dies":
        health.fall(scene, who, "dead")
    elif reaction == "unconscious":
        conditions.inflict(scene, who, ActiveCondition(condition="unconscious"))
    elif steps := () if reaction == "nothing" else steps_for(action, roll if reaction == "as-rolled" else None):
        scene.effects.run(scene, context, steps)
    else:
        scene.say(f"The {item.name} has no effect.")

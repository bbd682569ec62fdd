"""Using an Action that an Art, an item, a condition or a stat block declares."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from vulcania.battlefield.grid import Square, distance
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action, Check
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import CHARGE, contents
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vocabulary import Cost
from vulcania.character.inventory import ammunition, gizmos, injectors
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.queries import facts, space
from vulcania.engine.rules import (
    action_costs,
    checks,
    conditions,
    dosing,
    equipment,
    free_moves,
    moving,
    recipients,
    rolling,
)
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fight import PowerUse
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene, Turn


@dataclass(frozen=True)
class Usage:
    """An Action with whom and what it is used on. `at`, `beyond` and `modifier` are as in an `Order`."""

    held: Held[Action]
    targets: Sequence[Fighter] = ()
    item: str = ""
    at: Square | None = None
    beyond: int = 0
    modifier: int = 0
    from_sheet: bool = False
    """It comes from a sheet: whoever it needs beyond its `targets` is left to the table."""
    amount: int = 0
    """What its Test counts of those on paper, such as how many are in its area."""


def available(scene: Scene, who: Fighter) -> dict[str, Held[Action]]:
    """What they could use in this fight as things stand, leaving aside whom on."""
    return {key: held for key, held in who.stats.powers.items() if is_available(scene, who, held)}


def is_available(scene: Scene, who: Fighter, held: Held[Action]) -> bool:
    action, entry, item = held.effect, held.source.entry, _item(held)
    if action.cost == "downtime" or any(step.do == "last-test" for step in action.steps):
        return False
    if isinstance(entry, Condition) and not conditions.find(who, entry.id):
        return False  # it came with another condition, and ends with that
    if item and (item.category in ("mount", "vehicle") or (who.stat_block and equipment.stock(who, item.id) <= 0)):
        return False
    if held.when and not facts.holds(held, facts.truths(scene, who) | facts.ABOUT_A_TARGET):
        return False
    return held.goes_with(who.stats.in_hand) and not _used_up(who, held)


def is_ready(who: Fighter, held: Held[Action], target: Fighter) -> bool:
    """Whether a character could pay for it now: it is not spent on this target, short of a Gear or of steam."""
    spent = any(each.id == held.source.possession and each.recharging for each in who.character.equipment)
    return not (spent or _used_up(who, held, target) or (held.effect.gear and not who.player.gears))


def aims_at(held: Held[Action]) -> str:
    """Whom it needs: "area", "enemy", "ally", "taker" (its user, unless another is named) or "" for nobody."""
    action, item = held.effect, _item(held)
    whom = {step.who for step in (*action.steps, *action.failure) if step.do != "tell"}
    if item and item.category in dosing.TAKEN:
        return "enemy" if item.category == "poison" else "taker"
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


def rigs(held: Held[Action]) -> bool:
    """Whether it works on a Bomb that its user carries."""
    return any(step.do == "rig" for step in held.effect.steps)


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
    """Use a power, from its cost to its steps."""
    held = who.stats.powers.get(order.power)
    if held is None:
        raise Refusal(f"{who.name} no longer has that.")
    targets = [scene[id] for id in dict.fromkeys(order.targets)]
    carry_out(scene, who, Usage(held, targets, order.item, order.at, order.beyond, order.modifier))


def carry_out(scene: Scene, who: Fighter, usage: Usage) -> None:
    """Use an Action, from a fight's page or from a sheet: check it, pay for it, roll it and take its steps."""
    held, item = usage.held, _item(usage.held)
    action, aim, page = held.effect, aims_at(held), held.source.entry.page
    own = conditions.find(who, held.source.entry.id) if isinstance(held.source.entry, Condition) else None
    thrown = own is not None and bool(contents(own.condition, CHARGE))
    targets, taken = [*usage.targets], item is not None and item.category in dosing.TAKEN
    if own and not (targets or (usage.from_sheet and aim)) and own.source != who.id and own.source in scene.fighters:
        targets = [scene[own.source]]
    if not usage.from_sheet:
        _require_aim(scene, who, usage, targets)
    if who.is_character and any(step.do == "unjam" for step in action.steps):
        ammunition.unjam(who.character)  # refuses unless something is jammed
    cost, turn = cost_of(scene, who, held), None
    if cost not in ("free", "reaction") and not (scene.alone and cost == "downtime"):
        if aim in ("enemy", "area"):
            action_costs.require_nerve(scene, who)
        turn = action_costs.turn_for(scene, who)
        action_costs.pay(scene, who, turn, cost, struggling=own is not None)
    for target in targets if aim in ("enemy", "ally", "taker") and not scene.on_paper else ():
        if not facts.holds(held, facts.truths(scene, who, target)):
            scene.forbid(f"{held.name} cannot be used on {target.name} now.", page)
        if not reaches(scene, who, turn, target, 1 if taken else action.range, page):
            return
        if any(step.do == "engage" and step.by == "self" and step.who == "target" for step in action.steps):
            free_moves.require_way(scene, who, target)
    pay_for(scene, who, held, targets[0] if targets else None)
    if not (scene.alone and action.test):
        scene.say(f"{who.name} uses {held.feature.name if own and not thrown else held.name}.", "power", who)
    context = EffectContext(
        held.name,
        who,
        possession=held.source.possession,
        item=usage.item,
        active=own,
        area=action.area,
        armor_counts=own is None or thrown,
        from_sheet=usage.from_sheet,
        amount=usage.amount,
    )
    if taken and item:
        taker = targets[0] if targets else who
        if _gets_it_down(scene, who, taker, item, usage):
            modifier = usage.modifier if taker.side == who.side else 0
            dosing.administer(scene, who, taker, item, free=cost == "free", modifier=modifier)
    elif aim == "area" and not usage.from_sheet:
        _blast(scene, context, usage)
    else:
        for each in [*targets, None][: len(targets) or 1]:
            _on_one(scene, replace(context, target=each, picked={}, inflicted=[]), usage)


def _require_aim(scene: Scene, who: Fighter, usage: Usage, targets: list[Fighter]) -> None:
    held, aim = usage.held, aims_at(usage.held)
    if aim in ("enemy", "ally") and not targets:
        raise Refusal(f"{held.name} needs a target.")
    if needs_item(held) and usage.item not in who.stats.catalogue.equipment:
        raise Refusal(f"{held.name} needs a thing to work on.")
    if rigs(held) and equipment.stock(who, usage.item) <= 0:
        raise Refusal(f"{who.name} carries no such Bomb.", 85)
    if aim == "enemy" and len(targets) > most_targets(scene, who, held):
        scene.forbid(f"{held.name} reaches {held.effect.targets} at most.", held.source.entry.page)
    if aim not in ("enemy", "ally") and not facts.holds(held, facts.truths(scene, who) | facts.ABOUT_A_TARGET):
        scene.forbid(f"{held.name} cannot be used now.", held.source.entry.page)


def reaches(
    scene: Scene, who: Fighter, turn: Turn | None, target: Fighter, reach: int | None, page: int | None
) -> bool:
    """Bring them within reach of a target, or refuse. False if something stops them on the way."""
    if scene.alone or target is who or not reach:
        return True
    if reach == 1 and turn:
        moving.close_in(scene, who, turn, target, 1)
        if moving.stopped_short(scene, who, target, 1):
            return False
        space.engage(who, target)
    elif space.within(scene, who, target, reach) is False:
        scene.forbid(f"{target.name} is beyond its {reach} cubitus.", page)
    elif space.is_sheltered(scene, who, target):
        scene.forbid(f"A wall stands between {who.name} and {target.name}.", 115)
    return True


def _gets_it_down(scene: Scene, who: Fighter, taker: Fighter, item: Item, usage: Usage) -> bool:
    """A poison is forced on a standing enemy as a Toxin is, by Brawl against Dodge (pp. 173-174)."""
    if item.category != "poison" or taker.side == who.side or not taker.standing:
        return True
    return rolling.contest(scene, who, "brawl", taker, "dodge", usage.modifier)


def pay_for(scene: Scene, who: Fighter, held: Held[Action], target: Fighter | None) -> None:
    """Pay all that a power costs but time: a Gear, the once-a-day use, the dose or the steam."""
    action, item, page = held.effect, _item(held), held.source.entry.page
    if action.once_per:
        if _used_up(who, held, target):
            scene.forbid(f"{held.name} works once per {action.once_per}.", page)
        if action.once_per in ("day", "session") and who.rolls:
            who.keep(replace(who.character, used=(*who.character.used, held.key)), same_gear=True)
        elif not scene.alone:
            who.uses += (_use_of(held, target),)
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


def _use_of(held: Held[Action], target: Fighter | None) -> PowerUse:
    per = held.effect.once_per
    return PowerUse(power=held.key, target=target.id if target and per == "target" else "", this_round=per == "round")


def _used_up(who: Fighter, held: Held[Action], target: Fighter | None = None) -> bool:
    if held.effect.once_per in ("day", "session") and who.rolls:
        return held.key in who.character.used
    return bool(who.uses) and _use_of(held, target) in who.uses


def _item(held: Held[Action]) -> Item | None:
    return held.source.entry if isinstance(held.source.entry, Item) else None


def _roll(scene: Scene, context: EffectContext, usage: Usage, harder: int) -> Roll:
    held, action, item = usage.held, usage.held.effect, _item(usage.held)
    assert action.test
    test = checks.planned(scene, context, action.test, held.source.entry, harder=harder, modifier=usage.modifier)
    if usage.from_sheet:
        test = replace(test, name=f"{item.name}: {held.feature.name}" if item else held.feature.name)
    if "mind-touched" in held.when and (many := context.holder.stats.in_force.rule("many-minds", {})):
        test = test.plus(many.name, many.effect.amount * max(0, (usage.amount or len(usage.targets)) - 1))
    return checks.roll(scene, context, action, test, hurts=checks.backfires(action))


def _prevails(
    scene: Scene, context: EffectContext, check: Check, target: Fighter | None, usage: Usage, beyond: int = 0
) -> bool:
    """An adversary's Test. Whoever resists it rolls; against a thing, its number is simply compared."""
    who = context.holder
    against = check.against or ("evade" if context.area else "brawl" if context.active else None)
    if target is None or against is None:
        return rolling.score(scene, who, check.skill) >= (checks.difficulty(scene, context, check) or 0)
    difficulty = check.difficulty if check.against and check.difficulty else rolling.score(scene, who, check.skill)
    difficulty -= beyond
    if not target.rolls:
        return difficulty >= rolling.score(scene, target, against)
    return not rolling.skill_roll(scene, target, against, difficulty, usage.modifier, hurts=True, other=who).success


def _on_one(scene: Scene, context: EffectContext, usage: Usage) -> None:
    action, item, who, target = usage.held.effect, _item(usage.held), context.holder, context.target
    if action.test and who.rolls:
        thrown = is_bomb(usage.held)
        beyond = _past_range(scene, who, action, space.square_of(scene, target), usage) if thrown else 0
        roll = _roll(scene, context, usage, beyond)
        hit, steps = bool(roll.success), checks.steps_for(action, roll)
    else:
        hit = action.test is None or _prevails(scene, context, action.test, target, usage)
        steps = action.steps if hit else action.failure
    told = len(scene.lines)
    if not (hit and item and item.category == "toxin" and target and dosing.shakes_off(scene, target, item)):
        scene.effects.run(scene, context, steps)
    if usage.from_sheet and action.test and len(scene.lines) == told:
        scene.say("Nothing comes of it.", "power")


def _blast(scene: Scene, context: EffectContext, usage: Usage) -> None:
    """A Bomb or another area. A character's throw is one Test; against an adversary's, each target Evades (p. 165)."""
    who, held, targets = context.holder, usage.held, [*usage.targets]
    action, beyond = held.effect, usage.beyond
    context.aim = usage.at or space.square_of(scene, targets[0] if targets else None)
    if scene.field and action.area:
        if context.aim is None:
            raise Refusal(f"Choose where {held.name} lands.")
        beyond = _past_range(scene, who, action, context.aim, usage)
        targets = space.under(scene, space.landing(scene, who, action.area, context.aim))
    context.covered, context.target = targets, None
    if action.test and who.rolls:
        roll = _roll(scene, context, usage, beyond)
        if roll.catastrophic:
            context.aim, context.covered = space.square_of(scene, who), [who]
        scene.effects.run(scene, context, checks.steps_for(action, roll))
        return
    if check := action.test:
        context.covered = [each for each in targets if _prevails(scene, context, check, each, usage, beyond)]
    scene.effects.run(scene, context, action.steps)


def _past_range(scene: Scene, who: Fighter, action: Action, aim: Square | None, usage: Usage) -> int:
    """The cubitus by which a throw is too long. It cannot pass a wall (p. 165)."""
    if not (scene.field and aim):
        return usage.beyond
    if space.is_walled_off(scene, who, aim):
        scene.forbid(f"A wall stands between {who.name} and that square.", 165)
    return max(0, distance(scene.field.positions[who.id], aim) - throwing_range(scene, who, action))


def throwing_range(scene: Scene, who: Fighter, action: Action) -> int:
    if action.range is not None or who.stats.sheet is None:
        return action.range or recipients.WHOLE_FIELD
    return who.stats.sheet.skills["strength"].value + facts.bonus(scene, who, "bomb-range")

"""Using an Action that an Art, an item, a condition or a stat block declares."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.battlefield.grid import Square, distance
from vulcania.belongings import doses, gizmos, injectors
from vulcania.catalogue.conditions import Condition
from vulcania.catalogue.effects import Action, Check, Step
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held
from vulcania.catalogue.vessels import CHARGE, contents
from vulcania.catalogue.vocabulary import Cost
from vulcania.combat import budget, deeds, facts, gear, health, marks, moving, recipients, responses, rolling, space
from vulcania.combat.bout import Bout, Twist
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.dice.tests import Roll
from vulcania.refusal import Refusal

TAKEN = ("mutagen", "poison", "drug", "remedy", "vial")
"""In the steps of these, "self" is whoever takes the dose."""


def available(bout: Bout, who: Fighter) -> dict[str, Held[Action]]:
    """What they could use in this fight as things stand, leaving aside whom on."""
    return {key: held for key, held in who.form.powers.items() if is_available(bout, who, held)}


def is_available(bout: Bout, who: Fighter, held: Held[Action]) -> bool:
    action, entry, item = held.effect, held.source.entry, _item(held)
    if action.cost == "downtime" or any(step.do == "last-test" for step in action.steps):
        return False
    if isinstance(entry, Condition) and not marks.find(who, entry.id):
        return False  # it came with another condition, and ends with that
    if item and (item.category in ("mount", "vehicle", "poison") or (who.stats and gear.stock(who, item.id) <= 0)):
        return False
    if held.when and not facts.holds(held, facts.truths(bout, who) | facts.ABOUT_A_TARGET):
        return False
    return held.goes_with(who.form.in_hand) and not _used_up(who, held)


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


def most_targets(bout: Bout, who: Fighter, held: Held[Action]) -> int:
    many = "mind-touched" in held.when and facts.rule(bout, who, "many-minds")
    return len(bout.fighters) if many else held.effect.targets


def is_bomb(held: Held[Action]) -> bool:
    item = _item(held)
    return item is not None and item.category == "bomb"


def needs_item(held: Held[Action]) -> bool:
    return held.effect.test is not None and held.effect.test.plus == "complexity"


def cost_of(bout: Bout, who: Fighter, held: Held[Action]) -> Cost:
    cost, item = held.effect.cost, _item(held)
    if item and cost == "action" and item.category == "gizmo":
        if facts.rule(bout, who, "free-gizmos"):
            return "free"
        return "maneuver" if facts.rule(bout, who, "uses-gizmos") else cost
    if item and item.category == "mutagen" and (belt := facts.rule(bout, who, "free-mutagens")):
        loaded = injectors.worn_with(who.character, item.id) if who.rolls else gear.is_loaded(who, item, belt.amount)
        return "free" if loaded or not belt.amount else cost
    return cost


def use(bout: Bout, who: Fighter, order: Order) -> None:
    held = who.form.powers.get(order.using)
    if held is None:
        raise Refusal(f"{who.name} no longer has that.")
    action, aim, targets = held.effect, aims_at(held), [bout[id] for id in dict.fromkeys(order.targets)]
    own = marks.find(who, held.source.entry.id) if isinstance(held.source.entry, Condition) else None
    if own and not targets and own.source != who.id and own.source in bout.fighters:
        targets = [bout[own.source]]
    if aim in ("enemy", "ally") and not targets:
        raise Refusal(f"{held.name} needs a target.")
    if needs_item(held) and order.item not in who.form.catalogue.equipment:
        raise Refusal(f"{held.name} needs a thing to work on.")
    if aim == "enemy" and len(targets) > most_targets(bout, who, held):
        bout.forbid(f"{held.name} reaches {action.targets} at most.", held.source.entry.page)
    cost = cost_of(bout, who, held)
    go = None
    if not who.standing:
        bout.forbid(f"{who.name} is {health.STATUS_NAMES[who.status]}.", 120)
    if cost not in ("free", "reaction"):
        if aim in ("enemy", "area"):
            budget.require_nerve(bout, who)
        go = budget.turn_for(bout, who)
        budget.pay(bout, who, go, cost, struggling=own is not None)
    for target in targets if aim in ("enemy", "ally", "taker") else ():
        if not facts.holds(held, facts.truths(bout, who, target)):
            bout.forbid(f"{held.name} cannot be used on {target.name} now.", held.source.entry.page)
        reach = 1 if aim == "taker" else action.range
        if reach == 1 and go and target is not who:
            moving.close_in(bout, who, go, target, 1)
            if moving.stopped_short(bout, who, target, 1):
                return
            space.engage(who, target)
        elif reach and space.within(bout, who, target, reach) is False:
            bout.forbid(f"{target.name} is beyond its {reach} cubitus.", held.source.entry.page)
        elif reach and space.is_sheltered(bout, who, target):
            bout.forbid(f"A wall stands between {who.name} and {target.name}.", 115)
        if any(step.do == "engage" and step.by == "self" and step.who == "target" for step in action.steps):
            moving.require_way(bout, who, target)
    if aim not in ("enemy", "ally") and not facts.holds(held, facts.truths(bout, who) | facts.ABOUT_A_TARGET):
        bout.forbid(f"{held.name} cannot be used now.", held.source.entry.page)
    pay_for(bout, who, held, targets[0] if targets else None)
    bout.say(f"{who.name} uses {held.feature.name if own and not contents(own.condition, CHARGE) else held.name}.")
    armor = own is None or bool(contents(own.condition, CHARGE))
    cast = Cast(held.name, who, None, None, held.source.possession, order.item, own, action.area, armor_counts=armor)
    if aim == "taker" and (item := _item(held)):
        take_dose(bout, targets[0] if targets else who, held, item)
    elif aim == "area":
        _blast(bout, cast, held, targets, order)
    else:
        for each in [*targets, None][: len(targets) or 1]:
            _on_one(bout, replace(cast, target=each, picked={}, inflicted=[]), held, order)


def pay_for(bout: Bout, who: Fighter, held: Held[Action], target: Fighter | None) -> None:
    """Everything but time: a Gear, the once-a-day use, the dose or the steam."""
    action, item, page = held.effect, _item(held), held.source.entry.page
    if action.once_per:
        if _used_up(who, held, target):
            bout.forbid(f"{held.name} works once per {action.once_per}.", page)
        if action.once_per in ("day", "session") and who.rolls:
            who.keep(replace(who.character, used=(*who.character.used, held.key)), same_gear=True)
        else:
            who.used += (_tally(held, target),)
    if action.gear and who.rolls:
        if not who.player.gears:
            bout.forbid(f"{who.player.name} has no Gear of Fate left.", 64)
        rolling.pass_gear(bout, who.player, -1)
    if item and (item.consumed or (item.recharge_seconds and who.stats)):
        if gear.stock(who, item.id) <= 0:
            bout.forbid(f"{who.name} has no {item.name} ready.", page)
        gear.use_up(who, item.id)
    elif item and item.recharge_seconds:
        if who.character.possession(held.source.possession).recharging and not bout.alone:
            bout.forbid(f"The {item.name} is still building pressure.", page)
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


def _difficulty(bout: Bout, cast: Cast, check: Check) -> int:
    holder, target = cast.holder, cast.target
    if check.against and target:
        return rolling.score(bout, target, "brawl" if check.against == "attack" else check.against, holder)
    plus = 0
    if check.plus == "targets":
        plus = len(cast.covered or ())
    elif check.plus == "complexity":
        plus = holder.form.catalogue.equipment[cast.item].complexity or 0
    elif check.plus:
        plus = max(0, (target if target and check.plus == "target-wounds-lost" else holder).wounds_lost)
    return responses.difficulty_of(bout, cast.mark, check) + plus


def _roll(bout: Bout, cast: Cast, action: Action, order: Order, harder: int = 0) -> Roll:
    who, check = cast.holder, action.test
    assert check
    difficulty = _difficulty(bout, cast, check) + harder
    test = rolling.planned(
        who, check.skill, facts.truths(bout, who, cast.target), difficulty, (("Narrator", order.modifier),)
    )
    if check.proficiency and not who.sheet.build.has("proficiencies", check.proficiency):
        test = replace(test, unproficient=True)
    roll = rolling.roll(bout, who, test, gears=not check.no_gears)
    twist = Twist(who, roll, cast.target)
    rolling.leave_open(bout, twist, own_opportunity=bool(action.opportunity), own_catastrophe=bool(action.catastrophe))
    return roll


def _prevails(bout: Bout, cast: Cast, check: Check, target: Fighter | None, order: Order, beyond: int = 0) -> bool:
    """An adversary's Test. Whoever resists it rolls; against a thing, its number is simply compared."""
    who = cast.holder
    against = check.against or ("evade" if cast.area else "brawl" if cast.mark else None)
    if target is None or against is None:
        return rolling.score(bout, who, check.skill) >= _difficulty(bout, cast, check)
    difficulty = check.difficulty if check.against and check.difficulty else rolling.score(bout, who, check.skill)
    difficulty -= beyond
    if not target.rolls:
        return difficulty >= rolling.score(bout, target, against)
    return not rolling.skill_roll(bout, target, against, difficulty, order.modifier, hurts=True, other=who).success


def _on_one(bout: Bout, cast: Cast, held: Held[Action], order: Order) -> None:
    action, item, steps = held.effect, _item(held), held.effect.steps
    if action.test and cast.holder.rolls:
        many = facts.rule(bout, cast.holder, "many-minds") if "mind-touched" in held.when else None
        harder = -many.amount * max(0, len({*order.targets}) - 1) if many else 0
        if is_bomb(held):
            harder += _past_range(bout, cast.holder, action, space.square_of(bout, cast.target), order)
        roll = _roll(bout, cast, action, order, harder)
        hit, steps = bool(roll.success), tuple(steps_for(action, roll))
    else:
        hit = action.test is None or _prevails(bout, cast, action.test, cast.target, order)
        steps = steps if hit else action.failure
    if not (hit and item and item.category == "toxin" and cast.target and gear.shakes_off(bout, cast.target, item)):
        deeds.run(bout, cast, steps)


def _blast(bout: Bout, cast: Cast, held: Held[Action], targets: list[Fighter], order: Order) -> None:
    """A Bomb or another area. A character's throw is one Test; against an adversary's, each target Evades (p. 165)."""
    who, action, beyond = cast.holder, held.effect, order.beyond
    cast.aim = order.at or space.square_of(bout, targets[0] if targets else None)
    if bout.field and action.area:
        if cast.aim is None:
            raise Refusal(f"Choose where {held.name} lands.")
        beyond = _past_range(bout, who, action, cast.aim, order)
        targets = space.under(bout, space.landing(bout, who, action.area, cast.aim))
    cast.covered, cast.target = targets, None
    if action.test and who.rolls:
        roll = _roll(bout, cast, action, order, beyond)
        if roll.catastrophic:
            cast.aim, cast.covered = space.square_of(bout, who), [who]
        deeds.run(bout, cast, steps_for(action, roll))
        return
    if check := action.test:
        cast.covered = [each for each in targets if _prevails(bout, cast, check, each, order, beyond)]
    deeds.run(bout, cast, action.steps)


def _past_range(bout: Bout, who: Fighter, action: Action, aim: Square | None, order: Order) -> int:
    """The cubitus by which a throw is too long. It cannot pass a wall (p. 165)."""
    if not (bout.field and aim):
        return order.beyond
    if space.is_walled_off(bout, who, aim):
        bout.forbid(f"A wall stands between {who.name} and that square.", 165)
    return max(0, distance(bout.field.positions[who.id], aim) - throwing_range(bout, who, action))


def throwing_range(bout: Bout, who: Fighter, action: Action) -> int:
    if action.range is not None or who.form.sheet is None:
        return action.range or recipients.WHOLE_FIELD
    return who.form.sheet.skills["strength"].value + facts.bonus(bout, who, "bomb-range")


def take_dose(bout: Bout, who: Fighter, held: Held[Action], item: Item, roll: Roll | None = None) -> None:
    """The taker rolls, unless `roll` is already made. An adversary's doses always work."""
    action, cast = held.effect, Cast(item.name, who, armor_counts=False)
    if not who.joined:
        deeds.run(bout, cast, action.failure if item.category == "poison" else action.steps)
        return
    if doses.shrugs_off(who.sheet, item):
        bout.say(f"{who.name} shrugs off the {item.name}.")
        return
    if roll is None and action.test:
        roll = _roll(bout, cast, action, Order(do="use"))
    reaction = doses.reaction(who.sheet, item, roll) if roll else "as-rolled"
    who.keep(doses.note_dose(who.character, item), same_gear=True)
    if reaction == "dies":
        health.fall(bout, who, "dead")
    elif reaction == "unconscious":
        marks.inflict(bout, who, Mark(condition="unconscious"))
    elif steps := () if reaction == "nothing" else steps_for(action, roll if reaction == "as-rolled" else None):
        deeds.run(bout, cast, steps)
    else:
        bout.say(f"The {item.name} has no effect.")

"""What a fight does to belongings: a character's possessions, or a stat block's list of equipment."""

from collections.abc import Collection
from dataclasses import replace

from vulcania.catalogue.effects import Action
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.held_doses import DOSE, contents, holding
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.character.character import HANDS, ActiveCondition
from vulcania.character.inventory import ammunition, gizmos, injectors, stacks
from vulcania.engine.rules import conditions, rolling
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.fight import Trouble
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import OpenOutcome, Scene
from vulcania.engine.state.script import Ask, Option


def weapon_in_use(who: Fighter) -> Arm | None:
    """Find the weapon that they could lose: the one they last attacked with, or else the first they hold."""
    arms = who.stats.arms
    candidates = [*filter(None, [arms.get(who.wielding)]), *arms.values()]
    if who.stat_block:
        return next(
            (arm for arm in candidates if arm.weapon and not arm.facts["unarmed"] and arm.id not in who.troubles), None
        )
    return next((arm for arm in candidates if arm.possession in who.stats.in_hand), None)


def trouble(scene: Scene, who: Fighter, arm: Arm, what: Trouble) -> None:
    if who.stat_block:
        who.troubles, who.wielding = {**who.troubles, arm.id: what}, arm.id
    elif any(each.id == arm.possession for each in who.character.equipment):
        character = who.character
        if what == "jammed":
            who.keep(ammunition.jam(character, arm.possession))
        elif what == "broken" and character.possession(arm.possession).quantity > 1:
            who.keep(ammunition.wreck_one(character, arm.possession))
        else:
            character = stacks.change(character, arm.possession, place="carried")
            who.keep(ammunition.wreck(character, arm.possession) if what == "broken" else character)
    scene.say(f"{who.name}'s {arm.name} is {what}.", "equipment", who)


def disarm(scene: Scene, who: Fighter, *, everything: bool) -> None:
    if everything and who.is_character:
        in_hand = [each for each in who.character.equipment if each.place in HANDS]
        for held in in_hand:
            who.keep(stacks.change(who.character, held.id, place="carried"))
        if in_hand:
            scene.say(f"{who.name} drops what they hold.", "equipment", who)
    else:
        lose_weapon(scene, who, "dropped")


def lose_weapon(scene: Scene, who: Fighter, how: Trouble) -> None:
    if who.standing and (arm := weapon_in_use(who)):
        trouble(scene, who, arm, how)


def unjam(scene: Scene, who: Fighter) -> None:
    if who.stat_block:
        who.troubles = {id: what for id, what in who.troubles.items() if what != "jammed"}
    elif any(each.jammed for each in who.character.equipment):
        who.keep(ammunition.unjam(who.character))
    scene.say(f"{who.name} clears the jam.", "equipment", who)


def clear_jam(scene: Scene, who: Fighter, possession: str, modifier: int = 0) -> None:
    """Roll Handicraft to clear a jam (p. 142)."""
    test = rolling.skill_test(scene, who, "handicraft", ammunition.UNJAM_DIFFICULTY, modifier)
    roll = rolling.roll(scene, who, replace(test, unproficient=not ammunition.clears_jams(who.sheet)))
    rolling.leave_open(scene, OpenOutcome(who, roll), own_opportunity=roll.test.unproficient)
    if roll.success:
        who.keep(ammunition.unjam(who.character, possession), same_gear=True)
    scene.say(f"{who.name} clears the jam." if roll.success else "It is still stuck.", "equipment", who)


def recharge(scene: Scene, who: Fighter, item: str, *, forced: bool) -> None:
    if who.stat_block:
        spent = next((each for each in carried(who, None, spent=True) if each.recharge_seconds), None)
        who.items_spent = {id: count for id, count in who.items_spent.items() if spent is None or id != spent.id}
    elif forced or gizmos.spent_gizmos(who.sheet):
        who.keep(gizmos.recharge(who.sheet, item, kick=forced))
    scene.say(f"{who.name} brings a gizmo back to pressure.", "equipment", who)


def brewed(who: Fighter) -> list[str]:
    """The doses that they have synthesized, the latest first."""
    return [*filter(None, (contents(active.condition, DOSE) for active in reversed(who.player.conditions)))]


def stock(who: Fighter, item: str) -> int:
    if who.stat_block:
        return who.stat_block.equipment.count(item) - who.items_spent.get(item, 0)
    return sum(each.quantity for each in who.character.equipment if each.item == item) + brewed(who).count(item)


def carried(who: Fighter, categories: Collection[str] | None, *, spent: bool = False) -> list[Item]:
    """The kinds of item that they have left, or with `spent` that they have run out of."""
    ids = (
        who.stat_block.equipment if who.stat_block else (*(each.item for each in who.character.equipment), *brewed(who))
    )
    items = filter(None, map(who.stats.catalogue.items.get, dict.fromkeys(ids)))
    return [
        item
        for item in items
        if (categories is None or item.category in categories) and (stock(who, item.id) <= 0) == spent
    ]


def is_loaded(who: Fighter, dose: Item, room: int) -> bool:
    """Tell whether a stat block's injector has this dose. It holds the first of that kind in its equipment."""
    assert who.stat_block
    listed = filter(None, map(who.stats.catalogue.items.get, who.stat_block.equipment))
    held = [item.id for item in listed if item.category == dose.category][:room]
    return held.count(dose.id) > who.items_spent.get(dose.id, 0)


def use_up(who: Fighter, item: str, injector: str = "") -> None:
    if who.stat_block:
        who.items_spent = {**who.items_spent, item: who.items_spent.get(item, 0) + 1}
    elif item in brewed(who) and not injector:
        conditions.remove(who.player, holding(DOSE, item))
    elif stack := stacks.stack_of(who.character, item):
        injector = injector or injectors.worn_with(who.character, item)
        who.keep(stacks.consume(stacks.unload(who.character, injector, item) if injector else who.character, stack.id))


def steal(scene: Scene, thief: Fighter, victim: Fighter, category: str) -> None:
    if victim.master:
        return
    if victim.stat_block:
        loose = {item.id: item.name for item in carried(victim, None) if not item.worn}
    else:
        owned = (
            each for each in victim.sheet.owned if each.possession.place == "carried" and not each.possession.fitted_to
        )
        loose = {entry.id: entry.name for _, entry in owned if getattr(entry, "category", "") != "remote"}
    if category:
        wanted = {item.id for item in victim.stats.catalogue.items if item.category == category}
        loose = {id: name for id, name in loose.items() if id in wanted}
    if item := pick(scene, thief, f"What does {thief.name} take?", loose):
        if victim.stat_block:
            use_up(victim, item)
        else:
            taken = next(each for each in victim.character.equipment if each.item == item and each.place == "carried")
            victim.keep(stacks.consume(victim.character, taken.id))
        if thief.rolls:
            thief.keep(stacks.add(thief.character, victim.stats.catalogue, item))
        scene.say(f"{thief.name} takes {victim.name}'s {loose[item]}.", "equipment", thief)
    else:
        scene.say(f"{thief.name} takes nothing that the app keeps count of.", "equipment", thief)


def action_of(item: Item) -> Held[Action] | None:
    return next(iter(InForce([Source(item, item.id)]).all(Action)), None)


def synthesize(scene: Scene, who: Fighter, item: str, minutes: int) -> None:
    conditions.inflict(scene, who, ActiveCondition(condition=holding(DOSE, item), minutes=minutes or None))


def maim(scene: Scene, who: Fighter, mutilation: str) -> None:
    if who.is_character and (entry := who.stats.catalogue.mutilations.get(mutilation)):
        who.keep(replace(who.character, mutilations=(*who.character.mutilations, mutilation)))
        scene.say(f"{who.name}: {entry.name}. {entry.summary}", "equipment", who)


def implant(scene: Scene, who: Fighter, item: str) -> None:
    loose = (each for each in who.sheet.owned if each.possession.place == "carried") if who.is_character else ()
    if part := next((each for each in loose if each.entry.id == item), None):
        who.keep(stacks.change(who.character, part.possession.id, place="worn"))
        scene.say(f"{who.name}'s {part.entry.name} is fitted and works.", "equipment", who)


def pick(scene: Scene, who: Fighter, prompt: str, names: dict[str, str]) -> str:
    if len(names) <= 1:
        return next(iter(names), "")
    options = tuple(Option(key=id, label=name) for id, name in names.items())
    return scene.ask(Ask(about="dose", prompt=prompt, options=options, default=options[0].key, who=who.id))

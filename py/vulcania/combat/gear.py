"""What a fight does to belongings: a character's possessions, or a stat block's list of equipment."""

from collections.abc import Collection
from dataclasses import replace

from vulcania.belongings import ammunition, gizmos, injectors, stacks
from vulcania.catalogue.effects import Action
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.catalogue.vessels import DOSE, contents, holding
from vulcania.character.character import HANDS
from vulcania.combat import deeds, facts, marks, powers, rolling
from vulcania.combat.arms import Arm
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Ask, Mark, Option, Trouble
from vulcania.combat.fighter import Fighter


def weapon_in_use(who: Fighter) -> Arm | None:
    """The one they last attacked with, or else the first they hold. Teeth and fists cannot be lost."""
    arms = who.form.arms
    candidates = [*filter(None, [arms.get(who.wielding)]), *arms.values()]
    if who.stats:
        return next(
            (arm for arm in candidates if arm.weapon and not arm.facts["unarmed"] and arm.id not in who.troubles), None
        )
    return next((arm for arm in candidates if arm.possession in who.form.in_hand), None)


def trouble(bout: Bout, who: Fighter, arm: Arm, what: Trouble) -> None:
    if who.stats:
        who.troubles, who.wielding = {**who.troubles, arm.id: what}, arm.id
    elif any(each.id == arm.possession for each in who.character.equipment):
        character = who.character
        if what == "jammed":
            who.keep(ammunition.jam(character, arm.possession))
        else:
            character = stacks.change(character, arm.possession, place="carried")
            who.keep(ammunition.wreck(character, arm.possession) if what == "broken" else character)
    bout.say(f"{who.name}'s {arm.name} is {what}.")


def disarm(bout: Bout, who: Fighter, *, everything: bool) -> None:
    if everything and who.joined:
        in_hand = [each for each in who.character.equipment if each.place in HANDS]
        for held in in_hand:
            who.keep(stacks.change(who.character, held.id, place="carried"))
        if in_hand:
            bout.say(f"{who.name} drops what they hold.")
    else:
        lose_weapon(bout, who, "dropped")


def lose_weapon(bout: Bout, who: Fighter, how: Trouble) -> None:
    if who.standing and (arm := weapon_in_use(who)):
        trouble(bout, who, arm, how)


def unjam(bout: Bout, who: Fighter) -> None:
    if who.stats:
        who.troubles = {id: what for id, what in who.troubles.items() if what != "jammed"}
    elif any(each.jammed for each in who.character.equipment):
        who.keep(ammunition.unjam(who.character))
    bout.say(f"{who.name} clears the jam.")


def recharge(bout: Bout, who: Fighter, item: str, *, forced: bool) -> None:
    if who.stats:
        spent = next((each for each in carried(who, None, spent=True) if each.recharge_seconds), None)
        who.used = tuple(key for key in who.used if spent is None or key != f"spent/{spent.id}")
    elif forced or gizmos.spent_gizmos(who.sheet):
        who.keep(gizmos.recharge(who.sheet, item, kick=forced))
    bout.say(f"{who.name} brings a gizmo back to pressure.")


def brewed(who: Fighter) -> list[str]:
    """The doses that they have synthesized, the latest first."""
    return [*filter(None, (contents(mark.condition, DOSE) for mark in reversed(who.player.marks)))]


def stock(who: Fighter, item: str) -> int:
    if who.stats:
        return who.stats.equipment.count(item) - who.used.count(f"spent/{item}")
    return sum(each.quantity for each in who.character.equipment if each.item == item) + brewed(who).count(item)


def carried(who: Fighter, categories: Collection[str] | None, *, spent: bool = False) -> list[Item]:
    """The kinds of item that they have left, or with `spent` that they have run out of."""
    ids = who.stats.equipment if who.stats else (*(each.item for each in who.character.equipment), *brewed(who))
    items = filter(None, map(who.form.catalogue.items.get, dict.fromkeys(ids)))
    return [
        item
        for item in items
        if (categories is None or item.category in categories) and (stock(who, item.id) <= 0) == spent
    ]


def is_loaded(who: Fighter, dose: Item, room: int) -> bool:
    """A stat block's injector holds the first doses of that kind in its equipment."""
    assert who.stats
    listed = filter(None, map(who.form.catalogue.items.get, who.stats.equipment))
    held = [item.id for item in listed if item.category == dose.category][:room]
    return held.count(dose.id) > who.used.count(f"spent/{dose.id}")


def use_up(who: Fighter, item: str, injector: str = "") -> None:
    if who.stats:
        who.used += (f"spent/{item}",)
    elif item in brewed(who) and not injector:
        marks.remove(who.player, holding(DOSE, item))
    elif stack := stacks.stack_of(who.character, item):
        injector = injector or injectors.worn_with(who.character, item)
        who.keep(stacks.consume(stacks.unload(who.character, injector, item) if injector else who.character, stack.id))


def steal(bout: Bout, thief: Fighter, victim: Fighter, category: str) -> None:
    if victim.master:
        return
    if victim.stats:
        loose = {item.id: item.name for item in carried(victim, None) if not item.worn}
    else:
        owned = (
            each for each in victim.sheet.owned if each.possession.place == "carried" and not each.possession.fitted_to
        )
        loose = {entry.id: entry.name for _, entry in owned if getattr(entry, "category", "") != "remote"}
    if category:
        wanted = {item.id for item in victim.form.catalogue.items if item.category == category}
        loose = {id: name for id, name in loose.items() if id in wanted}
    if item := _pick(bout, thief, f"What does {thief.name} take?", loose):
        if victim.stats:
            use_up(victim, item)
        else:
            taken = next(each for each in victim.character.equipment if each.item == item and each.place == "carried")
            victim.keep(stacks.consume(victim.character, taken.id))
        if thief.rolls:
            thief.keep(stacks.add(thief.character, victim.form.catalogue, item))
        bout.say(f"{thief.name} takes {victim.name}'s {loose[item]}.")
    else:
        bout.say(f"{thief.name} takes nothing that the app keeps count of.")


def action_of(item: Item) -> Held[Action] | None:
    return next(iter(InForce([Source(item, item.id)]).all(Action)), None)


def take_mutagen(bout: Bout, who: Fighter) -> None:
    item = _pick_dose(bout, who, carried(who, ["mutagen"]))
    if item and (held := action_of(item)):
        use_up(who, item.id)
        powers.take_dose(bout, who, held, item)


def inject(bout: Bout, cast: Cast, who: Fighter) -> None:
    """An enemy gets a Toxin and a friend a Mutagen. One dose serves a whole area."""
    holder = cast.holder
    if not cast.item:
        kind = "mutagen" if who.side == holder.side else "toxin"
        drone = holder.companion if facts.rule(bout, holder, "holds-doses") else ""
        ready = holder.character.possession(drone).doses if drone else brewed(holder)
        loaded = [item for item in carried(holder, [kind]) if item.id in ready]
        if drone and not loaded:
            bout.forbid(f"{holder.name} has no {kind.title()} loaded. Load it on the Companions page.", 163)
        item = _pick_dose(bout, holder, loaded or carried(holder, [kind]))
        if item is None:
            return
        cast.item = item.id
        use_up(holder, item.id, drone)
    deliver(bout, holder, holder.form.catalogue.items[cast.item], [who])


def deliver(
    bout: Bout, giver: Fighter, item: Item, victims: list[Fighter], cast: Cast | None = None, *, potent: bool = False
) -> None:
    """A Bomb or dose that has already found its mark."""
    held = action_of(item)
    if held is None:
        return
    if item.category == "bomb":
        cast = cast or Cast(item.name, giver, area=held.effect.area)
        cast.covered, cast.target = victims, next(iter(victims), None)
        deeds.run(bout, cast, (*held.effect.steps, *held.effect.opportunity) if potent else held.effect.steps)
        return
    for who in victims:
        if item.category != "toxin":
            powers.take_dose(bout, who, held, item)
        elif not shakes_off(bout, who, item):
            deeds.run(bout, Cast(item.name, giver, who), held.effect.steps)


def shakes_off(bout: Bout, who: Fighter, toxin: Item) -> bool:
    """Only a Gear of Fate avoids a Toxin (p. 173)."""
    if not (who.joined and who.gears):
        return False
    options = (Option(key="suffer", label="Suffer it"), Option(key="gear", label="Spend a Gear of Fate"))
    prompt = f"{who.name} is injected with {toxin.name}."
    if bout.ask(Ask(about="toxin", prompt=prompt, options=options, default="suffer", who=who.id)) != "gear":
        return False
    rolling.pass_gear(bout, who, -1)
    bout.say(f"{who.name} spends a Gear of Fate to avoid the {toxin.name}.")
    return True


def synthesize(bout: Bout, who: Fighter, item: str, minutes: int) -> None:
    marks.inflict(bout, who, Mark(condition=holding(DOSE, item), minutes=minutes or None))


def maim(bout: Bout, who: Fighter, mutilation: str) -> None:
    if who.joined and (entry := who.form.catalogue.mutilations.get(mutilation)):
        who.keep(replace(who.character, mutilations=(*who.character.mutilations, mutilation)))
        bout.say(f"{who.name}: {entry.name}. {entry.summary}")


def implant(bout: Bout, who: Fighter, item: str) -> None:
    loose = (each for each in who.sheet.owned if each.possession.place == "carried") if who.joined else ()
    if part := next((each for each in loose if each.entry.id == item), None):
        who.keep(stacks.change(who.character, part.possession.id, place="worn"))
        bout.say(f"{who.name}'s {part.entry.name} is fitted and works.")


def _pick_dose(bout: Bout, who: Fighter, among: list[Item]) -> Item | None:
    doses = {item.id: item.name for item in among}
    if not doses:
        bout.say(f"{who.name} has no dose for that.")
    return who.form.catalogue.items.get(_pick(bout, who, "Which dose?", doses))


def _pick(bout: Bout, who: Fighter, prompt: str, names: dict[str, str]) -> str:
    if len(names) <= 1:
        return next(iter(names), "")
    options = tuple(Option(key=id, label=name) for id, name in names.items())
    return bout.ask(Ask(about="dose", prompt=prompt, options=options, default=options[0].key, who=who.id))

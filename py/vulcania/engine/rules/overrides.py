"""The Narrator's last word: changing any number, condition or slot. Each shows in the log as an override."""

from dataclasses import replace

from vulcania.character.character import ActiveCondition
from vulcania.character.mutilations import roll_lasting
from vulcania.character.sheet import ROLLED_WITH
from vulcania.core.names import title
from vulcania.core.refusal import Refusal
from vulcania.core.skills import SKILLS
from vulcania.dice.total import Total
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, conditions, health, roll_call, rolling, turns
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene

NUMBERS = ("difficulty", "initiative", "dodge", "evade", "movement", "wounds", "damage_reduction")
OF_A_SHEET = (*ROLLED_WITH, "movement", "damage_reduction")
FALL_PER_WOUND = 3


def number_names(who: Fighter) -> dict[str, str]:
    """The numbers that can be changed."""
    if who.is_character:
        return {name: title(name.replace("_", "-")) for name in (*OF_A_SHEET, *SKILLS)}
    if who.stat_block is None:
        return {"wounds": "Wounds", "movement": "Movement"}
    attacks = {f"attack/{each.id}": each.name for each in who.stat_block.attacks}
    return {name: title(name.replace("_", "-")) for name in (*NUMBERS, *who.stat_block.skills)} | attacks


def number_now(who: Fighter, name: str) -> int | None:
    sheet = who.stats.sheet
    if not (who.is_character and sheet):
        return who.printed(name)
    totals: dict[str, Total] = {"movement": sheet.movement, "damage_reduction": sheet.damage_reduction}
    totals |= {each: sheet.indicator(each) for each in ROLLED_WITH} | {each: sheet.skills[each] for each in SKILLS}
    return (
        totals[name].value + who.adjustment(name) + sum(who.adjustment(s) for i, s in ROLLED_WITH.items() if i == name)
    )


def _amount(order: Order, lowest: int, highest: int) -> int:
    if order.amount is None or not lowest <= order.amount <= highest:
        raise Refusal(f"That takes a number from {lowest} to {highest}.")
    return order.amount


def set_wounds(scene: Scene, who: Fighter, order: Order) -> None:
    health.set_wounds(scene, who, _amount(order, 0, max(who.wounds or who.number("wounds"), who.wounds_left or 0)))


def set_non_lethal(scene: Scene, who: Fighter, order: Order) -> None:
    health.set_non_lethal(scene, who, _amount(order, 0, 99))


def set_status(scene: Scene, who: Fighter, order: Order) -> None:
    status = order.status
    if status not in ("dying", "stable", "dead") or not who.is_character or who.wounds_left:
        raise Refusal("Only a character at 0 Wounds can be Dying, stable or dead.", 121)
    if who.standing:
        health.fall(scene, who, status)
    who.status, who.rounds_dying, who.luck_tested = status, 0, True
    scene.say(f"{who.name} is {health.STATUS_NAMES[status]}.", "override", who, override=True)


def set_number(scene: Scene, who: Fighter, order: Order) -> None:
    names = number_names(who)
    if order.number not in names:
        raise Refusal(f"{who.name} has no such number.")
    if who.is_character:
        score, now = _amount(order, -99, 99), number_now(who, order.number) or 0
        who.adjustments = {**who.adjustments, order.number: who.adjustment(order.number) + score - now}
        scene.say(f"{who.name}: {names[order.number]} {score}, for this fight.", "override", who, override=True)
        return
    value = _amount(order, int(order.number == "wounds"), 999 if order.number == "wounds" else 99)
    omitted = who.printed(order.number) is None
    who.numbers = {**who.numbers, order.number: value}
    who.wounds_lost = min(who.wounds_lost, who.wounds or 0)
    scene.say(f"{who.name}: {names[order.number]} {value}.", "override", who, override=not omitted, told="")
    health.settle(scene, who)


def set_gears(scene: Scene, order: Order) -> None:
    count = _amount(order, 0, 99)
    if not order.who:
        scene.set_narrator_gears(count)
        scene.say(f"The Narrator has {count} Gears of Fate.", "override", override=True)
        return
    who = _player(scene[order.who])
    held, who.gears_spent = scene.narrator_gears, who.full_gears - count
    scene.set_narrator_gears(held)
    scene.say(f"{who.name} has {count} Gears of Fate.", "override", who, override=True)


def reward(scene: Scene, who: Fighter, order: Order) -> None:
    if not scene.narrator_gears:
        scene.forbid("The Narrator has no Gear of Fate left.", 64)
    rolling.pass_gear(scene, _player(who), 1)
    scene.say(f"The Narrator rewards {who.name} with a Gear of Fate.", "gear", who)


def _player(who: Fighter) -> Fighter:
    if not who.is_character:
        raise Refusal(f"{who.name} is no player's character.")
    return who


def inflict(scene: Scene, who: Fighter, order: Order) -> None:
    """Give someone a condition by hand. With an `amount` of 0 it stays until removed."""
    condition = who.stats.catalogue.conditions[order.condition]
    rounds = None if order.amount is None else _amount(order, 0, 99)
    conditions.require_susceptible(who, condition.id)
    _as_override(
        scene,
        len(scene.lines),
        conditions.inflict(
            scene,
            who,
            ActiveCondition(condition=condition.id, rounds=rounds or None, until="removed" if rounds == 0 else None),
        ),
    )


def cure(scene: Scene, who: Fighter, order: Order) -> None:
    first = len(scene.lines)
    conditions.cure(scene, who, order.condition)
    _as_override(scene, first, True)


def _as_override(scene: Scene, line: int, happened: bool) -> None:
    if happened and line < len(scene.lines):
        scene.lines[line] = replace(scene.lines[line], override=True)


def set_slot(scene: Scene, who: Fighter, order: Order) -> None:
    if who.id not in scene.order:
        raise Refusal(f"{who.name} has no slot in the order.")
    others = [id for id in scene.order if id != who.id]
    others.insert(_amount(order, 1, len(scene.order)) - 1, who.id)
    scene.order = tuple(others)
    scene.say(f"{who.name} takes slot {order.amount}.", "override", who, override=True)


def set_engaged(scene: Scene, who: Fighter, order: Order) -> None:
    for other in map(scene.__getitem__, order.targets):
        (space.part if other.id in who.engaged else space.engage)(who, other)
        scene.say(
            f"{who.name} is {'in' if other.id in who.engaged else 'not in'} melee with {other.name}.", "override", who
        )


def set_scene(scene: Scene, order: Order) -> None:
    if order.setting == "dark":
        scene.dark = not scene.dark
        scene.say("It is dark: shots are blind." if scene.dark else "There is light to see by.", "setting")
        return
    scene.underwater = not scene.underwater
    scene.say("The fight goes underwater." if scene.underwater else "Everyone is out of the water.", "setting")
    for who in scene.fighters.values():
        turns.submerge(scene, who)


def set_weather(scene: Scene, order: Order) -> None:
    scene.weather = order.weather
    for who in scene.fighters.values():
        who.weather = scene.weather
        who.touch()
    entry = scene.catalogue.conditions.get(scene.weather)
    scene.say(f"{entry.name}: {entry.summary}" if entry else "The weather is fair.", "setting")


def flip(scene: Scene, who: Fighter, order: Order) -> None:
    who.flipped = tuple(sorted({*who.flipped} ^ {order.toggle}))


def place(scene: Scene, who: Fighter, order: Order) -> None:
    if scene.field is None or order.at is None:
        raise Refusal("That needs a map and a square on it.")
    scene.field = scene.field.placed(who.id, order.at)
    if scene.phase == "rounds":
        scene.say(f"{who.name} is put on another square.", "override", who, override=True)


def grant(scene: Scene, who: Fighter, order: Order) -> None:
    first = len(scene.lines)
    _as_override(scene, first, action_costs.grant(scene, who, "The Narrator's word", actions=1) is not None)


def fall(scene: Scene, who: Fighter, order: Order) -> None:
    """Drop someone from a height: 1 damage for every 3 cubitus, and Prone (p. 66)."""
    height = _amount(order, 1, 999)
    if "flies" in who.stats.rules:
        scene.forbid(f"{who.name} can fly.", 350)
    health.wound(scene, who, height // FALL_PER_WOUND, f"a fall of {height} cubitus")
    if who.standing:
        conditions.inflict(scene, who, ActiveCondition(condition="prone"))


def maim(scene: Scene, who: Fighter, order: Order) -> None:
    result = roll_lasting(_player(who).sheet, "mutilations", scene.dice)
    who.keep(replace(who.character, mutilations=result.character.mutilations))
    for line in result.lines:
        scene.say(f"{who.name}'s Mutilation, on a {line}", "override", who)


def remove(scene: Scene, who: Fighter, order: Order) -> None:
    """Take someone out of the fight with their companions. If it was their turn, the next begins."""
    scene.say(f"{who.name} leaves the fight.", "roster", who, override=scene.phase == "rounds")
    for each in (*scene.companions.get(who.id, ()), who):
        roll_call.take_out(scene, each)


def finish(scene: Scene, order: Order) -> None:
    scene.phase, scene.turns = "over", []
    for who in scene.fighters.values():
        roll_call.walk_away(who)
    scene.say("The fight is over.", "turn")

"""The Narrator's last word: changing any number, condition or slot. Each shows in the log as an override."""

from dataclasses import replace
from typing import get_args

from vulcania.catalogue.conditions import WEATHERS
from vulcania.character.sheet import ROLLED_WITH
from vulcania.combat import budget, health, marks, rolling, space, turns
from vulcania.combat.bout import Bout
from vulcania.combat.fight import Mark, Status
from vulcania.combat.fighter import Fighter
from vulcania.combat.orders import Order
from vulcania.dice.total import Total
from vulcania.names import title
from vulcania.recovery.marks import roll_mark
from vulcania.refusal import Refusal
from vulcania.skills import SKILLS

NUMBERS = ("difficulty", "initiative", "dodge", "evade", "movement", "wounds", "damage_reduction")
OF_A_SHEET = (*ROLLED_WITH, "movement", "damage_reduction")
FALL_PER_WOUND = 3


def number_names(who: Fighter) -> dict[str, str]:
    """The numbers that can be changed."""
    if who.joined:
        return {name: title(name.replace("_", "-")) for name in (*OF_A_SHEET, *SKILLS)}
    if who.stats is None:
        return {"wounds": "Wounds", "movement": "Movement"}
    attacks = {f"attack/{each.id}": each.name for each in who.stats.attacks}
    return {name: title(name.replace("_", "-")) for name in (*NUMBERS, *who.stats.skills)} | attacks


def number_now(who: Fighter, name: str) -> int | None:
    sheet = who.form.sheet
    if not (who.joined and sheet):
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


def set_wounds(bout: Bout, who: Fighter, order: Order) -> None:
    full = who.wounds or who.number("wounds")
    left = _amount(order, 0, max(full, who.wounds_left or 0))
    who.wounds_lost, who.last_stand = full - left, 0
    if who.status == "dead" and left:
        who.status = "out"
    who.touch()
    bout.say(f"{who.name} has {left} of {full} Wounds.", override=True)
    health.settle(bout, who)


def set_non_lethal(bout: Bout, who: Fighter, order: Order) -> None:
    who.non_lethal = _amount(order, 0, 99)
    bout.say(f"{who.name} has {who.non_lethal} non-lethal damage.", override=True)
    health.settle(bout, who)


def set_status(bout: Bout, who: Fighter, order: Order) -> None:
    status = next((each for each in get_args(Status) if each == order.using), None)
    if status not in ("dying", "stable", "dead") or not who.joined or who.wounds_left:
        raise Refusal("Only a character at 0 Wounds can be Dying, stable or dead.", 121)
    if who.standing:
        health.fall(bout, who, status)
    who.status, who.rounds_dying = status, 0
    bout.say(f"{who.name} is {health.STATUS_NAMES[status]}.", override=True)


def set_number(bout: Bout, who: Fighter, order: Order) -> None:
    names = number_names(who)
    if order.using not in names:
        raise Refusal(f"{who.name} has no such number.")
    if who.joined:
        score, now = _amount(order, -99, 99), number_now(who, order.using) or 0
        who.numbers = {**who.numbers, f"plus/{order.using}": who.adjustment(order.using) + score - now}
        bout.say(f"{who.name}: {names[order.using]} {score}, for this fight.", override=True)
        return
    value = _amount(order, int(order.using == "wounds"), 999 if order.using == "wounds" else 99)
    omitted = who.printed(order.using) is None
    who.numbers = {**who.numbers, order.using: value}
    who.wounds_lost = min(who.wounds_lost, who.wounds or 0)
    bout.say(f"{who.name}: {names[order.using]} {value}.", override=not omitted)
    health.settle(bout, who)


def set_gears(bout: Bout, order: Order) -> None:
    count = _amount(order, 0, 99)
    if not order.who:
        bout.narrator_gears = count
        bout.say(f"The Narrator has {count} Gears of Fate.", override=True)
        return
    who = _player(bout[order.who])
    who.gears, who.gears_gained = count, who.gears_gained + count - who.gears
    bout.say(f"{who.name} has {count} Gears of Fate.", override=True)


def reward(bout: Bout, who: Fighter, order: Order) -> None:
    if not bout.narrator_gears:
        bout.forbid("The Narrator has no Gear of Fate left.", 64)
    rolling.pass_gear(bout, _player(who), 1)
    bout.say(f"The Narrator rewards {who.name} with a Gear of Fate.")


def _player(who: Fighter) -> Fighter:
    if not who.joined:
        raise Refusal(f"{who.name} is no player's character.")
    return who


def inflict(bout: Bout, who: Fighter, order: Order) -> None:
    """With an `amount` of 0 it stays until removed."""
    condition = who.form.catalogue.conditions[order.using]
    rounds = None if order.amount is None else _amount(order, 0, 99)
    if condition.id in who.form.in_force.immunities:
        raise Refusal(f"{who.name} cannot be {condition.name}.")
    _as_override(
        bout,
        len(bout.lines),
        marks.inflict(
            bout, who, Mark(condition=condition.id, rounds=rounds or None, until="removed" if rounds == 0 else None)
        ),
    )


def cure(bout: Bout, who: Fighter, order: Order) -> None:
    first = len(bout.lines)
    marks.cure(bout, who, order.using)
    _as_override(bout, first, True)


def _as_override(bout: Bout, line: int, happened: bool) -> None:
    if happened and line < len(bout.lines):
        bout.lines[line] = replace(bout.lines[line], override=True)


def set_slot(bout: Bout, who: Fighter, order: Order) -> None:
    if who.id not in bout.order:
        raise Refusal(f"{who.name} has no slot in the order.")
    others = [id for id in bout.order if id != who.id]
    others.insert(_amount(order, 1, len(bout.order)) - 1, who.id)
    bout.order = tuple(others)
    bout.say(f"{who.name} takes slot {order.amount}.", override=True)


def set_engaged(bout: Bout, who: Fighter, order: Order) -> None:
    for other in map(bout.__getitem__, order.targets):
        (space.part if other.id in who.engaged else space.engage)(who, other)
        bout.say(f"{who.name} is {'in' if other.id in who.engaged else 'not in'} melee with {other.name}.")


def set_scene(bout: Bout, order: Order) -> None:
    if order.using == "dark":
        bout.dark = not bout.dark
        bout.say("It is dark: shots are blind." if bout.dark else "There is light to see by.")
        return
    bout.underwater = not bout.underwater
    bout.say("The fight goes underwater." if bout.underwater else "Everyone is out of the water.")
    for who in bout.fighters.values():
        turns.submerge(bout, who)


def set_weather(bout: Bout, order: Order) -> None:
    bout.weather = next((each for each in WEATHERS if each == order.using), "")
    for who in bout.fighters.values():
        who.weather = bout.weather
        who.touch()
    entry = bout.catalogue.conditions.get(bout.weather)
    bout.say(f"{entry.name}: {entry.summary}" if entry else "The weather is fair.")


def flip(bout: Bout, who: Fighter, order: Order) -> None:
    who.flipped = tuple(sorted({*who.flipped} ^ {order.using}))


def place(bout: Bout, who: Fighter, order: Order) -> None:
    if bout.field is None or order.at is None:
        raise Refusal("That needs a map and a square on it.")
    bout.field = bout.field.placed(who.id, order.at)
    if bout.phase == "rounds":
        bout.say(f"{who.name} is put on another square.", override=True)


def grant(bout: Bout, who: Fighter, order: Order) -> None:
    first = len(bout.lines)
    _as_override(bout, first, budget.grant(bout, who, "The Narrator's word", actions=1) is not None)


def fall(bout: Bout, who: Fighter, order: Order) -> None:
    """1 damage for every 3 cubitus, and Prone (p. 66)."""
    height = _amount(order, 1, 999)
    if "flies" in who.form.rules:
        bout.forbid(f"{who.name} can fly.", 350)
    health.wound(bout, who, height // FALL_PER_WOUND, f"a fall of {height} cubitus")
    if who.standing:
        marks.inflict(bout, who, Mark(condition="prone"))


def maim(bout: Bout, who: Fighter, order: Order) -> None:
    result = roll_mark(_player(who).sheet, "mutilations", bout.dice)
    who.keep(replace(who.character, mutilations=result.character.mutilations))
    for line in result.lines:
        bout.say(f"{who.name}'s Mutilation, on a {line}")


def remove(bout: Bout, who: Fighter, order: Order) -> None:
    """Their companions go with them. If it was their turn, the next begins."""
    bout.say(f"{who.name} leaves the fight.", override=bout.phase == "rounds")
    if who.joined:  # their share of the Narrator's pool goes with them, and comes back if they do
        bout.narrator_gears = max(0, bout.narrator_gears - 1 - who.joined.gears_spent + who.gears_gained)
    for each in [each for each in bout.fighters.values() if each.player is who or each is who]:
        take_out(bout, each)


def take_out(bout: Bout, who: Fighter) -> None:
    marks.source_is_out(bout, who)
    space.leave_melee(bout, who)
    bout.turns = [go for go in bout.turns if go.who != who.id]
    bout.order = tuple(id for id in bout.order if id != who.id)
    bout.acted = tuple(id for id in bout.acted if id != who.id)
    bout.field = bout.field and bout.field.without(who.id)
    del bout.fighters[who.id]


def finish(bout: Bout, order: Order) -> None:
    bout.phase, bout.turns = "over", []
    bout.say("The fight is over.")

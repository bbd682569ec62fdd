"""Conditions coming and going (pp. 118-119)."""

from dataclasses import replace

from vulcania.catalogue.effects import Modifier
from vulcania.combat import health, responses, space
from vulcania.combat.bout import Bout
from vulcania.combat.fight import Mark, Until
from vulcania.combat.fighter import Fighter

_KEPT_NEAR = ("source-is-far", "source-turns")


def inflict(bout: Bout, who: Fighter, mark: Mark) -> bool:
    """Whether it took hold. Without a time of its own it lasts for the condition's; given again, it starts over."""
    condition = who.form.catalogue.conditions.get(mark.condition) or bout.catalogue.conditions[mark.condition]
    if who.status in ("out", "dead") or who.is_vehicle or (who.last_stand and condition.negative):
        return False
    if condition.id in who.form.in_force.immunities:
        bout.say(f"{who.name} cannot be {condition.name}.")
        return False
    if condition.one_at_a_time and any(
        old.condition == condition.id and old.source == mark.source
        for each in bout.fighters.values() if each.standing for old in each.marks
    ):  # fmt: skip
        return False
    if mark.rounds is None and mark.minutes is None and mark.until is None and condition.lasts == "round":
        mark = replace(mark, rounds=1)
    if mark.rounds and mark.until is None and bout.in_own_slot(who.player):
        mark = replace(mark, rounds=mark.rounds + 1)  # the turn under way is not its "next turn"
    old = find(who, condition.id)
    if old and (old.level > 1 or _outlasts(old, mark)):
        return True  # what it has already is worse
    who.marks = (*(each for each in who.marks if each is not old), mark)
    who.touch()
    bout.say(f"{who.name}: {condition.name}.")
    if old is None:
        responses.of_condition(bout, who, mark, "onset")
    return True


def _outlasts(old: Mark, new: Mark) -> bool:
    if new.rounds:
        return old.rounds is None or old.rounds > new.rounds
    return bool(new.minutes and old.minutes and old.minutes > new.minutes)


def find(who: Fighter, condition: str) -> Mark | None:
    return next((mark for mark in who.marks if mark.condition == condition), None)


def change(who: Fighter, old: Mark, new: Mark) -> None:
    who.marks = tuple(new if mark is old else mark for mark in who.marks)


def remove(who: Fighter, condition: str) -> None:
    who.marks = tuple(mark for mark in who.marks if mark.condition != condition)
    who.touch()


def cure(bout: Bout, who: Fighter, condition: str) -> None:
    if find(who, condition):
        remove(who, condition)
        bout.say(f"{who.name}: {name_of(who, condition)} ends.")
        health.settle(bout, who)


def name_of(who: Fighter, condition: str) -> str:
    entry = who.form.catalogue.conditions.get(condition)
    return entry.name if entry else condition


def penalty_of(who: Fighter, mark: Mark) -> tuple[str, int]:
    """A condition's name, and what one level of it takes from every Test."""
    own = (held.effect for held in who.form.in_force.all(Modifier) if held.source.entry.id == mark.condition)
    return name_of(who, mark.condition), sum(effect.value for effect in own if "test" in effect.to)


def turn_ends(bout: Bout, who: Fighter) -> None:
    """Count down what runs on their turns: their own conditions, and the holds and surprises they have on others."""
    for each in bout.fighters.values():
        for mark in each.marks:
            counted_by = mark.source if mark.until == "source-turns" else each.id
            if mark.rounds is not None and counted_by == who.id:
                _count_down(bout, each, mark, replace(mark, rounds=mark.rounds - 1))


def minute_passes(bout: Bout, who: Fighter) -> None:
    for mark in who.marks:
        if mark.minutes is not None:
            _count_down(bout, who, mark, replace(mark, minutes=mark.minutes - 1))


def _count_down(bout: Bout, who: Fighter, mark: Mark, aged: Mark) -> None:
    if all(left is None or left > 0 for left in (aged.rounds, aged.minutes)):
        change(who, mark, aged)
    elif mark in who.marks:
        cure(bout, who, mark.condition)
        responses.of_condition(bout, who, mark, "expiry")


def source_is_out(bout: Bout, source: Fighter) -> None:
    """Holds and fears end with whoever kept them up."""
    for each in bout.fighters.values():
        for mark in each.marks:
            if mark.source == source.id and mark.until in ("source-is-out", "source-is-far", "source-turns"):
                cure(bout, each, mark.condition)


def got_away(bout: Bout, who: Fighter, *, running: bool = False) -> None:
    """End the holds and fears whose source is now too far. With no map, it takes `running` to get beyond a fear."""
    for mark in who.marks:
        source = bout.fighters.get(mark.source) if mark.within and mark.until in _KEPT_NEAR else None
        if source and (bout.field or running or mark.within == 1) and not space.within(bout, who, source, mark.within):
            cure(bout, who, mark.condition)


def captives(bout: Bout, holder: Fighter, until: Until) -> list[tuple[Fighter, Mark]]:
    """Those whom they hold fast in this way."""
    held = (each for each in bout.fighters.values() if each.marks and "no-movement" in each.form.rules)
    return [
        (each, mark)
        for each in held
        for mark in each.marks
        if mark.source == holder.id and mark.until == until and mark.condition != "surprised"
    ]

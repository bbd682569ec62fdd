"""Rest, natural healing, a new session and a Vice (pp. 49, 114, 118-121)."""

from dataclasses import dataclass, replace

from vulcania.activities.recovery.passing import elapse
from vulcania.activities.recovery.wounds import in_danger
from vulcania.catalogue.effects import Action
from vulcania.character.character import Character
from vulcania.character.rolls import skill_test
from vulcania.character.sheet import Sheet
from vulcania.character.state import heal, set_wounds
from vulcania.character.tasks import Result, Task, posed
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice
from vulcania.dice.tests import Roll, Test

ENDS_FATIGUE_HOURS = 4
LONG_REST_HOURS = 6
DAY_HOURS = 24
MOST_SHORT_NIGHTS = 3


def long_rest_hours(sheet: Sheet) -> int:
    """The hours of sleep that make a long rest.

    A remedy shortens it, but not after three such nights running (p. 178).
    """
    short = sheet.in_force.rule("short-sleep", sheet.facts)
    if short is None or sheet.character.short_nights >= MOST_SHORT_NIGHTS:
        return LONG_REST_HOURS
    return min(short.effect.amount, LONG_REST_HOURS)


def require_able_to_rest(sheet: Sheet) -> None:
    if sheet.character.dead:
        raise Refusal(f"{sheet.character.name} is dead.", 120)
    if in_danger(sheet):
        raise Refusal(f"{sheet.character.name} is Dying, and must be stabilized first.", 121)


def rest(sheet: Sheet, hours: int, dice: Dice, heals: int = 0) -> Result:
    """Rest for some hours.

    Each hour clears 1 non-lethal damage. If it `heals`, whatever aids natural healing adds to that.
    """
    require_able_to_rest(sheet)
    character, lines = sheet.character, []
    if heals and character.wounds_lost > 0:
        character = heal(sheet, heals + sheet.modifiers("natural-healing").value)
        healed = Sheet(character, sheet.catalogue, sheet.build).wounds_left - sheet.wounds_left
        lines.append(f"{character.name} heals {plural(healed, 'Wound')}.")
    long = hours >= long_rest_hours(sheet)
    inflicted = {each.condition for each in character.conditions if each.minutes is None}
    over = [
        condition
        for condition in sheet.conditions
        if condition.lasts == "until-rest"
        and condition.id in inflicted
        and (long or (condition.negative and hours >= ENDS_FATIGUE_HOURS))
    ]
    lines += [f"{condition.name} ends." for condition in over]
    short_nights = 0 if hours >= LONG_REST_HOURS else character.short_nights + long
    if long and short_nights:
        lines.append(f"Short night {short_nights} of {MOST_SHORT_NIGHTS} (p. 178).")
    character = replace(
        character,
        short_nights=short_nights,
        wounds_lost=max(0, character.wounds_lost),
        non_lethal=max(0, character.non_lethal - hours),
        conditions=tuple(each for each in character.conditions if all(each.condition != c.id for c in over)),
        used=_used_without(sheet, "day") if long else character.used,
    )
    passed = elapse(Sheet(character, sheet.catalogue, sheet.build), 60 * hours, dice)
    return Result(passed.character, (f"{plural(hours, 'hour')} of rest.", *lines, *passed.lines))


def heals_naturally(sheet: Sheet) -> bool:
    """Whether rest can heal them: Wounded, but not so badly as to need a doctor."""
    return sheet.character.wounds_lost > 0 and sheet.wounds_left > 1


@dataclass(frozen=True)
class Sleep(Task):
    """A night's rest for someone Wounded."""

    def test(self, sheet: Sheet) -> Test:
        return posed(
            skill_test(sheet, "resistance"), "Natural healing", 8 + sheet.character.wounds_lost, "natural-healing"
        )

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        return rest(sheet, long_rest_hours(sheet), dice, (2 if roll.opportunity else 1) if roll.success else 0)


@dataclass(frozen=True)
class Linger(Task):
    """A day Gravely Wounded with no medical care. The day that is ending counts."""

    def test(self, sheet: Sheet) -> Test:
        return posed(skill_test(sheet, "resistance"), "A day without care", 9 + sheet.character.days_untreated)

    def resolve(self, sheet: Sheet, roll: Roll, dice: Dice) -> Result:
        rested, lines, *_ = rest(sheet, DAY_HOURS, dice)
        rested = replace(rested, days_untreated=rested.days_untreated + 1)
        if roll.success:
            return Result(rested, (*lines, f"{rested.name} holds on."))
        return Result(set_wounds(Sheet(rested, sheet.catalogue, sheet.build), 0), (*lines, f"{rested.name} is Dying."))


def new_session(sheet: Sheet) -> Character:
    """Start a session. Gears of Fate go back to their starting number, and once-a-session features return."""
    return replace(sheet.character, gears_spent=0, used=_used_without(sheet, "session"))


def _used_without(sheet: Sheet, period: str) -> tuple[str, ...]:
    """What stays used: only that which is limited to the other period."""
    other = {"day": "session", "session": "day"}[period]
    staying = {held.key for held in sheet.in_force.all(Action) if held.effect.once_per == other}
    return tuple(key for key in sheet.character.used if key in staying)

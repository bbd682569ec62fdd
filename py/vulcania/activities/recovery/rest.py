"""Waiting, rest and natural healing (pp. 114, 118-121, 178). The time passes first, and any Test comes at its end."""

from dataclasses import dataclass, replace
from typing import Annotated

from vulcania.activities.recovery.passing import Downtime
from vulcania.catalogue.effects import Action
from vulcania.catalogue.vocabulary import Topic
from vulcania.character.sheet import Sheet
from vulcania.core.bounds import Between
from vulcania.core.names import plural
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.rules import clock, conditions, health, rolling
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import OpenOutcome, Scene

ENDS_FATIGUE_HOURS = 4
LONG_REST_HOURS = 6
DAY_HOURS = 24
LONGEST_WAIT = 60 * DAY_HOURS * 366
MOST_SHORT_NIGHTS = 3
RESISTANCE_DIFFICULTY = 8


@dataclass(frozen=True, kw_only=True)
class PassTime(Downtime):
    """Minutes spent on anything but rest. Whoever lies senseless rests all the same."""

    kind: str = "pass-time"
    minutes: Annotated[int, Between(1, LONGEST_WAIT)]

    def spend(self, scene: Scene, who: Fighter) -> None:
        senseless = not who.standing or conditions.find(who, "unconscious")
        clock.pass_minutes(scene, who, self.minutes)
        if senseless:
            _recover(scene, who, self.minutes // 60, long=False)


@dataclass(frozen=True, kw_only=True)
class Rest(Downtime):
    """Hours in which no Wound heals."""

    kind: str = "rest"
    hours: Annotated[int, Between(1, DAY_HOURS)]

    def spend(self, scene: Scene, who: Fighter) -> None:
        if _lie_down(scene, who, self.hours):
            _get_up(scene, who, self.hours)


@dataclass(frozen=True, kw_only=True)
class Sleep(Downtime):
    """A long rest. Resistance heals 1 Wound of the Wounded, or 2 with an Opportunity."""

    kind: str = "sleep"

    def spend(self, scene: Scene, who: Fighter) -> None:
        hours = long_rest_hours(who.sheet)
        if not _lie_down(scene, who, hours):
            return
        if _heals_naturally(who):
            roll = _resist(scene, who, "Natural healing", who.wounds_lost, "natural-healing")
            if roll.success:
                _heal(scene, who, 2 if roll.opportunity else 1)
        _get_up(scene, who, hours)


@dataclass(frozen=True, kw_only=True)
class RestADay(Downtime):
    """It heals 1 Wound with no Test. The Gravely Wounded need care, and without it may start Dying."""

    kind: str = "rest-a-day"
    cared_for: bool = False

    def spend(self, scene: Scene, who: Fighter) -> None:
        if not _lie_down(scene, who, DAY_HOURS):
            return
        if self.cared_for or _heals_naturally(who):
            _heal(scene, who, 1)
        elif who.gravely_wounded:
            _linger(scene, who)
        _get_up(scene, who, DAY_HOURS)


def long_rest_hours(sheet: Sheet) -> int:
    """The hours that make a long rest. A remedy shortens it, but not after three such nights running (p. 178)."""
    short = sheet.in_force.rule("short-sleep", sheet.facts)
    if short is None or sheet.character.short_nights >= MOST_SHORT_NIGHTS:
        return LONG_REST_HOURS
    return min(short.effect.amount, LONG_REST_HOURS)


def renew(who: Fighter, period: str) -> None:
    """Give back the features that work once a "day", or once a "session"."""
    limited = (held for held in who.stats.in_force.all(Action) if held.effect.once_per in ("day", "session"))
    staying = {held.key for held in limited if held.effect.once_per != period}
    who.keep(replace(who.character, used=tuple(key for key in who.character.used if key in staying)), same_gear=True)


def _lie_down(scene: Scene, who: Fighter, hours: int) -> bool:
    """Let the hours pass, and tell whether they lived through them."""
    if who.status == "dead":
        raise Refusal(f"{who.name} is dead.", 120)
    if who.status == "dying":
        raise Refusal(f"{who.name} is Dying, and must be stabilized first.", 121)
    scene.say(f"{plural(hours, 'hour')} of rest.", "activity")
    clock.pass_minutes(scene, who, 60 * hours)
    _recover(scene, who, hours, long=hours >= long_rest_hours(who.sheet))
    return who.standing or who.status in ("knocked-out", "stable")


def _recover(scene: Scene, who: Fighter, hours: int, *, long: bool) -> None:
    """Each hour clears 1 non-lethal damage, and four end the negative conditions that last until a rest."""
    if hours and who.non_lethal and who.status != "dead":
        health.set_non_lethal(scene, who, max(0, who.non_lethal - hours))
    if long or hours >= ENDS_FATIGUE_HOURS:
        _end_until_rest(scene, who, negative=True)


def _get_up(scene: Scene, who: Fighter, hours: int) -> None:
    """End the rest. A long one uses up the remedies that helped it, and brings the day's features back."""
    who.wounds_lost = max(0, who.wounds_lost)
    if hours < long_rest_hours(who.sheet):
        return
    short_nights = 0 if hours >= LONG_REST_HOURS else who.character.short_nights + 1
    who.keep(replace(who.character, short_nights=short_nights), same_gear=True)
    _end_until_rest(scene, who, negative=False)
    renew(who, "day")
    if short_nights:
        scene.say(f"Short night {short_nights} of {MOST_SHORT_NIGHTS} (p. 178).", "activity")


def _end_until_rest(scene: Scene, who: Fighter, *, negative: bool) -> None:
    for active in who.conditions:
        entry = who.stats.catalogue.conditions.get(active.condition)
        if entry and entry.lasts == "until-rest" and entry.negative == negative and active.minutes is None:
            conditions.cure(scene, who, entry.id)


def _heals_naturally(who: Fighter) -> bool:
    """Wounded, but not so badly as to need a doctor."""
    return who.wounds_lost > 0 and (who.wounds_left or 0) > 1


def _heal(scene: Scene, who: Fighter, wounds: int) -> None:
    """Whatever aids natural healing adds to it."""
    health.heal(scene, who, wounds + who.sheet.modifiers("natural-healing").value)


def _linger(scene: Scene, who: Fighter) -> None:
    """Test for a day with no medical care. The day that is ending counts."""
    days = who.character.days_untreated + 1
    who.keep(replace(who.character, days_untreated=days), same_gear=True)
    if _resist(scene, who, "A day without care", days, hurts=True).success:
        scene.say(f"{who.name} holds on.", "activity", who)
    else:
        who.wounds_lost = who.wounds or 0
        who.touch()
        health.settle(scene, who)


def _resist(
    scene: Scene, who: Fighter, name: str, harder: int, about: Topic | None = None, *, hurts: bool = False
) -> Roll:
    test = rolling.skill_test(scene, who, "resistance", RESISTANCE_DIFFICULTY + harder, 0)
    roll = rolling.roll(scene, who, replace(test, name=name, bonus=test.bonus.about(about)), hurts=hurts)
    rolling.leave_open(scene, OpenOutcome(who, roll), own_opportunity=about is not None)
    return roll

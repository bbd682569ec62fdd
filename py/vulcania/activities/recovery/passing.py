"""Time passing outside a fight, with all that follows from it: a poison's next stage, flames, bleeding out."""

from dataclasses import replace

from vulcania.activities.recovery.clock import Passed, pass_minutes, pass_round, until_next_expiry
from vulcania.activities.recovery.wounds import bleed, in_danger
from vulcania.activities.sheet.alone import respond
from vulcania.catalogue.effects import Response
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result, told
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import Dice

MOST_STAGES = 100
"""Homebrew conditions may follow each other in a circle."""


def next_round(sheet: Sheet, dice: Dice) -> Result:
    character, lines, *_ = _after(sheet, pass_round(bleed(sheet)), dice)
    now = Sheet(character, sheet.catalogue, sheet.build)
    lines = (*_bled_out(sheet, character), *lines)
    return told(respond(now, "turn-start", dice), *lines) if now.wounds_left else Result(character, lines)


def elapse(sheet: Sheet, minutes: int, dice: Dice) -> Result:
    """Let time pass for a character, and tell what comes of it. Nobody who is Dying lasts a minute unaided."""
    for held in sheet.in_force.all(Response):
        if held.effect.on == "turn-start" and held.source.entry in sheet.conditions:
            reason = f"{held.name} acts every round: go round by round, or end it first."
            raise Refusal(reason, held.source.entry.page)
    character = replace(sheet.character, dead=True) if in_danger(sheet) else sheet.character
    lines = [*_bled_out(sheet, character)]
    for stage in range(MOST_STAGES, 0, -1):
        soonest = until_next_expiry(character)
        step = minutes if soonest is None or stage == 1 else min(soonest, minutes)
        character, since, *_ = _after(sheet, pass_minutes(character, step), dice)
        lines += since
        minutes -= step
        if not minutes:
            break
    return Result(character, tuple(lines))


def _after(sheet: Sheet, passed: Passed, dice: Dice) -> Result:
    result = Result(passed.character)
    for condition in filter(None, map(sheet.catalogue.conditions.get, passed.expired)):
        now = Sheet(result.character, sheet.catalogue, sheet.build)
        result = told(respond(now, "expiry", dice, condition=condition.id), *result.lines, f"{condition.name} ends.")
    return result


def _bled_out(before: Sheet, now: Character) -> tuple[str, ...]:
    return (f"No help came: {now.name} is dead (p. 120).",) if in_danger(before) and now.dead else ()

"""Letting rounds and minutes pass over a character."""

from dataclasses import replace
from typing import NamedTuple

from vulcania.character.character import ActiveCondition, Character, Possession


class Passed(NamedTuple):
    character: Character
    expired: tuple[str, ...]
    """The conditions whose time ran out. What their "expiry" Responses do is for the caller to carry out."""


def until_next_expiry(character: Character) -> int | None:
    """The time until something next runs out, in minutes; 0 if something is counted in rounds.

    Pass time in such steps, so that one thing follows another.
    """
    timed = (each for each in character.conditions if each.rounds is not None or each.minutes is not None)
    return min((max(0, each.minutes or 0) for each in timed), default=None)


def pass_round(character: Character) -> Passed:
    """Let one round pass. A round has no length in seconds (p. 108), so only what is counted in rounds moves on."""
    aged = [each if each.rounds is None else replace(each, rounds=each.rounds - 1) for each in character.conditions]
    return _sorted_out(character, aged)


def pass_minutes(character: Character, minutes: int) -> Passed:
    """Let minutes pass. Gizmos build pressure, doses leave the body, and whatever is counted in rounds is over."""
    aged = [
        replace(
            each,
            rounds=None if each.rounds is None or each.minutes is not None else 0,
            minutes=None if each.minutes is None else each.minutes - minutes,
        )
        for each in character.conditions
    ]
    character = replace(
        character,
        equipment=tuple(_pressurized(each, 60 * minutes) for each in character.equipment),
        recent_doses={dose: left - minutes for dose, left in character.recent_doses.items() if left > minutes},
    )
    return _sorted_out(character, aged)


def _pressurized(possession: Possession, seconds: int) -> Possession:
    if not possession.recharging:
        return possession
    left = max(0, possession.recharging - seconds)
    return replace(possession, recharging=left, kicked=possession.kicked and left > 0)


def _sorted_out(character: Character, aged: list[ActiveCondition]) -> Passed:
    """A new round has begun, so a bonus that waited for one is now in play."""
    over = [each for each in aged if any(left is not None and left <= 0 for left in (each.rounds, each.minutes))]
    staying = tuple(each for each in aged if each not in over)
    next_test = max(-99, min(99, character.next_test + character.next_round))
    character = replace(character, conditions=staying, next_test=next_test, next_round=0)
    return Passed(character, tuple(each.condition for each in over))

"""Changes to how a character is doing: Wounds, conditions, Gears of Fate, and what a Test uses up."""

from dataclasses import replace
from operator import attrgetter

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import Condition
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll, Test

_built_from = attrgetter(
    "origin", "trait", "past_experience", "attribute_points", "skill_points", "growth", "corrections", "choices",
    "arts", "mutations", "mutilations", "homebrew",
)  # fmt: skip


def still_fallen(before: Character, after: Character, catalogue: Catalogue) -> Character:
    """Keep at 0 Wounds someone who was there and has not been healed, though their full Wounds have risen."""
    if after.wounds_lost != before.wounds_lost or before.wounds_lost <= 0 or _makeup(before) == _makeup(after):
        return after
    if Sheet(before, catalogue).wounds_left:
        return after
    return replace(after, wounds_lost=Sheet(after, catalogue).full_wounds)


def _makeup(character: Character) -> tuple[object, ...]:
    """All that full Wounds can depend on."""
    gear = [(each.item, each.place == "worn", each.broken, each.fitted_to) for each in character.equipment]
    return (*_built_from(character), gear)


def cure(character: Character, condition: str) -> Character:
    return replace(character, conditions=tuple(each for each in character.conditions if each.condition != condition))


def used_up_by(test: Test, condition: Condition) -> bool:
    """Whether this Test ends a condition. A surge that waits for one kind of Test outlasts the others."""
    return condition.lasts == "next-test" and any(term.entry == condition.id for term in test.bonus.applied)


def after_test(sheet: Sheet, test: Test | None = None) -> Character:
    """The character without the bonus or penalty that was waiting for this Test."""
    used_up = {condition.id for condition in sheet.conditions if test and used_up_by(test, condition)}
    character = sheet.character
    if not (used_up or character.next_test):
        return character
    return replace(
        character, next_test=0, conditions=tuple(c for c in character.conditions if c.condition not in used_up)
    )


def spend_gear(sheet: Sheet, starting_gears: int) -> Character:
    if not sheet.gears(starting_gears):
        raise Refusal(f"{sheet.character.name} has no Gear of Fate left.", 64)
    return replace(sheet.character, gears_spent=sheet.character.gears_spent + 1)


def may_reroll(roll: Roll, *, wounds_left: int, causes_damage: bool) -> bool:
    """Whether a Gear of Fate may reroll this.

    A Gear rerolls a natural 1 only when it would cost the last Wound (p. 65).
    """
    return roll.die != 1 or (wounds_left == 1 and causes_damage)


def may_upgrade(roll: Roll) -> bool:
    """Whether a Gear of Fate may improve this roll.

    A Gear turns a plain Success into one with an Opportunity (p. 115).
    """
    return roll.success is not False and not roll.opportunity and not roll.catastrophic

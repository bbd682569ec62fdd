"""Small rules of how a character is doing: staying fallen, what a Test uses up, and what a Gear of Fate may do."""

from operator import attrgetter

from vulcania.catalogue.catalogue import Catalogue
from vulcania.catalogue.conditions import Condition
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.core.replacing import replace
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


def used_up_by(test: Test, condition: Condition) -> bool:
    """Whether this Test ends a condition. A surge that waits for one kind of Test outlasts the others."""
    return condition.lasts == "next-test" and any(term.entry == condition.id for term in test.bonus.applied)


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

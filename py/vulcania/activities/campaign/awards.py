"""Rewards, and the Gears of Fate that the Narrator hands over (pp. 65, 218-219)."""

from collections.abc import Collection

from vulcania.activities.campaign.party import narrator_gears
from vulcania.character.character import Character
from vulcania.character.state import gain_gears
from vulcania.core.refusal import Refusal


def shares(total: int, among: int) -> list[int]:
    """Whole shares that add up to the total. The first ones take what is left over."""
    each, left_over = divmod(abs(total), among)
    return [(each + (place < left_over)) * (-1 if total < 0 else 1) for place in range(among)]


def given_a_gear(character: Character, party: Collection[Character], *, waived: bool = False) -> Character:
    """The character after receiving the Narrator's Gear.

    Whatever the Narrator spends a Gear on, it goes to the player concerned.
    """
    if not (narrator_gears(party) or waived):
        raise Refusal("The Narrator has no Gear of Fate left.", 65, waivable=True)
    return gain_gears(character, 1)

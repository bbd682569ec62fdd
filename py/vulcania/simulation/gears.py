"""When the tactics spend a Gear of Fate (pp. 64-65)."""

from vulcania.dice.tests import Roll
from vulcania.engine.state.fighter import Fighter

IN_DANGER = 2
"""With so few Wounds left, a character spends their last Gear to save themselves."""
_SAVING = ("dodge", "evade", "luck")


def wanted(who: Fighter, roll: Roll) -> str:
    """Name the use of a Gear that someone would like for this roll, if any.

    A player keeps the last Gear for a Test that saves them. The Narrator cancels the Opportunities of attacks.
    """
    if roll.success is not False:
        return "negate" if roll.opportunity and roll.test.id == "attack" else ""
    if not who.is_character or not (gears := who.gears):
        return ""
    if roll.test.id in _SAVING:
        return "reroll" if (who.wounds_left or 0) <= IN_DANGER else ""
    return "reroll" if gears > 1 and roll.test.id == "attack" and (roll.test.chance or 0) * 2 >= 1 else ""

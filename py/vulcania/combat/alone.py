"""The interpreter outside a fight: one character, and perhaps a second as the target, with no turns to count.

Whatever falls on someone who is not there, or needs positions, comes back as a line for the table to carry out.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vulcania.catalogue.effects import Action, Step
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held
from vulcania.character.character import Character
from vulcania.character.sheet import Sheet
from vulcania.combat import deeds, health, marks, powers, responses
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Fight, Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.homecoming import brought_home
from vulcania.combat.muster import enlisted
from vulcania.dice.dice import Dice
from vulcania.dice.log import Line
from vulcania.dice.tests import Roll


class Outcome(NamedTuple):
    character: Character
    lines: tuple[Line, ...]
    target: Character | None = None


def use_action(
    sheet: Sheet,
    held: Held[Action],
    roll: Roll | None,
    dice: Dice,
    *,
    starting_gears: int = 0,
    target: Sheet | None = None,
    item: str = "",
    waived: bool = False,
) -> Outcome:
    """Pay for an Action and carry it out. `roll` is its Test, already rolled: for a dose, by whoever takes it.

    `item` is what it works on.
    """

    def use(bout: Bout, who: Fighter, other: Fighter | None) -> None:
        bout.waived, entry = waived, held.source.entry
        powers.pay_for(bout, who, held, other)
        if isinstance(entry, Item) and entry.category in powers.TAKEN:
            powers.take_dose(bout, other or who, held, entry, roll)
        else:
            cast = Cast(held.name, who, other, possession=held.source.possession, item=item, armor_counts=False)
            deeds.run(bout, cast, powers.steps_for(held.effect, roll))

    return _alone(sheet, target, dice, use, starting_gears)


def run_steps(sheet: Sheet, name: str, steps: Sequence[Step], dice: Dice, *, target: Sheet | None = None) -> Outcome:
    """Steps whose holder is this character, such as an Opportunity's. `name` is what the log calls them."""
    return _alone(sheet, target, dice, lambda bout, who, other: deeds.run(bout, Cast(name, who, other), steps))


def suffer(sheet: Sheet, name: str, steps: Sequence[Step], dice: Dice) -> Outcome:
    """Steps whose "target" is this character: a trap's, or a base Catastrophic Failure's."""
    return _alone(sheet, None, dice, lambda bout, who, _: deeds.run(bout, Cast(name, who, who), steps))


def afflict(sheet: Sheet, condition: str, dice: Dice) -> Outcome:
    """A condition for its usual time, with whatever its onset brings."""
    return suffer(sheet, sheet.catalogue.conditions[condition].name, [Step(do="inflict", condition=condition)], dice)


def respond(sheet: Sheet, moment: str, dice: Dice, *, condition: str = "") -> Outcome:
    """The character's Responses to a moment such as "turn-start", or one `condition`'s "onset" or "expiry"."""

    def fire(bout: Bout, who: Fighter, _: Fighter | None) -> None:
        if condition:
            responses.of_condition(bout, who, marks.find(who, condition) or Mark(condition=condition), moment)
        else:
            responses.fire(bout, who, moment)

    return _alone(sheet, None, dice, fire)


def take_hit(
    sheet: Sheet, amount: int, dice: Dice, *, piercing: bool = False, bullet: bool = False, lethal: bool = True
) -> Outcome:
    """A hit from someone on paper. The Luck Test of whoever falls Dying is left to the caller."""

    def hit(bout: Bout, who: Fighter, _: Fighter | None) -> None:
        armor = health.stopped(bout, who, piercing=piercing, bullet=bullet)
        why = f"{amount} less {armor} Damage Reduction" if armor else "a hit"
        health.wound(bout, who, amount - armor, why, lethal=lethal)
        health.struck(bout, who, None, melee=False)

    return _alone(sheet, None, dice, hit)


def _alone(
    sheet: Sheet, target: Sheet | None, dice: Dice, act: Callable[[Bout, Fighter, Fighter | None], None], gears: int = 0
) -> Outcome:
    sheets = [sheet, *([target] if target and target.character.id != sheet.character.id else [])]
    bout = Bout(Fight(combatants=tuple(enlisted(each, gears) for each in sheets)), sheet.catalogue, dice)
    bout.alone = True
    fighters = [*bout.fighters.values()]
    act(bout, fighters[0], fighters[-1] if target else None)
    after = [brought_home(who.frozen(), (), each, fight_over=False) for who, each in zip(fighters, sheets, strict=True)]
    return Outcome(after[0], tuple(bout.lines), after[1] if len(after) > 1 else None)

"""The interpreter outside a fight: one character, and perhaps a second as the target, with no turns to count.

Whatever falls on someone who is not there, or needs positions, comes back as a line for the table to carry out.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from vulcania.catalogue.effects import Step
from vulcania.character.character import ActiveCondition, Character
from vulcania.character.sheet import Sheet
from vulcania.dice.dice import Dice
from vulcania.dice.log import Line
from vulcania.engine.effects import effect_steps, responses
from vulcania.engine.obeying import opened
from vulcania.engine.rules import conditions, health
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table


class Outcome(NamedTuple):
    character: Character
    lines: tuple[Line, ...]
    target: Character | None = None


def run_steps(sheet: Sheet, name: str, steps: Sequence[Step], dice: Dice, *, target: Sheet | None = None) -> Outcome:
    """Steps whose holder is this character, such as an Opportunity's. `name` is what the log calls them."""
    return _alone(
        sheet, target, dice, lambda scene, who, other: effect_steps.run(scene, EffectContext(name, who, other), steps)
    )


def suffer(sheet: Sheet, name: str, steps: Sequence[Step], dice: Dice) -> Outcome:
    """Steps whose "target" is this character: a trap's, or a base Catastrophic Failure's."""
    return _alone(
        sheet, None, dice, lambda scene, who, _: effect_steps.run(scene, EffectContext(name, who, who), steps)
    )


def afflict(sheet: Sheet, condition: str, dice: Dice) -> Outcome:
    """A condition for its usual time, with whatever its onset brings."""
    return suffer(sheet, sheet.catalogue.conditions[condition].name, [Step(do="inflict", condition=condition)], dice)


def respond(sheet: Sheet, moment: str, dice: Dice, *, condition: str = "") -> Outcome:
    """The character's Responses to a moment such as "turn-start", or one `condition`'s "onset" or "expiry"."""

    def fire(scene: Scene, who: Fighter, _: Fighter | None) -> None:
        if condition:
            responses.of_condition(
                scene, who, conditions.find(who, condition) or ActiveCondition(condition=condition), moment
            )
        else:
            responses.fire(scene, who, moment)

    return _alone(sheet, None, dice, fire)


def take_hit(
    sheet: Sheet, amount: int, dice: Dice, *, piercing: bool = False, bullet: bool = False, lethal: bool = True
) -> Outcome:
    """A hit from someone on paper. The Luck Test of whoever falls Dying is left to the caller."""

    def hit(scene: Scene, who: Fighter, _: Fighter | None) -> None:
        armor = health.stopped(scene, who, piercing=piercing, bullet=bullet)
        why = f"{amount} less {armor} Damage Reduction" if armor else "a hit"
        health.wound(scene, who, amount - armor, why, lethal=lethal)
        health.struck(scene, who, None, melee=False)

    return _alone(sheet, None, dice, hit)


def _alone(
    sheet: Sheet,
    target: Sheet | None,
    dice: Dice,
    act: Callable[[Scene, Fighter, Fighter | None], None],
    gears: int = 0,
) -> Outcome:
    sheets = [sheet, *([target] if target and target.character.id != sheet.character.id else [])]
    characters = {each.character.id: each.character for each in sheets}
    scene = opened(State(catalogue=sheet.catalogue, settings=Table(starting_gears=gears), characters=characters), dice)
    fighters = [scene[id] for id in characters]
    act(scene, fighters[0], fighters[-1] if target else None)
    after = [who.character for who in fighters]
    return Outcome(after[0], tuple(scene.lines), after[1] if len(after) > 1 else None)

"""What a kill sets off in a fight that is run on paper: Ferocious (p. 18), Leader (p. 94) and their like."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from vulcania.activities.sheet.alone import respond, run_steps
from vulcania.catalogue.effects import Response, Step
from vulcania.catalogue.in_force import Held
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result, told
from vulcania.dice.dice import Dice

_FRIENDLY = ("ally", "allies", "allies-engaged", "allies-unengaged", "everyone-near")


def on_a_kill(sheet: Sheet) -> list[Held[Response]]:
    found = (held for held in sheet.in_force.all(Response) if held.effect.on == "kill")
    return [held for held in found if held.may_hold(sheet.facts) and held.goes_with(sheet.in_hand)]


def for_friends(held: Held[Response]) -> list[Step]:
    """Its steps that can fall on a friend. Where a Test avoids them, the table carries them out."""
    return [step for step in held.effect.steps if step.who in _FRIENDLY and not held.effect.test]


def reaches_all_allies(held: Held[Response]) -> bool:
    return all(step.who == "allies" and not step.within for step in for_friends(held))


def after_a_kill(sheet: Sheet, reached: Mapping[str, Sequence[Sheet]], dice: Dice) -> list[Result]:
    """For the killer, then for each friend. `reached` has the friends that each feature falls on, by its key."""
    results = {sheet.character.id: told(respond(sheet, "kill", dice))}
    for held in on_a_kill(sheet):
        steps = [replace(step, who="self") for step in for_friends(held)]
        for friend in reached.get(held.key, ()):
            so_far = results.get(friend.character.id, Result(friend.character))
            outcome = run_steps(Sheet(so_far.character, friend.catalogue), held.name, steps, dice)
            results[friend.character.id] = told(outcome, *so_far.lines)
    return [*results.values()]

"""Effects that happen unasked, at a moment of the fight."""

from vulcania.catalogue.effects import Check, Response
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.combat import deeds, facts, marks, rolling, space
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow, Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.dice.tests import LADDER


def fire(bout: Bout, who: Fighter, moment: str, other: Fighter | None = None, blow: Blow | None = None) -> None:
    found = who.form.responses.get(moment)
    if not found:
        return
    true = facts.truths(bout, who, other, blow.facts if blow else None)
    for held in found:
        if facts.holds(held, true) and held.goes_with(blow.arm.using if blow else who.form.in_hand):
            source = held.source.entry.id
            if source in who.form.suffers or source not in who.form.catalogue.conditions or held.source.possession:
                _respond(bout, who, held, other, marks.find(who, source), blow)


def of_condition(bout: Bout, who: Fighter, mark: Mark, moment: str) -> None:
    """A condition's own "onset" or "expiry"."""
    condition = who.form.catalogue.conditions.get(mark.condition)
    for held in InForce([Source(condition)]).all(Response) if condition and condition.features else ():
        if held.effect.on == moment:
            _respond(bout, who, held, bout.fighters.get(mark.source), mark)


def arrive(bout: Bout, who: Fighter) -> None:
    """The fight begins for them, once. A Test against their presence is rolled by each enemy, but no companion."""
    found = who.form.responses.get("fight-start")
    if not found or "arrived" in who.used:
        return
    who.used += ("arrived",)
    for held in found:
        resisted = held.effect.test and held.effect.test.against
        for enemy in [each for each in bout.enemies(who) if not each.master] if resisted else [None]:
            _respond(bout, who, held, enemy, only_target=enemy is not None)


def come_near(bout: Bout) -> None:
    """Fear and Terror fall on whoever has newly come within their reach; with no map, on everyone at once."""
    for who in [*bout.fighters.values()]:
        for held in who.form.responses.get("first-near", ()) if who.standing else ():
            reach = max((step.within for step in held.effect.steps), default=0)
            for enemy in bout.enemies(who):
                key = f"near/{who.id}/{held.key}"
                if key not in enemy.used and not enemy.master and space.within(bout, who, enemy, reach) is not False:
                    enemy.used += (key,)
                    _respond(bout, who, held, enemy)


def _respond(
    bout: Bout,
    who: Fighter,
    held: Held[Response],
    other: Fighter | None,
    mark: Mark | None = None,
    blow: Blow | None = None,
    *,
    only_target: bool = False,
) -> None:
    response = held.effect
    cast = Cast(held.name, who, other, blow, held.source.possession, mark=mark, armor_counts=False)
    if only_target and other:
        cast.picked["enemies-near"] = [other]
    avoided = response.test is not None and _avoids(bout, cast, response, response.test)
    deeds.run(bout, cast, response.passed if avoided else response.steps)


def _avoids(bout: Bout, cast: Cast, response: Response, check: Check) -> bool:
    who, other = cast.holder, cast.target
    if check.against and other:
        inflicted = {step.condition for step in response.steps}
        if inflicted <= other.form.in_force.immunities:
            return True
        difficulty = check.difficulty or max(rolling.score(bout, who, check.skill), who.printed("difficulty") or 0)
        bout.say(f"{other.name} faces {who.name}'s {cast.name}.")
        who, other, skill = other, who, str(check.against)
    else:
        difficulty, skill = difficulty_of(bout, cast.mark, check), check.skill
    hurts = any(step.do == "damage" for step in response.steps)
    return rolling.passes(bout, who, skill, difficulty, hurts=hurts, other=other)


def difficulty_of(bout: Bout, mark: Mark | None, check: Check) -> int:
    """For a condition's Test: the one it gives, or the one it was inflicted with, or its source's own."""
    if check.difficulty is not None:
        return check.difficulty
    if mark and mark.difficulty is not None:
        return mark.difficulty
    source = bout.fighters.get(mark.source) if mark else None
    if source is None:
        return LADDER["Routine"]
    return rolling.score(bout, source, "brawl") if source.rolls else source.number("difficulty")

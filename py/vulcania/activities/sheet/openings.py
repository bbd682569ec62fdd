"""What can follow a natural 11, 12 or 1 in a fight that is run on paper (pp. 115-117)."""

from typing import NamedTuple

from vulcania.activities.sheet.alone import run_steps, suffer
from vulcania.activities.sheet.strikes import Blow
from vulcania.catalogue.effects import Opportunity, Step
from vulcania.catalogue.in_force import Facts, Held, InForce, Source
from vulcania.character.inventory import ammunition, stacks
from vulcania.character.sheet import Sheet
from vulcania.character.tasks import Result, told
from vulcania.dice.dice import Dice
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import equipment
from vulcania.engine.rules.catastrophes import BASE_CATASTROPHES, BLAST_RADIUS
from vulcania.engine.rules.opportunities import BASE_OPPORTUNITIES


class Opening(NamedTuple):
    """With `suffered`, its steps fall on the character. With `spoken`, its summary is all that happens."""

    key: str
    name: str
    summary: str
    steps: tuple[Step, ...]
    suffered: bool = False
    spoken: bool = False

    @property
    def extra_damage(self) -> int:
        return sum(step.amount for step in self.steps if step.do == "extra-damage")

    def take(self, sheet: Sheet, dice: Dice) -> Result:
        if self.spoken:
            return Result(sheet.character, (self.summary,))
        return told((suffer if self.suffered else run_steps)(sheet, self.name, self.steps, dice))


def _opening(held: Held[Opportunity], **kind: bool) -> Opening:
    return Opening(held.key, held.feature.name, held.feature.summary, held.effect.steps, **kind)


def _basic(source: Source, trigger: str, everything: bool) -> list[Held[Opportunity]]:
    """A bonus or penalty to the next Test is offered after every roll, so not again here."""
    found = (held for held in InForce([source]).all(Opportunity) if held.effect.steps[0].do != "next-test")
    return [held for held in found if everything or trigger in held.effect.triggers]


def _trigger(blow: Blow | None, subject: str) -> str:
    return subject if blow is None else "ranged-attack" if blow.ranged else "melee-attack"


def opportunities(
    sheet: Sheet, blow: Blow | None, subject: str, *, companion: bool, everything: bool, missed: bool
) -> list[Opening]:
    """Those open on this attack, Dodge, Evade or Initiative. The book's icons for that could only be inferred."""
    trigger = _trigger(blow, subject)
    facts: Facts = {**(blow.facts if blow else sheet.facts), "succeeded": not missed}
    using = blow.using if blow else sheet.in_hand
    own = blow.in_force.all(Opportunity) if blow else [] if companion else sheet.in_force.all(Opportunity)
    found = [
        held
        for held in own
        if held.goes_with(using) and (everything or (trigger in held.effect.triggers and held.may_hold(facts)))
    ]
    if blow and missed and not everything:
        found = [held for held in found if not held.source.weapon]  # a weapon's own needs a hit
    found += sheet.in_force.opportunities("companion", sheet.facts) if companion else []
    openings = [_opening(held) for held in (*found, *_basic(Source(BASE_OPPORTUNITIES), trigger, everything))]
    if blow and blow.launches and (bomb := equipment.action_of(blow.launches)) and bomb.effect.opportunity:
        words = " ".join(describe(sheet.catalogue, step) for step in bomb.effect.opportunity)
        openings.insert(0, Opening(bomb.key, bomb.name, words, (), spoken=True))
    if trigger == "initiative":
        openings.append(
            Opening("quick", "Quick start", "One more Maneuver in the first round (p. 111).", (), spoken=True)
        )
    if trigger == "evade":
        openings.append(
            Opening("jam", "Their gun jams", "If it was a bullet that missed you (p. 142).", (), spoken=True)
        )
    return [*{each.key: each for each in openings}.values()]


def catastrophes(blow: Blow | None, subject: str, *, everything: bool) -> list[Opening]:
    if subject == "initiative":
        return [Opening("slow", "Slow start", "Only a Maneuver in the first round (p. 111).", (), spoken=True)]
    found = _basic(Source(BASE_CATASTROPHES), _trigger(blow, subject), everything)
    return [_opening(held, suffered=True, spoken=bool(blow and blow.companion)) for held in found]


def mishap(sheet: Sheet, blow: Blow, dice: Dice) -> Result:
    """What a Catastrophic Failure does to the weapon itself, whatever else the Narrator adds."""
    assert blow.weapon
    character, (possession, weapon) = sheet.character, blow.weapon
    if blow.rule("spills-on-catastrophe") is not None:
        load = blow.payload and equipment.action_of(blow.payload)
        line = f"The {weapon.name}'s load goes off on you and those beside you (p. {weapon.page})."
        return told(suffer(sheet, weapon.name, load.effect.steps if load else (), dice), line)
    if blow.rule("explodes-on-catastrophe") is not None:
        if sheet.facts["gizmo-trained"] and not ammunition.own_rule(weapon, "explodes-on-catastrophe"):
            return Result(ammunition.jam(character, possession.id), (f"The {weapon.name}'s Array jams (p. 146).",))
        if weapon.form == "thrown" and possession.quantity > 1:
            character = stacks.change(stacks.split(character, possession.id), possession.id, shots_fired=0)
        wrecked = Sheet(ammunition.wreck(character, possession.id), sheet.catalogue, sheet.build)
        piercing = weapon.family != "alchem"
        blast = [
            Step(do="damage", amount=1, piercing=piercing),
            Step(do="damage", who="everyone-near", amount=1, within=BLAST_RADIUS, piercing=piercing),
        ]
        return told(suffer(wrecked, weapon.name, blast, dice), f"The {weapon.name} explodes, and needs repair.")
    if weapon.family == "firearm" and blow.rule("never-jams") is None:
        return Result(ammunition.jam(character, possession.id), (f"The {weapon.name} jams (p. 142).",))
    return Result(character)

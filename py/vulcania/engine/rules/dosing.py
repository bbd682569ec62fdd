"""Giving and taking doses: Mutagens, Toxins, natural poisons, drugs and remedies (pp. 171-178)."""

from dataclasses import replace

from vulcania.catalogue.effects import Action
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.vocabulary import Rule
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory import doses
from vulcania.dice.tests import Roll, Test
from vulcania.dice.total import Term, Total
from vulcania.engine.queries import facts
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import checks, conditions, equipment, health, rolling
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option

TAKEN = ("mutagen", "poison", "drug", "remedy", "vial")
"""In the steps of these, "self" is whoever takes the dose."""
DOSES = ("mutagen", "toxin", "poison", "drug", "remedy", "vial")
EXTRA_DOSE = "extra-dose"


def administer(
    scene: Scene, giver: Fighter | None, who: Fighter | None, item: Item, *, free: bool = False, modifier: int = 0
) -> None:
    """Carry out a dose that has found its mark and is paid for.

    Without `who`, the taker is on paper. Without a `giver`, the table has already settled any Gear against a Toxin.
    """
    held = equipment.action_of(item)
    if who is None or held is None:
        scene.say(_on_paper(scene, giver, item), "effect")
    elif item.category != "toxin":
        _take(scene, giver, who, held.effect, item, free, modifier)
    elif not (giver and shakes_off(scene, who, item)):
        scene.effects.run(scene, EffectContext(item.name, giver or who, who), held.effect.steps)


def shakes_off(scene: Scene, who: Fighter, toxin: Item) -> bool:
    """Offer the Gear of Fate that alone avoids a Toxin (p. 173)."""
    if not (who.is_character and who.gears):
        return False
    options = (Option(key="suffer", label="Suffer it"), Option(key="gear", label="Spend a Gear of Fate"))
    prompt = f"{who.name} is injected with {toxin.name}."
    if scene.ask(Ask(about="toxin", prompt=prompt, options=options, default="suffer", who=who.id)) != "gear":
        return False
    rolling.pass_gear(scene, who, -1)
    scene.say(f"{who.name} spends a Gear of Fate to avoid the {toxin.name}.", "gear", who)
    return True


def _take(
    scene: Scene, giver: Fighter | None, who: Fighter, action: Action, item: Item, free: bool, modifier: int
) -> None:
    """The taker rolls. An adversary's doses always work, and it meets a poison with its Resistance."""
    context = EffectContext(item.name, who, armor_counts=False)
    had = facts.bonus(scene, who, "actions")
    if who.is_character:
        _react(scene, giver, context, action, item, modifier)
    else:
        toxicity = (item.toxicity or 0) + _potency(scene, giver, item, "poison")
        succumbs = item.category == "poison" and not rolling.passes(scene, who, "resistance", toxicity)
        scene.effects.run(scene, context, action.failure if succumbs else action.steps)
    if free and scene.in_own_slot(who) and (gained := facts.bonus(scene, who, "actions") - had) > 0:
        scene.turns[0].actions += gained
        scene.say(f"{item.name}: {who.name} gains an Action in this turn too.", "effect", who)


def _react(
    scene: Scene, giver: Fighter | None, context: EffectContext, action: Action, item: Item, modifier: int
) -> None:
    who = context.holder
    if doses.shrugs_off(who.sheet, item):
        scene.say(f"{who.name} shrugs off the {item.name}.", "effect", who)
        return
    roll = _resist(scene, giver, context, action, item, modifier) if action.test else None
    reaction = doses.reaction(who.sheet, item, roll) if roll else "as-rolled"
    who.keep(doses.note_dose(who.character, item), same_gear=True)
    told = len(scene.lines)
    if reaction == "dies":
        health.fall(scene, who, "dead")
    elif reaction == "unconscious":
        conditions.inflict(scene, who, ActiveCondition(condition="unconscious"))
    elif reaction != "nothing":
        scene.effects.run(scene, context, checks.steps_for(action, roll if reaction == "as-rolled" else None))
    if len(scene.lines) == told:
        scene.say(f"The {item.name} has no effect.", "effect")


def _resist(
    scene: Scene, giver: Fighter | None, context: EffectContext, action: Action, item: Item, modifier: int
) -> Roll:
    """Roll the taker's Test, with what the giver's Arts add to it (p. 86)."""
    who, check = context.holder, action.test
    assert check
    second = doses.is_second_dose(who.sheet, item)
    test = checks.planned(scene, context, check, item, harder=_potency(scene, giver, item, "poison"), modifier=modifier)
    test = replace(test, name=item.name if scene.alone else test.name, needs_opportunity=second)
    if extra := _potency(scene, giver, item, "mutagen") if giver is not who else 0:
        test = _with_extra_dose(test, extra)
    spared = item.category == "mutagen" and facts.rule(scene, who, "no-mutagen-catastrophe")
    roll = checks.roll(scene, context, action, test, hurts=not spared and (second or checks.backfires(action)))
    if roll.success and not roll.fate and any(term.id == EXTRA_DOSE for term in roll.test.bonus.applied):
        return replace(roll, fate="upgraded")
    return roll


def _with_extra_dose(test: Test, harder: int) -> Test:
    note = "a Success brings an Opportunity"
    offer = Term(id=EXTRA_DOSE, name="Extra Dose", value=-harder, on=False, note=note, toggle=EXTRA_DOSE)
    return replace(test, bonus=Total(terms=(*test.bonus.terms, offer)))


def _potency(scene: Scene, giver: Fighter | None, item: Item, category: str) -> int:
    """How much harder the giver's Arts make a dose of this category."""
    rule: Rule = "potent-poisons" if category == "poison" else "potent-mutagens"
    found = facts.rule(scene, giver.player, rule) if giver and item.category == category else None
    return found.amount if found else 0


def _on_paper(scene: Scene, giver: Fighter | None, item: Item) -> str:
    """What to tell a taker whose sheet is not here."""
    held = equipment.action_of(item)
    if held is None or held.effect.test is None:
        return f"{item.name}: {item.summary}"
    if item.category == "toxin":
        return " ".join([f"{item.name}.", *(describe(scene.catalogue, step) for step in held.effect.steps)])
    difficulty = (held.effect.test.difficulty or 0) + _potency(scene, giver, item, "poison")
    line = f"{item.name}: they Test Resistance against {difficulty}."
    if extra := _potency(scene, giver, item, "mutagen"):
        line += f" If willing, they may take {difficulty + extra} and count a Success as an Opportunity."
    return line

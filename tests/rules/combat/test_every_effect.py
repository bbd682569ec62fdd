"""Every step, recipient and verb has a handler, and every effect in the book can be carried out."""

import random
from typing import get_args

import pytest

from fights import Table, hero
from vulcania.activities.fights.fight_setup import with_map
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Action, Opportunity, Response
from vulcania.catalogue.vocabulary import StepKind, Who
from vulcania.engine import obeying as engine
from vulcania.engine.effects import effect_steps
from vulcania.engine.obeying import opened
from vulcania.engine.queries import wording
from vulcania.engine.rules import recipients
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.orders import Order, Verb
from wandering import SeededDice


def test_every_step_recipient_and_verb_has_a_handler():
    assert set(effect_steps.HANDLERS) == set(get_args(StepKind)) == {*wording._DEEDS, "tell"}
    assert set(recipients.FINDERS) == set(get_args(Who)) == set(wording._WHO)
    assert {*engine._OF_THE_TABLE, *engine._OF_ANYONE, *engine._OF_A_TURN, "end-turn"} == set(get_args(Verb))


def step_lists(kind):
    for entry in BOOK.shelf(kind):
        for effect in (effect for feature in entry.features for effect in feature.effects):
            if isinstance(effect, Action | Opportunity | Response):
                lists = (
                    getattr(effect, name, ()) for name in ("steps", "opportunity", "failure", "catastrophe", "passed")
                )
                yield from ((entry, effect, steps) for steps in lists if steps)


@pytest.mark.parametrize("mapped", [False, True])
@pytest.mark.parametrize(
    "kind", ["arts", "traits", "mutations", "weapons", "armors", "items", "conditions", "abilities", "adversaries"]
)
def test_the_steps_of_every_effect_run_and_keep_wounds_in_range(kind, mapped):
    party = [
        hero("Ann", {"machete": "main-hand", "pistol": "off-hand", "potio": "carried", "sopor": "carried"}),
        hero("Bo"),
    ]
    start = Table(party, "brute-newbie", "officer-heroic").start(10, 9).state
    dice, ran = SeededDice(random.Random(1)), 0
    for entry, effect, steps in step_lists(kind):
        if any(step.do == "recharge" for step in steps):
            continue  # needs a spent gizmo, which the rules of belongings test
        fight = Table(party, entry, "brute-newbie").state if kind == "adversaries" else start
        scene = opened(with_map(fight, blank(4, 4)) if mapped else fight, dice)
        holder, target = (
            (scene["a1"], scene["ann"]) if kind in ("adversaries", "abilities") else (scene["ann"], scene["a2"])
        )
        arm = next(iter(holder.stats.arms.values()), None)
        blow = arm and Blow(holder, arm, Order(do="attack"), {**arm.facts, "non-lethal": False}, die=5)
        area = getattr(effect, "area", None)
        effect_steps.run(
            scene, EffectContext(entry.name, holder, target, blow, item="sopor", area=area, covered=[target]), steps
        )
        assert all(0 <= each.wounds_left <= each.wounds + 1 for each in scene.fighters.values() if each.wounds)
        ran += bool(scene.lines)
    assert ran

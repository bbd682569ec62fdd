"""Whatever is done in a fight, through the app, its invariants hold and saving, loading and undo are exact."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from device import MemoryStorage
from fights import Table, played, random_character, random_order
from vulcania.activities.fights.fight_setup import with_map
from vulcania.activities.fights.summary import without_the_fight
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.state.command import Answer, SpendGear
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.scene import Scene
from vulcania_web.components.playing import save, state_of
from vulcania_web.framework.app import App
from vulcania_web.storage.undo_step import UndoStep
from wandering import SeededDice

SEEDS = st.integers(0, 2**32)
MAKE_GEARS = ("set-gears", "remove")


class AnyFight(RuleBasedStateMachine):
    @initialize(seed=SEEDS, mapped=st.booleans())
    def muster(self, seed, mapped):
        self.chance = random.Random(seed)
        self.dice, self.storage = SeededDice(self.chance), MemoryStorage()
        self.app, self.earlier = App(self.storage), []
        self.party = party = [random_character(self.chance, number) for number in range(3)]
        fight = Table(party, *self.chance.sample([*BOOK.adversaries], 3)).state
        self.id, self.gears = fight.saved.id, self.all_gears(fight)
        self.app.store.put(fight.settings)
        self.keep(with_map(fight, blank(8, 8)) if mapped else fight)

    @property
    def fight(self):
        return self.app.store.need(Fight, self.id)

    @property
    def state(self):
        return state_of(self.app, self.fight)

    @staticmethod
    def all_gears(state):
        scene = Scene(state, RealDice())
        return scene.narrator_gears + sum(each.gears for each in scene.fighters.values())

    def saved_records(self):
        """As read afresh. Undo is itself a change to a character's lineage, which equality leaves out."""
        store = App(self.storage).store
        return {key: store.at(key) for key in store.listing() if key != "vulcania:upkeep:upkeep"}

    def keep(self, fight):
        before = self.saved_records()
        save(self.app, fight)
        if changes := self.app.store.commit():
            self.earlier.append(before)
            self.app.history.record(UndoStep(changes))

    def attempt(self, step):
        with suppress(Refusal):
            self.keep(step())

    @rule(orders=st.integers(1, 8))
    def play(self, orders):
        for _ in range(orders):
            if ask := self.fight.ask:
                key = self.chance.choice(ask.options).key if ask.options else "9"
                self.attempt(lambda key=key: played(self.state, Answer(key=key), self.dice))
            elif (order := random_order(self.chance, self.state)).do not in MAKE_GEARS:
                with suppress(Refusal):
                    self.attempt(lambda order=order: played(self.state, order, self.dice))
            self.holds_together()

    @precondition(lambda self: self.fight.script and any(each.offers for each in self.fight.script.thrown))
    @rule()
    def spend_a_gear(self):
        offers = [(each.key, offer.key) for each in self.fight.script.thrown for offer in each.offers]
        roll, use = self.chance.choice(offers)
        self.attempt(lambda: played(self.state, SpendGear(roll=roll, use=use), self.dice))

    @rule()
    def reload(self):
        assert App(self.storage).store.need(Fight, self.id) == self.fight

    @precondition(lambda self: len(self.earlier) > 1)
    @rule()
    def undo(self):
        self.app.history.undo()
        assert self.saved_records() == self.earlier.pop()

    @rule()
    def discarding_would_leave_the_characters_as_they_came(self):
        def unordered(character):
            return replace(character, equipment=tuple(sorted(character.equipment, key=lambda each: each.id)))

        now = without_the_fight(self.state).characters
        assert all(
            unordered(now.get(each.id) or self.app.sheet(each.id).character) == unordered(each) for each in self.party
        )

    @invariant()
    def holds_together(self):
        fight = self.fight
        scene = Scene(self.state, RealDice())
        assert self.all_gears(self.state) == self.gears
        for each in scene.fighters.values():
            assert each.wounds is None or each.wounds_lost <= each.wounds
            assert all(each.id in scene[other].engaged for other in each.engaged)
        if scene.phase == "rounds" and not fight.ask:
            assert len([turn for turn in scene.turns if not turn.extra]) == 1
            assert scene.actor.standing or not [
                each for each in scene.fighters.values() if each.standing and not each.master
            ]
            assert sorted(scene.order) == sorted(each.id for each in scene.fighters.values() if not each.master)


TestAnyFight = pytest.mark.sweep(AnyFight.TestCase)
TestAnyFight.settings = settings(
    max_examples=25, stateful_step_count=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck)
)

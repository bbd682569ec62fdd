"""A called Test, answered from each player's own seat (pp. 60-65)."""

from dataclasses import replace

import pytest

from fights import hero
from vulcania.activities.calls.calling import Befall, Calling, JoinCall, RollCalled, RollHidden, answering
from vulcania.activities.calls.calls import Call
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Step
from vulcania.character.character import ActiveCondition
from vulcania.core.refusal import Refusal
from vulcania.dice.dice import RealDice
from vulcania.engine.state.command import SpendGear
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR, Seat

LEAP = Call(name="The gap", note="It is rotten.", skills=("athletics",), difficulty=10)


class Phones:
    """Ann, Bo and Cy, each answering in a scene of their own."""

    def __init__(self, call=LEAP, holding=None, **how):
        party = {each.id: each for each in (hero(name, holding) for name in ("Ann", "Bo", "Cy"))}
        calling = Calling(call=call, **{"asked": ("ann", "bo"), **how})
        self.state = State(
            catalogue=BOOK, settings=Table(starting_gears=2), matter=calling, characters=party, party=tuple(party)
        )
        self.scenes = {id: answering(id) for id in ("", *party)}

    def give(self, by, command, *dice, scene=None):
        seat, scene = Seat(id=by, characters=(by,)) if by else NARRATOR, scene or command.who or by
        applied = apply(replace(self.state, saved=self.scenes[scene]), seat, command, RealDice(dice))
        self.state, self.scenes[scene], self.events = applied.state, applied.state.saved, applied.events
        return self

    def roll(self, who, die):
        return self.give(who, RollCalled(who=who), die)

    def gear(self, by, whose, use, *dice):
        return self.give(by, SpendGear(roll=self.scenes[whose].script.thrown[0].key, use=use), *dice, scene=whose)

    @property
    def rolls(self):
        return self.state.matter.rolls


def test_one_players_roll_leaves_anothers_gear_on_offer():
    table = Phones().roll("ann", 2).roll("bo", 10).gear("ann", "ann", "reroll", 9).gear("bo", "bo", "upgrade")
    assert {id: (roll.die, roll.opportunity) for id, roll in table.rolls.items()} == {
        "ann": (9, False),
        "bo": (10, True),
    }
    assert [each.gears_spent for each in table.state.characters.values()] == [1, 1, 0]


@pytest.mark.parametrize(
    ("by", "command"),
    [
        ("bo", RollCalled(who="ann")),
        ("ann", RollCalled(who="ann")),
        ("cy", RollCalled(who="cy")),
        ("bo", RollHidden()),
        ("bo", Befall(who="bo", name="Gift", steps=(Step(do="heal", amount=1),))),
        ("cy", JoinCall(who="cy")),
    ],
)
def test_a_player_rolls_only_their_own_test_and_only_once(by, command):
    table = Phones().roll("ann", 2)
    with pytest.raises(Refusal):
        table.give(by, command, 12)


def test_the_terms_are_the_narrators():
    table = Phones().roll("ann", 5).give("bo", RollCalled(who="bo", setup=RollSetup(difficulty=2, modifier=9)), 5)
    assert (table.rolls["bo"].total, table.rolls["bo"].test.difficulty) == (table.rolls["ann"].total, 10)


def test_a_helper_joins_a_group_test_until_it_is_rolled():
    alone = Phones().roll("ann", 5).rolls["ann"].total
    table = Phones(together=True).give("cy", JoinCall(who="cy")).roll("ann", 5)
    assert table.rolls["ann"].total == alone + 2 + 1  # p. 64
    with pytest.raises(Refusal, match="rolled already"):
        table.give("cy", JoinCall(who="cy", helps=False))


def test_players_see_neither_a_hidden_test_nor_the_narrators_notes():
    table = Phones(replace(LEAP, hidden=True))
    before = table.state.characters
    with pytest.raises(Refusal, match="No Test is being asked"):
        table.roll("ann", 5)
    table.give("", RollHidden(), 5, 6)
    assert [roll.die for roll in table.rolls.values()] == [5, 6]
    assert (table.events, table.state.characters, table.state.matter.shown_to_players()) == ((), before, Calling())
    assert Phones().state.matter.shown_to_players().call == Call(skills=("athletics",), difficulty=10)


def test_armor_is_no_help_against_a_hazard():
    fall = Befall(who="ann", name="Avalanche", steps=(Step(do="damage", amount=2),))
    assert Phones(holding={"mail": "worn"}).give("", fall).state.characters["ann"].wounds_lost == 2  # p. 118


def test_a_poison_that_has_worsened_counts_in_full():
    table = Phones()
    weakened = hero("Ann", conditions=(ActiveCondition(condition="debilitating-poison", level=3),))
    table.state = replace(table.state, characters={**table.state.characters, "ann": weakened})
    rolls = table.roll("ann", 5).roll("bo", 5).rolls
    assert rolls["ann"].total == rolls["bo"].total - 3  # p. 351

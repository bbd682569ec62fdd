"""Questions go to the seat that must answer them, and players are shown none of the Narrator's numbers."""

import random
import re
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from fights import Table, hero, random_character, random_order
from vulcania.activities.fights.fight_setup import new_fight
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania.dice.dice import RealDice
from vulcania.engine.play import Play
from vulcania.engine.state.activity import Activity
from vulcania.engine.state.command import Answer, SpendGear, Withdraw
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania.engine.state.roll_setup import RollSetup
from vulcania.engine.state.script import Ask, Option
from vulcania.engine.state.table_settings import Table as Settings
from vulcania.simulation.trial import SeededDice
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR, Seat
from vulcania.table.views import log_for, question_for

ANN, BO = Seat(id="one", characters=("ann",)), Seat(id="two", characters=("bo",))
SEEDS = range(6)


def party(*own_dice, **ann):
    table = Table([hero("Ann", **ann), hero("Bo")], "brute-newbie")
    table.state = replace(table.state, own_dice=own_dice)
    return table


def attacked(table, *dice, ranged=False):
    arm = next(each.id for each in table["a1"].stats.arms.values() if each.ranged == ranged)
    return table.skip_to("a1").attack(arm, "ann", dice=dice)


def reloaded(state):
    return replace(state, saved=read(write(state.saved), Fight))


def test_each_player_with_a_phone_rolls_their_own_initiative():
    table = party("ann", "bo").do("initiative")
    assert (table.fight.ask.about, table.fight.ask.who, table.fight.ask.test.id) == ("roll", "ann", "initiative")
    with pytest.raises(Refusal, match="someone else"):
        table.give(Answer(key="roll"), seat=BO)
    with pytest.raises(Refusal, match="1 to 12"):
        table.give(Answer(key="13"), seat=ANN)
    table.give(Answer(key="9"), seat=ANN).give(Answer(key="roll"), [10], BO)
    assert [each.roll.die for each in table.fight.script.thrown] == [9, 10] and table.actor == "bo"


def test_nobody_is_asked_for_a_roll_that_they_ordered():
    table = party().start(10, 9)
    table.state = replace(table.state, own_dice=("ann", "bo"))
    assert table.give(Order(do="attack", arm="machete", targets=("a1",)), [2], ANN).fight.ask is None


def test_a_dodge_on_a_real_die_is_rerolled_on_it():
    table = party().start(10, 9)
    table.state = replace(table.state, own_dice=("ann",))
    ask = question_for(ANN, attacked(table).fight)
    assert (ask.test.id, ask.test.bonus.value, ask.test.difficulty) == ("dodge", 3, None)
    assert question_for(BO, table.fight) is None
    assert table.give(Answer(key="2"), seat=ANN).character("ann").wounds_lost > 0
    assert table.gear("reroll").fight.ask.about == "die"
    ann = table.give(Answer(key="10"), seat=ANN).character("ann")
    assert (ann.wounds_lost, ann.gears_spent) == (0, 1)


def test_the_roller_switches_their_own_toggles():
    table = party(trait="totem-hat").start(10, 9)
    table.state = replace(table.state, own_dice=("ann",))
    test = attacked(table).fight.ask.test
    table.give(Answer(key="5", setup=RollSetup(flipped=(test.bonus.toggles[0].toggle,))), seat=ANN)
    assert (test.bonus.value, table.roll.total) == (3 + 1, 5 + 3)


def test_the_defender_chooses_whether_to_shock_whoever_hit_them():
    def coated():
        return party(holding={"murenidae": "worn"}).start(10, 9)

    assert attacked(coated(), 10).fight.ask is None
    table = attacked(coated(), 2)
    assert (table.fight.ask.who, table.offered) == ("ann", ["Shock", "No reaction"])
    assert table.choose("Shock")["a1"].wounds_lost == 1
    assert attacked(coated(), 2).choose("No reaction")["a1"].wounds_lost == 0


def test_a_reaction_can_stand_in_for_the_dodge():
    art = next(each.id for each in BOOK.arts if any(f.name == "Go With the Flow" for f in each.features))
    table = attacked(party(arts=(art,)).start(10, 9))
    assert table.choose("Go With the Flow", dice=[10]).roll.test.skill == "cunning"


def test_taking_a_command_back_keeps_the_narrators_corrections():
    table = party().start(10, 9).attack("machete", "a1", dice=[11]).do("set-wounds", who="bo", amount=3)
    assert (table.give(Withdraw())["bo"].wounds_left, table.fight.progress.turns[-1].actions) == (3, 1)


@dataclass(frozen=True, kw_only=True)
class Forked(Activity):
    def carry_out(self, scene):
        options = (Option(key="left", label="Left"), Option(key="right", label="Right"))
        if scene.ask(Ask(about="whom", prompt="Which way?", options=options, default="right")) == "left":
            scene.forbid("That way is shut.", None)


def test_a_choice_that_the_rules_refuse_can_be_made_again_or_overridden():
    command = Forked(kind="forked")
    play = Play(RealDice(), lambda raw: command)
    waiting = play.apply(party().start(10, 9).state, command).state
    with pytest.raises(Refusal, match="shut"):
        play.apply(waiting, Answer(key="left"))
    assert play.apply(waiting, Answer(key="right")).state.saved.ask is None
    assert play.apply(waiting, Answer(key="left"), waived=True).events[0].override


def test_a_gear_that_was_spent_elsewhere_cannot_be_spent_again():
    table = attacked(party().start(10, 9), 2).edit("ann", gears_spent=9)
    with pytest.raises(Refusal, match="no longer"):
        table.gear("reroll")


def test_a_roll_keeps_its_die_when_its_roller_is_renamed():
    table = party().start(10, 9).attack("machete", "a1", dice=[11]).edit("ann", name="Annie")
    assert table.answer(table.fight.ask.default).roll.die == 11


def random_fight(seed):
    chance = random.Random(seed)
    blocks = chance.sample([each for each in BOOK.adversaries if each.wounds and each.attacks], 3)
    characters = [random_character(chance, number) for number in range(2)]
    return chance, new_fight(BOOK, characters, blocks, Settings(starting_gears=3))


def settled(state, command, dice, *, real_dice=False):
    """Give a command, and the default answer to each question, across a reload."""
    state = apply(state, NARRATOR, command, dice, real_dice=real_dice).state
    while ask := state.saved.ask:
        key = str(dice.roll("", ask.between[1])) if ask.about == "die" else "9" if ask.number else ask.default
        state = apply(reloaded(state), NARRATOR, Answer(key=key), dice, real_dice=real_dice).state
    return state


def steps(seed, count=40):
    """Yield each state of a random fight with the next order that it accepts, and the state after."""
    chance, state = random_fight(seed)
    for number in range(count):
        order = random_order(chance, state)
        with suppress(Refusal):
            after = settled(state, order, SeededDice(number))
            yield number, state, order, after
            state = after


def outcome(state):
    saved = state.saved
    return state.characters, sorted(saved.combatants, key=lambda each: bool(each.master)), saved.progress, saved.log


@pytest.mark.parametrize("seed", SEEDS)
def test_it_makes_no_difference_who_rolls_the_dice(seed):
    for number, before, order, after in steps(seed):
        assert outcome(settled(before, order, SeededDice(number), real_dice=True)) == outcome(after)
        assert outcome(settled(replace(before, own_dice=("c0", "c1")), order, SeededDice(number))) == outcome(after)


@pytest.mark.parametrize("seed", SEEDS)
def test_taking_back_a_command_restores_everything(seed):
    for _, before, _, after in steps(seed):
        undone = after.without((*after.scene_edits_since(before), *after.edits_since(before)))
        assert outcome(undone)[:3] == outcome(before)[:3]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_gear_does_the_same_before_and_after_a_correction(seed):
    correction = Order(do="set-number", who="a3", number="movement", amount=7)
    for _, _, _, state in steps(seed):
        thrown = state.saved.script.thrown if state.saved.script else ()
        for roll in [each for each in thrown if each.offers][:1]:
            gear = SpendGear(roll=roll.key, use=roll.offers[0].key)
            with suppress(Refusal):
                first = settled(settled(state, gear, SeededDice(1)), correction, RealDice())
                last = settled(settled(state, correction, RealDice()), gear, SeededDice(1))
                assert outcome(first) == outcome(last)


@pytest.mark.parametrize("seed", SEEDS)
def test_players_are_told_none_of_an_adversarys_numbers(seed):
    *_, (_, _, _, state) = steps(seed, 80)
    told = log_for(ANN, state.saved.log)
    foes = {each.id for each in state.saved.combatants if each.block}
    assert told and all(line.event for line in state.saved.log)
    for line in told:
        assert not (line.roll and line.roll.test.difficulty)
        assert line.who not in foes or not re.search(r"\d+ (Wounds|damage)|Reduction", line.text)
    assert [e.roll.verdict for e in told if e.roll] == [e.roll.verdict for e in state.saved.log if e.roll]


def test_a_hit_is_told_in_two_wordings():
    table = Table([hero("Ann")], "brute-expert").start(10).attack("machete", "a1", dice=[9])
    line = next(each for each in table.fight.log if each.event == "damage")
    assert "Wounds left" in line.text and [each.text for each in log_for(ANN, [line])] == ["Brute is hurt."]

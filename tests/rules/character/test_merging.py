"""The laws of merging, on copies that three writers change at random."""

import itertools
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from merging_steps import AZIZ
from vulcania.catalogue.catalogue import BOOK
from vulcania.character import growth
from vulcania.character.character import HANDS, ActiveCondition, Character
from vulcania.character.inventory import places, stacks, trade
from vulcania.character.merging.joining import counted_once, has_news, merged, withheld, without_difficulties
from vulcania.character.merging.questions import questions
from vulcania.character.merging.stamping import stamped
from vulcania.character.sheet import Sheet
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write

PRIVATE = ("notes",)


def changed(aziz, luck):
    thing = luck.choice(aziz.equipment).id if aziz.equipment else ""
    ailments = (
        ActiveCondition(condition=id, rounds=luck.randint(1, 3), difficulty=luck.choice([None, 13, 15]))
        for id in luck.sample(["prone", "blinded"], 2)
    )
    changes = [
        lambda: trade.transact(aziz, luck.randint(-20, 15), "Trade"),
        lambda: stacks.add(aziz, BOOK, luck.choice(["rope", "rope", "knife", "pistol"]), luck.randint(1, 2)),
        lambda: stacks.consume(aziz, thing, luck.randint(1, aziz.possession(thing).quantity)),
        lambda: stacks.change(aziz, thing, name=luck.choice(["", "Bess", "Jo"])),
        lambda: places.put(aziz, BOOK, thing, luck.choice(["carried", "main-hand", "off-hand"])),
        lambda: growth.award(aziz, 1),
        lambda: growth.grow(Sheet(aziz, BOOK).build, luck.choice(["brawl", "luck"]), waived=True),
        lambda: growth.take_back(aziz, "brawl"),
        lambda: replace(aziz, wounds_lost=luck.randint(0, 4)),
        lambda: replace(aziz, notes=luck.choice(["", "a", "b", "c"])),
        lambda: replace(aziz, conditions=tuple(ailments)[: luck.randint(0, 2)]),
        lambda: replace(aziz, used=tuple(luck.choices(["a/b", "c"], k=luck.randint(0, 3)))),
        lambda: replace(aziz, history=aziz.history[:-1], equipment=aziz.equipment[::-1]),
    ]
    with suppress(Refusal):
        return luck.choice(changes)()
    return aziz


def copies(seed):
    """Every state that three devices went through. The third is not shown the notes or any Difficulty."""
    luck, start = random.Random(seed), trade.buy(Sheet(AZIZ, BOOK), "rope", 2)
    held, states = dict.fromkeys("abc", start), [start]
    for _ in range(45):
        writer = luck.choice("abc")
        if luck.random() < 0.25:
            other = luck.choice(states)
            held[writer] = merged(
                held[writer], without_difficulties(withheld(other, PRIVATE)) if writer == "c" else other
            )
            if luck.random() < 0.2:
                held[writer] = counted_once(held[writer], "wounds_lost", luck.choice([-1, 1]))
        else:
            held[writer] = stamped(held[writer], changed(held[writer], luck), writer)
        states.append(read(write(held[writer]), Character))
    return states


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(20))
def test_order_grouping_and_repeats_make_no_difference(seed):
    states, luck = copies(seed), random.Random(seed)
    for _ in range(4):
        three = luck.sample(states[5:], 3)
        first, *others = (merged(merged(a, b), c) for a, b, c in itertools.permutations(three))
        assert all(write(each) == write(first) for each in others)
        assert all(write(merged(first, each)) == write(first) and not has_news(first, each) for each in (*three, first))
        hands = [each.place for each in first.equipment if each.place in HANDS]
        assert len(hands) == len(set(hands))
    assert all(merged(each, each) == each for each in states)


def test_withheld_notes_are_in_no_part_of_the_copy_and_survive_its_return():
    phone = stamped(AZIZ, replace(AZIZ, notes="first secret"), "phone")
    phone = merged(phone, stamped(AZIZ, replace(AZIZ, notes="second secret"), "laptop"))
    host = withheld(phone, PRIVATE)
    assert "secret" not in str(write(host))
    host = stamped(host, replace(host, money=120), "host")
    assert not questions(phone, host)
    assert merged(phone, host) == merged(merged(host, AZIZ), phone) == replace(phone, money=120)


def test_a_condition_that_outlives_its_ending_on_another_device_keeps_its_difficulty():
    poison = ActiveCondition(condition="deadly-poison", difficulty=14)
    start = stamped(AZIZ, replace(AZIZ, conditions=(poison,)), "host")
    worse = stamped(start, replace(start, conditions=(replace(poison, level=2),)), "host")
    for copy in (start, without_difficulties(start)):
        cured = stamped(copy, replace(copy, conditions=()), "phone")
        assert merged(cured, worse).conditions == worse.conditions
        assert merged(cured, start).conditions == ()


def test_notes_written_over_withheld_ones_are_a_question_and_lose_nothing():
    phone = replace(AZIZ, notes="Mine")
    host = withheld(phone, PRIVATE)
    both = merged(phone, stamped(host, replace(host, notes="The Narrator's"), "host"))
    assert "Mine" in str(write(both))
    host = stamped(host, replace(host, notes="The Narrator's"), "host")
    assert questions(phone, host) == [("notes", "Mine", "The Narrator's")]

"""What a condition is shaken off against stays on the Narrator's device, through any merge."""

import re
from dataclasses import replace

import pytest

from characters import ADOORN
from fight_steps import SETTLED
from live_table import Room, at_a_fight
from vulcania.character.character import ActiveCondition

POISON = ActiveCondition(condition="paralyzing-poison", difficulty=947)
PRONE = ActiveCondition(condition="prone")


@pytest.fixture
def table():
    room = Room(SETTLED)
    ann = room.seat(ADOORN)
    suffer(room.host, POISON)
    return room, ann


def suffer(device, *conditions):
    device.change(replace(device.character(ADOORN), conditions=conditions))


def pass_round(phone):
    return phone.send("components.recovery.time.end_round", id="adoorn")


def assert_it_was_kept(room, phone):
    assert not re.search(r"(?<![\w-])947(?!\w)", "".join(room.heard[phone.name]))


def test_the_phone_has_the_condition_and_the_host_rolls_against_its_difficulty(table):
    room, ann = table
    assert ann.character(ADOORN).conditions == (replace(POISON, difficulty=None),)
    room.host.dice.queue += [9, 10]
    pass_round(ann).tap("Gear: try again")
    assert "Failure" in ann.text  # 16 would beat any Difficulty that the phone could have assumed
    assert room.host.character(ADOORN).conditions == (POISON,)
    assert_it_was_kept(room, ann)


def test_it_survives_changes_on_both_sides_while_away(table):
    room, ann = table
    room.cut(ann)
    suffer(ann, replace(POISON, difficulty=None, level=2), PRONE)
    room.host.change(replace(room.host.character(ADOORN), money=50))
    ann = room.reload(ann)
    room.connect(ann)
    assert room.host.character(ADOORN).conditions == (replace(POISON, level=2), PRONE)
    assert (ann.character(ADOORN).money, ann.app.dialogs) == (50, [])
    assert_it_was_kept(room, ann)


def test_a_condition_that_the_player_ends_takes_its_difficulty_with_it(table):
    room, ann = table
    suffer(ann)
    assert room.host.character(ADOORN).conditions == ()
    room.cut(ann)
    room.connect(ann)
    suffer(room.host, replace(POISON, difficulty=None))
    assert room.host.character(ADOORN).conditions == ann.character(ADOORN).conditions
    assert_it_was_kept(room, ann)


def test_away_from_the_table_no_difficulty_is_made_up(table):
    room, ann = table
    room.cut(ann)
    assert "Only the Narrator’s device knows" in pass_round(ann).toast
    ann.tap("Override", dice=[9])
    assert ann.character(ADOORN).conditions == ()


def test_a_fight_rolls_against_it_without_telling():
    room, ann, bo = at_a_fight("AB..... ....... ......w")
    room.host.change(replace(room.host.app.sheet("B").character, conditions=(POISON,)))
    room.host.dice.queue += [10]
    ann.tap("End turn")
    bo.tap("Roll it")
    assert room.host.app.sheet("B").character.conditions == (POISON,)
    assert "against 947" in room.host.text
    for phone in (ann, bo):
        assert_it_was_kept(room, phone)

"""Conditions, slots and falling (pp. 111-121). Adoorn has Dodge 3, Evade 2, Initiative 2, Movement 4 and 7 Wounds."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.activities.fights.fight_setup import Join
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import ActiveCondition
from vulcania.character.inventory.places import put
from vulcania.core.refusal import Refusal
from vulcania.engine.rules import health, moving

DUMMY = replace(BOOK.adversaries["brute-newbie"], id="dummy", name="Dummy", wounds=20, dodge=2, evade=2, features=())


def suffering(condition, **changes):
    return Table([hero(**changes)], DUMMY).start(10).do("inflict", who="adoorn", condition=condition)


def slow(name):
    return hero(name, arts=())  # Adoorn's Arts spare him from being Slowed


def speed(table):
    scene = table.scene
    return moving.speed(scene, scene["adoorn"])


@pytest.mark.parametrize(
    ("condition", "dodge", "movement"),
    [
        ("blinded", 3, 2),
        ("exhausted", 3 - 5, 1),
        ("fatigued", 3 - 2, 4),
        ("pinned", 3, 0),
        ("prone", 3 - 2, 4),
        ("terrorized", 3 - 4, 4),
        ("unbalanced", 3, 2),
    ],
)
def test_what_a_condition_does_to_a_dodge_and_to_movement(condition, dodge, movement):
    table = suffering(condition)
    assert speed(table) == movement
    assert table.end().attack("war-axe", "adoorn", dice=[10]).roll.total == 10 + dodge


@pytest.mark.parametrize(
    ("condition", "refused"),
    [
        ("dazed", {"anticipate", "grapple"}),
        ("immobilized", {"anticipate", "grapple", "move"}),
        ("pinned", {"move"}),
        ("stunned", {"anticipate", "grapple", "move", "stance"}),
        ("terrorized", {"grapple"}),
        ("vulnerable", {"anticipate", "grapple", "move", "stance"}),
    ],
)
def test_what_a_condition_forbids(condition, refused):
    def is_refused(verb):
        table = suffering(condition).do("set-engaged", "a1")
        try:
            table.do(verb, "a1", dice=[5]) if verb == "grapple" else table.do(verb)
        except Refusal:
            return True
        return False

    assert set(filter(is_refused, ("anticipate", "grapple", "move", "stance"))) == refused


def test_the_unbalanced_fall_and_the_surprised_wake_when_struck_even_by_a_bomb():
    table = Table([hero(holding={"bombard": "carried"})], DUMMY).start(10)
    table.do("inflict", who="a1", condition="unbalanced").do("inflict", who="a1", condition="surprised")
    assert table.use("Bombard", "a1", dice=[10]).suffers("a1") == {"unbalanced", "prone"}


def test_the_vulnerable_neither_dodge_nor_evade():
    assert suffering("vulnerable").end().attack("war-axe", "adoorn")["adoorn"].wounds_lost > 0
    table = Table([hero()], replace(DUMMY, dodge=30)).start(10).do("inflict", who="a1", condition="vulnerable")
    assert table.attack("machete", "a1", dice=[2])["a1"].wounds_lost == 1 + 1


def test_a_short_condition_does_not_cut_short_a_long_one():
    table = suffering("blinded", conditions=(ActiveCondition(condition="blinded", minutes=10),))
    assert "blinded" in table.end(4).suffers("adoorn")
    table = Table([hero()], DUMMY).start(10).do("inflict", who="a1", condition="pinned", amount=3)
    assert "pinned" in table.do("inflict", who="a1", condition="pinned").end(4).suffers("a1")


def test_neighbours_who_are_slowed_together_each_lose_two_slots():
    table = Table([slow("Ann"), slow("Bo")], DUMMY, DUMMY, DUMMY).start(10, 9)
    table.do("inflict", who="ann", condition="slowed").do("inflict", who="bo", condition="slowed").end(5)
    assert table.order == ["Dummy 1", "Dummy 2", "Ann", "Bo", "Dummy 3"]


def test_the_slain_hold_no_slot_to_slip_past():
    table = Table([slow("Ann")], DUMMY, DUMMY, DUMMY).start(10).do("set-wounds", who="a1", amount=0)
    assert table.do("inflict", who="ann", condition="slowed").end(3).order[-1] == "Ann"


def test_characters_who_tie_choose_who_goes_first():
    table = Table([hero("Ann"), hero("Bo")], DUMMY).start(10, 10).do("delay", "bo")
    assert (table.order, table.actor) == (["Bo", "Ann", "Dummy"], "bo")
    turn = table.end().fight.progress.turns[-1]
    assert (turn.who, turn.actions, turn.maneuvers) == ("ann", 1, 1)


def test_a_grappler_who_attacks_lets_go_first():
    table = Table([hero()], replace(DUMMY, difficulty=2, skills={})).start(10).do("grapple", "a1", dice=[5]).end(2)
    table.attack("machete", "a1", dice=[5])
    assert (table.suffers("a1"), table["a1"].wounds_lost) == (set(), 1)


def test_with_no_map_standing_up_leaves_no_maneuver_to_close_in():
    with pytest.raises(Refusal, match="used their Maneuver"):
        suffering("prone").do("stand").attack("machete", "a1", dice=[5])
    with pytest.raises(Refusal, match="stand up first"):
        suffering("prone").attack("machete", "a1", ways=("charge",), dice=[5])


def test_nobody_sneaks_up_on_someone_they_are_fighting():
    with pytest.raises(Refusal, match="in melee"):
        Table([hero()], DUMMY).start(10).do("set-engaged", "a1").do("sneak", "a1", dice=[10])


def test_two_harms_at_the_start_of_a_turn_fell_but_do_not_kill():
    table = Table([hero(wounds_lost=6), hero("Bo")], DUMMY).start(10, 2).end(2)
    table.do("inflict", who="adoorn", condition="burning").do("inflict", who="adoorn", condition="bleeding")
    assert table.end(dice=[2])["adoorn"].status == "dying"


def test_whoever_is_healed_from_dying_is_still_on_the_ground():
    table = Table([hero(wounds_lost=7), hero("Bo")], DUMMY).start(10)
    scene = table.scene
    health.heal(scene, scene["adoorn"], 2)
    assert (scene["adoorn"].status, scene["adoorn"].stats.suffers) == ("standing", {"prone"})


def test_the_narrator_changes_a_characters_numbers_for_the_fight_only():
    table = Table([hero()], DUMMY).start(10)
    for number, value in (("dodge", 6), ("movement", 9), ("damage_reduction", 5), ("brawl", 1)):
        table.do("set-number", who="adoorn", number=number, amount=value)
    assert speed(table) == 9
    assert table.attack("unarmed", "a1", dice=[5]).roll.total == 5 + 1
    assert table.end().attack("war-axe", "adoorn", dice=[2]).roll.total == 2 + 6
    assert table.character("adoorn") == hero()


def test_a_death_in_the_fight_is_on_the_sheet_at_once():
    table = Table([hero(wounds_lost=3), hero("Bo")], DUMMY).start(10, 9)
    table.do("set-wounds", who="adoorn", amount=0, dice=[2]).do("set-status", who="adoorn", status="dead")
    home = table.character("adoorn")
    assert (home.dead, home.wounds_lost) == (True, 7)


def test_a_hand_filled_both_in_the_fight_and_on_the_sheet_holds_one_thing():
    character = hero(holding={"saber": "carried", "claymore": "carried"})
    table = Table([character], DUMMY).start(10).do("draw", possession="saber")
    home = put(table.character("adoorn"), BOOK, "claymore", "both-hands")
    assert {each.id: each.place for each in home.equipment} == {"saber": "carried", "claymore": "both-hands"}


def test_leaving_and_coming_back_makes_no_gear():
    table = Table([hero(), hero("Bo")], DUMMY).start(10, 9).do("reward", who="bo")
    table.do("remove", who="bo").give(Join(characters=("bo",)))
    assert (table.scene.narrator_gears, table["bo"].gears) == (2 - 1, 2 + 1)

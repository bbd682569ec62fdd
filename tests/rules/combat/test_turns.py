"""The order, the turn's Maneuver and Action, and the clock."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.activities.fights.fight_setup import Join
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal


def four():
    """In this order: Ann, Bo, Brute 1, Brute 2."""
    return Table([hero("Ann", arts=()), hero("Bo", arts=())], "brute-newbie", "brute-newbie").start(10, 9)


def budget(table):
    return table.fight.progress.turns[-1].maneuvers, table.fight.progress.turns[-1].actions


def test_a_character_wins_a_tie_and_a_late_joiner_acts_last():
    table = Table([hero()], "brute-newbie").start(4)
    assert table.roll.total == 6 == BOOK.adversaries["brute-newbie"].initiative
    table.give(Join(blocks=(BOOK.adversaries["officer-legendary"],)))
    assert table.order == ["Adoorn", "Brute", "Officer"]
    assert table.end(2).actor == "a2"


def test_a_natural_one_on_initiative_leaves_only_a_maneuver_in_the_first_round():
    table = Table([hero()], "brute-newbie").start(1).end()
    assert budget(table) == (1, 0)
    assert budget(table.end(2)) == (1, 1)


def test_an_assault_that_is_not_noticed_gives_each_enemy_an_action_with_advantage():
    table = Table([hero()], "brute-newbie").do("assault", who="adoorn", dice=[2])
    table.attack("war-axe", "adoorn", dice=[4])
    assert (table["adoorn"].wounds_lost, table.suffers("adoorn"), table.fight.progress.phase) == (2, set(), "opening")


def test_a_random_encounter_rolls_reflexes_and_has_no_first_maneuver():
    table = Table([hero()], "brute-newbie").do("stumble").start(10)
    assert (table.roll.test.skill, budget(table)) == ("reflexes", (0, 1))
    assert budget(table.end(2)) == (1, 1)


def test_a_second_maneuver_takes_the_action_and_a_third_is_refused():
    table = four().do("aim").do("stance")
    before = table.fight
    with pytest.raises(Refusal, match=r"no Maneuver left.*p\. 111") as refusal:
        table.do("move")
    assert refusal.value.waivable and table.fight is before
    assert table.do("move", waived=True).fight.log[-2].override


def test_delay_moves_for_good_and_anticipate_from_the_next_round():
    table = four().do("delay", "a1")
    assert (table.actor, table.order) == ("bo", ["Bo", "Brute 1", "Ann", "Brute 2"])
    assert (table.end(2).actor, budget(table)) == ("ann", (0, 1))
    table.end().do("anticipate")
    assert table.order[-1] == "Brute 2"
    assert table.end().order == ["Bo", "Brute 2", "Brute 1", "Ann"]


def test_a_prepared_action_interrupts_another_turn_and_lapses_with_the_round():
    table = four().do("prepare").end(2).do("spring", who="ann")
    assert table.actor == "ann"
    assert table.attack("machete", "a2", dice=[2]).actor == "a1"
    table.end(3).do("prepare").end(3)
    with pytest.raises(Refusal, match="not prepared"):
        table.do("spring", who="bo")


def test_removing_an_earlier_combatant_does_not_change_whose_turn_it_is():
    table = four().end(2).do("remove", who="ann")
    assert table.actor == "a1"
    assert (table.end().actor, table.fight.progress.round) == ("a2", 1)


def test_removing_the_one_who_is_acting_starts_the_next_turn():
    assert four().end().do("remove", who="bo").actor == "a1"


def test_moving_someone_in_the_order_gives_nobody_two_turns_or_none():
    table = four().end().do("set-slot", who="ann", amount=4).do("set-slot", who="a2", amount=1)
    assert [table.actor, table.end().actor, table.end().actor, table.fight.progress.round] == ["bo", "a2", "a1", 1]
    assert (table.end().actor, table.fight.progress.round) == ("a2", 2)


def test_a_condition_ends_with_its_sufferers_next_turn_even_after_the_order_changes():
    table = four().do("inflict", who="a1", condition="dazed").do("set-slot", who="a1", amount=4).end(3)
    assert (table.actor, table.suffers("a1")) == ("a1", {"dazed"})
    with pytest.raises(Refusal, match="Dazed"):
        table.attack("war-axe", "ann")
    assert table.end().suffers("a1") == set()


def test_a_condition_gained_in_ones_own_turn_lasts_through_the_next():
    table = four().do("inflict", who="ann", condition="frightened").end(4).do("aim")
    with pytest.raises(Refusal, match="Frightened"):
        table.attack("machete", "a1")
    assert table.end().suffers("ann") == set()


def test_burning_ignores_armor_each_turn_until_a_round_is_spent_on_it():
    table = Table([hero(holding={"kevlarmor": "worn"})], "brute-newbie").start(10)
    table.do("inflict", who="adoorn", condition="burning").end(4)
    assert table["adoorn"].wounds_lost == 2
    assert (table.use("Burning").suffers("adoorn"), budget(table)) == (set(), (0, 0))


def test_running_helps_evade_and_hinders_dodge_until_the_next_turn():
    table = four().do("run").end(2)
    assert table.attack("pistol", "ann", dice=[5]).roll.test.bonus.value == 2 + 2
    assert table.end().attack("war-axe", "ann", dice=[9]).roll.test.bonus.terms[-1].value == -2
    assert table.end()["ann"].postures == ()


def test_leaving_melee_costs_a_wound_from_each_enemy_unless_disengaging():
    table = four().do("set-engaged", "a1", "a2", who="ann").do("set-engaged", "a1", who="bo")
    assert table.do("move")["ann"].wounds_lost == 2
    assert (table.end().do("disengage")["bo"].wounds_lost, table["a1"].engaged) == (0, ())


def test_standing_up_in_melee_is_an_agility_test_or_a_wound():
    table = four().do("inflict", who="ann", condition="prone").do("set-engaged", "a1", who="ann").do("stand", dice=[2])
    assert (table.roll.test.skill, table["ann"].wounds_lost, table.suffers("ann")) == ("agility", 1, set())


def test_a_grapple_lapses_unless_it_is_rolled_for_again():
    table = four().do("grapple", "a1", dice=[10]).end(4)
    assert "immobilized" in table.suffers("a1")
    assert "immobilized" in table.do("grapple", "a1", dice=[10]).end(4).suffers("a1")
    assert table.end().suffers("a1") == set()


def test_a_mutagen_lasts_through_the_next_turn_and_furor_gives_it_a_second_action():
    table = Table([hero(holding={"furor": "carried"})], "brute-newbie").start(10).use("Furor", dice=[10]).end(2)
    assert budget(table) == (1, 2)
    assert budget(table.end(2)) == (1, 1)


def test_a_gizmo_builds_pressure_on_the_round_clock():
    table = Table([hero(holding={"clipeus": "worn"})], "brute-newbie").start(10).use("Clipeus").end(18)
    with pytest.raises(Refusal, match="pressure"):
        table.use("Clipeus")
    assert table.end(2).use("Clipeus").suffers("adoorn") == {"clipeus-field"}


def test_underwater_the_test_hardens_each_round_and_a_minute_of_drowning_kills():
    table = Table([hero()], "crocodile-expert").start(10).do("set-scene", setting="underwater")
    assert (table.suffers("adoorn"), table.suffers("a1")) == ({"blinded"}, set())
    assert table.end(2, dice=[10]).roll.test.difficulty == 8
    assert table.end(2, dice=[2]).roll.test.difficulty == 10
    assert "vulnerable" in table.suffers("adoorn")
    assert table.end(20)["adoorn"].status == "standing"
    assert table.end(2)["adoorn"].status == "dead"


def test_dying_lasts_as_many_turns_as_resistance():
    table = Table([hero("Ann"), hero("Bo")], "brute-newbie").start(10, 9).end()
    table.do("set-wounds", who="ann", amount=0, dice=[3])
    assert (table.roll.test.skill, table.roll.test.difficulty, table["ann"].status) == ("luck", 12, "dying")
    resistance = table["ann"].stats.sheet.skills["resistance"].value
    assert table.end(2 * (resistance - 1))["ann"].status == "dying"
    assert table.end(2)["ann"].status == "dead"


def test_reviving_stops_the_countdown_and_damage_at_zero_kills():
    frail = replace(hero("Ann"), trait="long-strider")
    table = Table([frail, hero("Bo")], "brute-newbie").start(10, 9).do("set-wounds", who="ann", amount=0, dice=[3])
    table.do("revive", "ann", dice=[12]).choose("Something else")
    assert (table.roll.test.difficulty, table["ann"].status) == (8 + 6, "stable")
    assert table.end(21)["ann"].status == "stable"
    assert table.do("fall", who="ann", amount=3)["ann"].status == "dead"

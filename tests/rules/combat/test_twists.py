"""A natural 11, 12 or 1 on the Tests of a fight that are no attack, Dodge or Evade (pp. 63, 116-117, 296)."""

import pytest

from characters import pregen
from fights import Table, hero

PLUS, MINUS = "+1 to the next Test", "−1 to the next Test"


def duel(foe="brute-expert", **changes):
    return Table([hero(**{"arts": (), **changes})], foe).start(10)


def prone_in_melee(**changes):
    return duel(**changes).do("set-engaged", "a1").do("inflict", condition="prone")


TESTS = {
    "grapple": lambda die: duel().do("grapple", "a1", dice=[die]),
    "resisting a grapple": lambda die: duel().end().do("grapple", "adoorn", dice=[die]),
    "sneak": lambda die: duel().do("sneak", "a1", dice=[die]),
    "noticing a sneak": lambda die: duel().end().do("sneak", "adoorn", dice=[die]),
    "standing up": lambda die: prone_in_melee().do("stand", dice=[die]),
    "sprint": lambda die: duel().do("sprint", dice=[die]),
    "any skill": lambda die: duel().do("test", skill="agility", dice=[die]),
    "an art": lambda die: duel(arts=("gambler",)).use("Goad", "a1", dice=[die]),
    "breaking free": lambda die: duel().do("inflict", condition="immobilized").use("Break Free", dice=[die]),
    "ambush": lambda die: Table([hero()], "brute-expert").do("ambush", who="adoorn", dice=[die]),
    "assault": lambda die: Table([hero()], "brute-expert").do("assault", who="adoorn", dice=[die]),
    "luck at 0 Wounds": lambda die: duel().do("set-wounds", amount=0, dice=[die]),
    "holding breath": lambda die: duel().end().do("set-scene", setting="underwater").end(dice=[die]),
    "under cover fire": lambda die: duel().end().do("cover-fire", "adoorn", arm="pistol", dice=[die]),
}


def test_a_shove_warns_that_it_ends_the_grapple():
    table = TESTS["grapple"](11)
    assert [each.label for each in table.fight.ask.options if "ends the hold" in each.detail] == ["Shove"]
    assert "immobilized" not in table.choose("Shove").suffers("a1")


def test_a_free_recharge_with_no_spent_gizmo_does_not_hold_up_the_fight():
    table = duel(arts=("war-machine",)).do("grapple", "a1", dice=[11])
    assert table.choose("Restoration").fight.ask is None


@pytest.mark.parametrize("name", TESTS)
def test_every_test_can_carry_one_to_the_next(name):
    assert TESTS[name](11).choose(PLUS)["adoorn"].next_test == 1
    table = TESTS[name](1)
    if table.fight.ask.many:
        table.choose()
    assert table.choose(MINUS)["adoorn"].next_test == -1


def test_each_character_tests_against_a_disgusting_sight_but_no_drone():
    table = Table([pregen("loto-lucignani")], "alchem-zombie-veteran").start(10, 12).choose(PLUS)
    assert table.character("loto-lucignani").next_test == 1


def test_a_grapple_is_a_melee_attack_and_its_own_result_comes_first():
    table = duel().do("grapple", "a1", dice=[12])
    assert table.offered == ["Shove", PLUS, "Something else"] and "immobilized" in table.suffers("a1")
    assert (table.choose("Shove")["adoorn"].engaged, table.suffers("a1")) == ((), set())


def test_a_one_on_a_grapple_lets_the_adversary_use_its_opportunity():
    table = duel().do("grapple", "a1", dice=[1])
    assert {"Trip", "Fumble", "Dirty Trick", "Loss of Balance"} < {*table.offered}
    assert table.choose("Trip").suffers("adoorn") == {"unbalanced"}


def test_a_fumble_while_standing_up_ends_on_the_ground():
    table = prone_in_melee().do("stand", dice=[1]).choose("Fumble")
    assert (table["adoorn"].wounds_lost, table.suffers("adoorn")) == (1, {"prone"})


def test_far_from_anyone_only_what_suits_any_test_is_offered():
    assert duel().do("sneak", "a1", dice=[11]).offered == [PLUS, "Something else"]
    assert duel().do("sneak", "a1", dice=[1]).offered == [MINUS, "Something else"]


def test_gears_open_the_same_choices_and_close_them():
    assert duel().do("grapple", "a1", dice=[10]).gear("upgrade").fight.ask.about == "opportunity"
    assert duel().do("grapple", "a1", dice=[2]).gear("worsen").fight.ask.about == "catastrophe"
    assert duel().do("grapple", "a1", dice=[11]).gear("negate").fight.ask is None


def test_cover_fire_has_its_own_opportunity_and_can_jam():
    def fired(die):
        return duel(holding={"pistol": "main-hand"}).do("cover-fire", "a1", arm="pistol", dice=[die])

    table = fired(12).choose("Brute")
    assert (table["a1"].wounds_lost, table.fight.ask) == (1, None)
    assert fired(1).choose("The Pistol jams")["adoorn"].character.possession("pistol").jammed


def test_at_one_wound_a_one_on_standing_up_can_be_rerolled():
    table = prone_in_melee().do("set-wounds", amount=1).do("stand", dice=[1, 5]).gear("reroll", dice=[10], roll=0)
    assert table["adoorn"].status == "standing"

"""Training and creature abilities on fixed dice (pp. 297, 349-351). A Dodge die of 4 is hit, for 1 damage."""

from dataclasses import replace

import pytest

from fights import Table, hero
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal

PLAIN = replace(BOOK.adversaries["brute-newbie"], wounds=20, dodge=2, evade=2, features=(), abilities=())


def gifted(*abilities, **changes):
    return replace(PLAIN, id="gifted", name="Gifted", abilities=abilities, **changes)


def facing(*blocks):
    return Table([hero("Ann"), hero("Bo")], *blocks).start(10, 9)


def test_command_gives_an_ally_one_action_a_round():
    table = facing(gifted("command"), PLAIN).end(2).use("Command", "a2")
    assert table.attack("war-axe", "ann", dice=[4]).actor == "a1"
    with pytest.raises(Refusal, match="once per round"):
        table.use("Command", "a2")


@pytest.mark.parametrize(("abilities", "damage"), [((), 2), (("dual-front",), 1)])
def test_dual_front_ignores_one_of_two(abilities, damage):
    table = facing(gifted(*abilities)).do("set-engaged", "a1", who="bo")
    assert table.attack("machete", "a1", dice=[5])["a1"].wounds_lost == damage


@pytest.mark.parametrize(("abilities", "damage"), [((), 2), (("martial-arts",), 1)])
def test_martial_arts_is_never_unarmed(abilities, damage):
    table = facing(gifted(*abilities)).end(2).do("drop", possession="war-axe").end()
    assert table.attack("machete", "a1", dice=[5])["a1"].wounds_lost == damage


def test_stealth_and_ambush_strike_in_the_same_turn_for_two_more():
    table = facing(gifted("stealth", "ambush")).end(2).do("sneak", "ann", dice=[2])
    assert table.attack("war-axe", "ann", dice=[4])["ann"].wounds_lost == 1 + 1 + 1


def test_the_braced_are_not_grappled_pushed_or_felled():
    table = facing(gifted("braced"))
    with pytest.raises(Refusal, match="Braced"):
        table.do("grapple", "a1", dice=[10])
    with pytest.raises(Refusal, match="cannot be Prone"):
        table.do("inflict", who="a1", condition="prone")
    assert table.attack("machete", "a1", dice=[11]).choose("Shove")["a1"].engaged == ("ann",)


def test_an_explosive_death_hurts_those_within_two():
    table = facing(gifted("explosive-death", wounds=1)).attack("machete", "a1", dice=[5]).choose("Ann")
    assert (table["ann"].wounds_lost, table["bo"].wounds_lost) == (1, 0)


def test_fear_is_tested_against_the_higher_of_difficulty_and_aggression():
    table = Table([hero()], gifted("fear", difficulty=8, skills={"aggression": 13})).start(10, 10)
    assert (table.roll.test.difficulty, table.suffers("adoorn")) == (13, {"frightened"})


def test_thirst_for_blood_leaves_melee_freely_for_the_most_hurt():
    table = facing(gifted("thirst-for-blood")).do("set-engaged", "a1").do("set-wounds", who="bo", amount=5).end(2)
    with pytest.raises(Refusal, match="most Wounds"):
        table.attack("war-axe", "ann", dice=[4])
    table.do("move", "bo").attack("war-axe", "bo", dice=[4])
    assert (table["a1"].wounds_lost, table["bo"].wounds_left) == (0, 4)


def test_a_debilitating_poison_worsens_by_one_a_round():
    table = Table([hero()], gifted("poison", difficulty=20)).start(10).end()
    table.attack("war-axe", "adoorn", dice=[1]).choose("Debilitating Poison")
    first = table.end(dice=[5]).roll.total
    assert table.end(2, dice=[5]).roll.total == first - 1


def test_a_paralyzing_poison_holds_until_it_is_resisted():
    table = Table([hero()], gifted("poison", difficulty=12)).start(10).end()
    table.attack("war-axe", "adoorn", dice=[1]).choose("Paralyzing Poison")
    assert "immobilized" in table.end(dice=[2]).suffers("adoorn")
    assert table.end(2, dice=[10]).suffers("adoorn") == set()


@pytest.mark.parametrize(("abilities", "blinded"), [((), True), (("amphibious",), False)])
def test_the_amphibious_see_underwater(abilities, blinded):
    assert ("blinded" in facing(gifted(*abilities)).do("set-scene", setting="underwater").suffers("a1")) == blinded

from random import Random

import pytest

from vulcania.activities.campaign.awards import shares
from vulcania.activities.campaign.encounters import DANGERS, kind_of, lineup, with_more
from vulcania.activities.campaign.generator import generate
from vulcania.catalogue.adversaries import Encounter, Group
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.core.skills import RANKS


def ids(encounter, rank):
    return {block.id: count for block, count in lineup(encounter, BOOK, rank).groups}


def test_a_rankless_encounter_takes_the_partys_rank_or_the_nearest():
    patrol = BOOK.encounters["guard-patrol"]
    assert ids(patrol, "veteran") == {"officer-veteran": 1, "guard-veteran": 4, "dog-newbie": 2}
    assert ids(patrol, "too-cool-to-care") == {"officer-legendary": 1, "guard-legendary": 4, "dog-newbie": 2}
    assert lineup(patrol, BOOK, "newbie").wounds == 4 + 4 * 2 + 2 * 5


def test_a_ranked_encounter_stays_as_printed():
    assert ids(BOOK.encounters["men-or-monsters"], "newbie") == {"abomination-heroic": 1, "demon-legendary": 6}


def test_a_missing_adversary_is_named_and_left_out():
    encounter = Encounter(id="e", name="E", groups=(Group(adversary="nessie"), Group(adversary="brute-newbie")))
    found = lineup(encounter, BOOK, "newbie")
    assert (found.missing, found.wounds) == (["nessie"], 2)


def test_groups_grow_shrink_and_stop_at_their_limit():
    encounter = Encounter(id="e", name="E", groups=(Group(adversary="dog-newbie", count=200),))
    assert with_more(encounter, "dog-newbie", -200).groups == ()
    with pytest.raises(Refusal, match="at most 200"):
        with_more(encounter, "dog-newbie", 1)


@pytest.mark.parametrize("rank", RANKS)
@pytest.mark.parametrize("danger", DANGERS)
def test_generated_people_have_the_rank_and_about_the_wounds_asked_for(rank, danger):
    for seed, party in enumerate((10, 16, 22, 30, 44)):
        drawn = lineup(generate(BOOK, rank, party, danger, "people", Random(seed)), BOOK, rank)
        wanted = party * DANGERS[danger]
        assert abs(drawn.wounds - wanted) <= max(1.5, wanted * 0.12)
        assert {block.rank for block, _ in drawn.groups} == {rank.replace("too-cool-to-care", "legendary")}


@pytest.mark.parametrize("kind", ["creatures", "aquatic"])
def test_generated_creatures_are_of_their_kind_and_never_above_the_partys_rank(kind):
    for seed, rank in enumerate(RANKS):
        drawn = lineup(generate(BOOK, rank, 22, "fair", kind, Random(seed)), BOOK, rank)
        assert all(kind_of(block) == kind and RANKS.index(block.rank) <= seed for block, _ in drawn.groups)
        assert 16 <= drawn.wounds <= 28


def test_shares_add_up():
    assert shares(1001, 4) == [251, 250, 250, 250]
    assert shares(-10, 3) == [-4, -3, -3]

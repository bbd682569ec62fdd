"""Each of the ten Bombs, with and without its Opportunity (pp. 165-167). The outcomes are the book's."""

from dataclasses import replace

import pytest

from fights import Table, hero
from map_fights import fight_on
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal

TARGET = replace(BOOK.adversaries["brute-newbie"], id="target", wounds=20, evade=2, features=())
ARMORED = replace(TARGET, id="armored", damage_reduction=1)
SUCCESS, OPPORTUNITY, FAILURE, CATASTROPHE = 10, 11, 2, 1
SURE, HOPELESS = 20, -20
ICE = {"on-ice", "unbalanced"}

# Each outcome: the damage and conditions of someone with no armor, and what stays on the ground, as
# (kind, squares, rounds, cover). Foam has no time limit.
BOMBS = {
    "bombard": ((1, set(), []), (2, set(), [])),
    "flagrant": ((2, set(), []), (2, {"burning"}, [])),
    "fumidus": ((0, set(), [("smoke", 9, 3, 0)]), (0, set(), [("smoke", 9, 5, 0)])),
    "glacies": ((0, ICE, [("ice", 9, 5, 0)]), (1, ICE | {"prone"}, [("ice", 9, 5, 0)])),  # struck (p. 119)
    "glutinum": ((0, {"pinned"}, [("glue", 9, 2, 0)]), (0, {"pinned"}, [("glue", 9, 3, 0)])),
    "k-foam": ((0, set(), [("cover", 3, 0, 1)]), (0, set(), [("cover", 3, 0, 2)])),
    "nimbus": ((1, set(), []), (1, set(), [])),
    "plangor": (
        (0, {"disoriented"}, [("gas", 9, 3, 0)]),
        (0, {"disoriented"}, [("gas", 9, 3, 0), ("smoke", 9, 3, 0)]),
    ),
    "robigo": ((0, {"corroded"}, []), (0, {"corroded"}, [])),
    "tonitrus": ((0, {"slowed"}, []), (0, {"slowed", "dazed"}, [])),
}
UNTOUCHED = (0, set(), [])


def on_map(bomb, text=". . ..A..w", **holding):
    table = Table([hero()])
    table.state = fight_on(text, {bomb: "carried", **holding}, foe="brute-newbie", arts=())
    return table


def throw(table, die, modifier=SURE):
    return table.use("Throw", "a1", dice=[die], modifier=modifier)


def outcome(table, id="a1"):
    zones = [(zone.kind, len(zone.squares), zone.rounds, zone.cover) for zone in table.fight.battlefield.zones]
    return table[id].wounds_lost, table.suffers(id), zones


def next_round(table):
    round = table.fight.progress.round
    while table.fight.progress.round == round:
        table.end()
    return table


def test_these_are_all_the_bombs():
    assert {item.id for item in BOOK.items if item.category == "bomb"} == set(BOMBS)


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_throw(bomb):
    plain, lucky = BOMBS[bomb]
    assert outcome(throw(on_map(bomb), SUCCESS)) == plain
    assert outcome(throw(on_map(bomb), OPPORTUNITY)) == lucky
    missed = throw(on_map(bomb), FAILURE, HOPELESS)
    assert (outcome(missed), missed["A"].character.equipment) == (UNTOUCHED, ())


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_catastrophe_sets_it_off_in_the_hand(bomb):
    table = throw(on_map(bomb), CATASTROPHE)
    assert outcome(table, "A") == BOMBS[bomb][0]
    assert outcome(table)[:2] == UNTOUCHED[:2]


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_pilator_fires_it_with_its_own_opportunity(bomb):
    plain, lucky = BOMBS[bomb]
    loaded = on_map(bomb, pilator="both-hands")
    fight = loaded.state
    assert outcome(loaded.attack("pilator", "a1", dice=[SUCCESS], modifier=SURE)) == plain
    loaded.state = fight
    loaded.attack("pilator", "a1", dice=[OPPORTUNITY], modifier=SURE)
    assert outcome(loaded.choose(BOOK.items[bomb].name)) == lucky


@pytest.mark.parametrize(
    ("bomb", "die", "caught"),
    [
        ("bombard", SUCCESS, ["a2", "a3"]),
        ("flagrant", SUCCESS, ["a2", "a3"]),
        ("nimbus", SUCCESS, ["a2", "a3"]),
        ("nimbus", OPPORTUNITY, ["a1", "a2", "a3"]),
        ("tonitrus", SUCCESS, ["a1", "a2", "a3"]),
    ],
)
def test_who_is_caught(bomb, die, caught):
    table = on_map(bomb, ". . A.wxyz").use("Throw", at=(3, 2), dice=[die], modifier=SURE)
    assert [id for id in ("a1", "a2", "a3", "a4") if outcome(table, id) != UNTOUCHED] == caught


@pytest.mark.parametrize(
    ("bomb", "die", "damage"),
    [("bombard", SUCCESS, 0), ("bombard", OPPORTUNITY, 1), ("flagrant", SUCCESS, 1), ("nimbus", SUCCESS, 1)],
)
def test_only_a_nimbus_ignores_armor(bomb, die, damage):
    table = Table([hero(holding={bomb: "carried"})], ARMORED).start(10)
    assert throw(table, die)["a1"].wounds_lost == damage


@pytest.mark.parametrize(
    ("bomb", "die", "sufferer", "rounds"),
    [
        ("glacies", SUCCESS, "a1", 5),
        ("glutinum", SUCCESS, "a1", 2),
        ("glutinum", OPPORTUNITY, "a1", 3),
        ("glutinum", CATASTROPHE, "A", 2),
        ("plangor", SUCCESS, "a1", 3),
        ("plangor", CATASTROPHE, "A", 3),
    ],
)
def test_how_long_it_holds_someone_who_stays(bomb, die, sufferer, rounds):
    table = throw(on_map(bomb), die)
    for _ in range(rounds):
        assert table.suffers(sufferer)
        next_round(table)
    assert outcome(table, sufferer) == UNTOUCHED


def test_a_gas_mask_keeps_out_tear_gas_but_not_a_roar():
    assert throw(on_map("plangor", februm="worn"), CATASTROPHE).suffers("A") == set()
    assert on_map("plangor", februm="worn").use("Throw", at=(2, 2), dice=[SUCCESS], modifier=SURE).suffers("A") == set()
    assert throw(on_map("tonitrus", februm="worn"), CATASTROPHE).suffers("A") == {"slowed"}


def test_robigo_is_handicraft_against_evade_and_ruins_armor():
    table = Table([hero(holding={"robigo": "carried"}), hero("Bo", {"bombard": "carried"})], ARMORED).start(10, 9)
    throw(table, SUCCESS)
    assert (table.roll.test.name, table.roll.test.difficulty) == ("Handicraft", ARMORED.evade)
    assert throw(table.end(), SUCCESS)["a1"].wounds_lost == 1


def test_robigo_flies_no_better_than_another_bomb():
    near = throw(on_map("robigo", "Aw"), SUCCESS)
    far = throw(on_map("robigo", f"A{'.' * (near['A'].sheet.skills['strength'].value + 1)}w"), SUCCESS)
    assert far.roll.test.difficulty == near.roll.test.difficulty + 2
    with pytest.raises(Refusal, match="wall"):
        throw(on_map("robigo", "A#.w"), SUCCESS)

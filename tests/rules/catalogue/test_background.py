"""Origins, Past Experiences and the rest of a character's background, against chapters 1, 2 and 4."""

from collections import Counter

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Grant, Modifier, Score


def effects(entry, shape):
    return [effect for feature in entry.features for effect in feature.effects if isinstance(effect, shape)]


def granted(entry, *kinds):
    """What an entry gives, taking the first options of each choice."""
    grants = [grant for grant in effects(entry, Grant) if grant.of in kinds]
    return [option for grant in grants for option in grant.options[: grant.pick or None]]


def test_table_1_1():
    assert {origin.id: (origin.attribute, *granted(origin, "skill-points")) for origin in BOOK.origins} == {
        "abrabazem": ("stamina", "insight"),
        "balastoc": ("magnetism", "athletics"),
        "itteghasp": ("mind", "handicraft"),
        "ketniv": ("dexterity", "discipline"),
        "mostucaal": ("dexterity", "charm"),
        "nuugard": ("stamina", "senses"),
    }


def test_each_origin_has_three_traits_its_own_land_and_one_regional_past():
    assert [trait for origin in BOOK.origins for trait in origin.traits] == [trait.id for trait in BOOK.traits]
    for origin in BOOK.origins:
        assert len(origin.traits) == 3
        assert granted(origin, "knowledges") == [f"geographic-{origin.id}"]
    assert {past.origin: past.id for past in BOOK.past_experiences if past.origin} == {
        "abrabazem": "shylok", "balastoc": "mujimam", "itteghasp": "epeyst",
        "ketniv": "tayo-monk", "mostucaal": "desperado", "nuugard": "valkyr",
    }  # fmt: skip


def test_each_of_the_21_past_experiences_gives_6_skill_points():
    assert [len(granted(past, "skill-points")) for past in BOOK.past_experiences] == [6] * 21


def test_starting_money():
    printed = [90, 80, 20, 20, 30, 70, 90, 320, 20, 20, 120, 30, 20, 60, 15, 20, 30, 30, 50, 30, 50]
    assert [past.money for past in BOOK.past_experiences] == printed


def test_lawrences_wanderer_of_page_43():
    points = granted(BOOK.origins["nuugard"], "skill-points")
    points += granted(BOOK.past_experiences["wanderer"], "skill-points")
    assert Counter(points) == {"athletics": 1, "resistance": 1, "stealth": 1, "analysis": 2, "senses": 2}


@pytest.mark.parametrize(
    ("past", "arts", "equipment"),
    [
        ("smuggler", 2100, 80 + 300),
        ("engineer", 1500, 80 + 600 + 300),
        ("entropist", 1000, 80 + 300 + 900 + 90 + 40 + 50),
        ("markonist", 900, 120 + 300 + 500 + 5 * 100 + 90 + 40 + 50),
    ],
)
def test_what_a_past_experience_is_worth(past, arts, equipment):
    """Arts as totalled on pp. 428-431. Those sheets round the equipment, so its prices are from pp. 424-425."""
    past = BOOK.past_experiences[past]
    assert sum(BOOK.arts[id].price for id in granted(past, "arts")) == arts
    assert sum(BOOK.equipment[id].price for id in granted(past, "equipment")) == equipment


def test_a_markonist_chooses_among_all_the_simple_grafts():
    (choice,) = [grant for grant in effects(BOOK.past_experiences["markonist"], Grant) if grant.pick]
    assert (choice.pick, set(choice.options)) == (5, {item.id for item in BOOK.items if item.grade == "simple"})


@pytest.mark.parametrize("kind", ["origins", "traits", "mutations", "past_experiences", "knowledges", "arts"])
def test_every_choice_has_its_own_id_and_options_to_spare(kind):
    for entry in BOOK.shelf(kind):
        choices = [grant for grant in effects(entry, Grant) if grant.pick]
        assert len({choice.id for choice in choices} - {""}) == len(choices), entry.id
        assert all(choice.pick < len(choice.options) for choice in choices), entry.id


def test_both_mutation_lists():
    assert [mutation.die for mutation in BOOK.mutations] == [None] * 6 + [*range(1, 13)]
    (choice,) = effects(BOOK.traits["mutation"], Grant)
    assert [*choice.options] == [mutation.id for mutation in BOOK.mutations if mutation.die is None]


def test_each_personality_has_two_toggles_of_2_and_three_vices():
    assert len(BOOK.personalities) == 6
    for personality in BOOK.personalities:
        assert len(personality.features) == 2
        assert {(modifier.value, bool(modifier.ask)) for modifier in effects(personality, Modifier)} == {(2, True)}
        assert sum(personality.id in vice.personalities for vice in BOOK.vices) == 3


def test_knowledges_and_the_proficiencies_they_bring():
    assert Counter(knowledge.field for knowledge in BOOK.knowledges) == {"geographic": 6, "biome": 11, "academic": 4}
    assert {each.id: ids for each in BOOK.knowledges if (ids := granted(each, "proficiencies"))} == {
        "biome-nature": ["riding"],
        "biome-urban": ["driving"],
        "academic-medicine": ["snooping-poisons"],
    }


def test_table_4_4():
    rows = {row.die: {score.skill: score.value for score in effects(row, Score)} for row in BOOK.mutilations}
    assert rows == {
        1: {}, 2: {"athletics": -1, "stealth": -1}, 3: {"handicraft": -1}, 4: {"resistance": -1}, 5: {"reflexes": -1},
        6: {"luck": -1}, 7: {"senses": -1}, 8: {"charm": -2}, 9: {"agility": -1}, 10: {"strength": -1},
        11: {"discipline": -1}, 12: {"aggression": 1},
    }  # fmt: skip


def test_the_17_conditions_and_their_penalties():
    core = [condition for condition in BOOK.conditions if condition.core]
    assert len(core) == 17
    assert {(each.id, *modifier.to): modifier.value for each in core for modifier in effects(each, Modifier)} == {
        ("exhausted", "test"): -5,
        ("fatigued", "test"): -2,
        ("gravely-wounded", "test"): -1,
        ("prone", "attack"): -3,
        ("prone", "dodge"): -2,
        ("prone", "evade"): 2,
        ("terrorized", "test"): -4,
    }

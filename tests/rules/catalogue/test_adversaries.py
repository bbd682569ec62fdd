"""Stat blocks, abilities and encounters against the numbers of chapter 8 and p. 409."""

import re
from collections import Counter

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.effects import Exemption, Opportunity, Reminder
from vulcania.core.skills import RANKS

BLOCKS = BOOK.adversaries


def effects(entry, name):
    return next(feature.effects for feature in entry.features if feature.name == name)


def test_counts():
    assert len(BLOCKS) == 130
    assert Counter(block.role for block in BLOCKS if block.page < 333) == {"add": 28, "antagonist": 35}
    assert sum(351 <= block.page <= 379 for block in BLOCKS) == 44
    assert Counter(ability.type for ability in BOOK.abilities) == {"training": 8, "creature": 17}
    assert Counter(encounter.rank for encounter in BOOK.encounters) == {
        None: 3, "newbie": 5, "expert": 5, "veteran": 6, "heroic": 6, "legendary": 6,
    }  # fmt: skip


def test_blocks_are_in_book_order_and_only_the_adventures_are_spoilers():
    pages = [block.page for block in BLOCKS]
    assert pages == sorted(pages)
    assert [block.name for block in BLOCKS if block.spoiler] == ["Dokton", "Captain Edgard"]


@pytest.mark.parametrize(
    ("id", "numbers", "attacks"),
    [
        ("brute-newbie", (8, 6, 8, 8, 3, 2, 0), {"war-axe": 8, "pistol": 6}),
        ("guard-veteran", (12, 8, 12, 11, 3, 2, 1), {"schiavona": 9, "pistol": 11}),
        ("officer-heroic", (14, 14, 14, 13, 4, 5, 1), {"saber": 13, "pistol": 14}),
        ("gunner-veteran", (13, 10, 10, 12, 1, 4, 2), {"axe": 12, "lapidator": 12}),
        ("shady-one-newbie", (13, 10, 12, 10, 4, 7, 1), {"koopesh": 11, "pistol": 10}),
        ("war-machine-legendary", (17, 15, 16, 18, 5, 7, 2), {"magneton": 15, "lapidator": 14}),
        ("blue-badger-expert", (13, 13, 11, 10, 6, 6, 0), {"bite": 12}),
        ("oktopus-heroic", (17, 17, 18, 15, 15, 35, 1), {"tentacle": 17}),
    ],
)
def test_printed_numbers(id, numbers, attacks):
    block = BLOCKS[id]
    fields = ("difficulty", "initiative", "dodge", "evade", "movement", "wounds", "damage_reduction")
    assert tuple(getattr(block, field) for field in fields) == numbers
    assert {attack.id: attack.difficulty for attack in block.attacks} == attacks


def test_only_what_the_book_omits_is_empty():
    def lacking(field):
        return {block.name for block in BLOCKS if getattr(block, field) is None}

    assert lacking("wounds") == {"Python", "Cat"}
    assert lacking("difficulty") == {"Support Drone", "Gorilla"}
    assert lacking("initiative") == {"Support Drone", "Gorilla", "Cat"}
    assert lacking("rank") == {"Support Drone", "Gorilla", "Cat", "Dokton", "Captain Edgard"}


def test_a_bracketed_bonus_is_kept_apart_from_the_skill():
    crocodile = BLOCKS["crocodile-expert"]
    assert crocodile.skills == {"brawl": 13, "strength": 14, "senses": 13, "stealth": 15}
    assert crocodile.phi_bonus == {"strength": 3, "senses": 2}


def test_a_block_gives_its_own_terror_and_poison_difficulty():
    (terror,) = effects(BLOCKS["butcher-whale-heroic"], "Terror")
    assert (terror.test.against, terror.test.difficulty, terror.steps[0].condition) == ("discipline", 12, "terrorized")
    (bite,) = effects(BLOCKS["phoneutria-veteran"], "Deadly Poison")
    assert [(step.do, step.amount, step.difficulty) for step in bite.steps] == [("damage", 1, None), ("inflict", 0, 14)]


def test_no_block_has_an_ability_twice():
    for block in BLOCKS:
        shared = {BOOK.abilities[id].name for id in block.abilities}
        assert not shared & {feature.name for feature in block.features}, block.id


def test_attacks_and_companions_that_a_block_names_exist():
    for block in BLOCKS:
        declared = [effect for feature in block.features for effect in feature.effects]
        named = {effect.attack for effect in declared if isinstance(effect, Opportunity | Exemption)}
        named |= {step.attack for effect in declared for step in getattr(effect, "steps", ())}
        assert named - {""} <= {attack.id for attack in block.attacks}, block.id
        assert all(id in BLOCKS for id in block.companions), block.id


def test_bomb_attacks_throw_what_the_block_carries():
    bombers = [(block, attack) for block in BLOCKS for attack in block.attacks if attack.id == "bombs"]
    assert len(bombers) == 6
    for block, attack in bombers:
        assert attack.delivers, block.id
        assert set(attack.delivers) <= set(block.equipment), block.id


def test_only_narrative_features_are_reminders():
    mechanics = re.compile("|".join([r"\d", "Test", *(each.name for each in BOOK.conditions if each.core)]))
    for entry in (*BLOCKS, *BOOK.abilities):
        for feature in entry.features:
            if all(isinstance(effect, Reminder) for effect in feature.effects):
                assert not mechanics.search(feature.summary), entry.id


def test_an_encounter_lists_the_books_enemies():
    groups = {group.adversary: group.count for group in BOOK.encounters["damn-urchins"].groups}
    assert groups == {"brute-newbie": 1, "scum-newbie": 1, "aljahin-devil-newbie": 7, "dog-newbie": 2}


def test_an_encounter_takes_each_adversary_at_its_own_rank_where_there_is_one():
    for encounter in (each for each in BOOK.encounters if each.rank in RANKS):
        for block in (BLOCKS[group.adversary] for group in encounter.groups):
            ranks = {other.rank for other in BLOCKS if other.name == block.name}
            assert block.rank == encounter.rank or encounter.rank not in ranks, (encounter.id, block.id)


@pytest.mark.parametrize(("typed", "id"), [("thug", "scum-newbie"), ("Kingpin", "local-kingpin-newbie")])
def test_other_names_are_found(typed, id):
    assert BLOCKS.find(typed).id == id

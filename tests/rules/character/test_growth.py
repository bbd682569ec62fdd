"""Creation and growth, checked against the book's limits as written out again here."""

from dataclasses import replace
from random import Random

import pytest

from characters import ADOORN, sheet_of
from vulcania.catalogue.catalogue import BOOK
from vulcania.character import growth, learning
from vulcania.character.build import Build
from vulcania.character.creation.choices import physique
from vulcania.character.creation.draft import build_of, finished
from vulcania.character.creation.legality import flags
from vulcania.character.creation.paper import from_paper
from vulcania.character.creation.surprise import random_draft, with_picks
from vulcania.core.refusal import Refusal
from vulcania.core.skills import ATTRIBUTE_OF, ATTRIBUTES, INDICATORS, SKILLS, SKILLS_OF
from vulcania_web.components.pregens import pregens
from vulcania_web.storage.files import read_file, write_file

STARTS = [(land.id, past.id) for land in BOOK.origins for past in BOOK.past_experiences if past.origin in ("", land.id)]
# Table 1.3: the highest total of each Rank, and its limit for one Attribute's Skills.
TABLE = ((17, 8), (24, 11), (34, 14), (46, 17), (54, 20), (99, 23))


def created(origin, past, chance):
    draft = random_draft("new", BOOK, chance, origin, past)
    return Build(finished(draft, build_of(draft, BOOK)), BOOK)


def numbers(build):
    return {name: total.value for name, total in (build.attributes | build.bonuses).items()}


def held(build, attribute):
    return sum(numbers(build)[skill] for skill in SKILLS_OF[attribute])


def test_there_are_fifteen_starts_for_every_origin_and_one_of_its_own():
    assert len(STARTS) == 6 * 16


@pytest.mark.sweep
@pytest.mark.parametrize(("origin", "past"), STARTS)
def test_growth_at_random_to_the_top_rank_stays_legal_and_survives_export(origin, past):
    chance = Random(f"{origin} {past}")
    build = created(origin, past, chance)
    born = {
        name: build.character.attribute_points.get(name, 0) + (BOOK.origins[origin].attribute == name)
        for name in ATTRIBUTES
    }
    assert (sum(born.values()), sum(build.character.skill_points.values())) == (7, 6)
    assert max(born.values()) <= 3
    assert all(numbers(build)[skill] <= born[ATTRIBUTE_OF[skill]] + 1 for skill in build.character.skill_points)

    build = Build(replace(build.character, growth_points=60, money=9000), BOOK)
    while build.rank != "too-cool-to-care":
        assert not flags(build)
        skill, before = chance.choice(SKILLS), numbers(build)
        attribute, total = ATTRIBUTE_OF[skill], sum(before[each] for each in SKILLS)
        most = next(limit for highest, limit in TABLE if total + 1 <= highest)
        if before[skill] <= before[attribute] and held(build, attribute) < most:
            build = Build(growth.grow(build, skill), BOOK)
            increases = sum(held(build, attribute) >= points for points in (4, 10, 18))
            assert numbers(build) == before | {skill: before[skill] + 1, attribute: min(6, born[attribute] + increases)}
        else:
            with pytest.raises(Refusal, match=r"\(p\. (53|219)\)"):
                growth.grow(build, skill)
        art = chance.choice([*BOOK.arts])
        try:
            build = with_picks(Build(learning.learn(build, art, art.price), BOOK), chance)
        except Refusal:
            continue
        assert {*art.requires} <= {*build.character.arts}

    character = build.character
    assert (build.total_bonus, flags(build)) == (55, [])
    assert character.money == 9000 + sum(event.money for event in character.history[1:]) >= 0
    assert read_file(write_file(character)).records == (character,)
    sheet = sheet_of(character)
    for total in (*build.attributes.values(), *sheet.skills.values(), *map(sheet.indicator, INDICATORS)):
        assert total.value == sum(term.value for term in total.terms if term.on)
        assert all(term.name for term in total.terms)
    assert all(
        sheet.skills[skill].value == numbers(build)[skill] + numbers(build)[ATTRIBUTE_OF[skill]] for skill in SKILLS
    )

    copied = Build(from_paper(character, BOOK, numbers(build)), BOOK)
    assert (numbers(copied), flags(copied)) == (numbers(build), [])


@pytest.mark.parametrize("seed", range(30))
def test_any_numbers_on_a_paper_sheet_are_kept(seed):
    chance = Random(seed)
    written = {name: chance.randint(0, 6) for name in ATTRIBUTES} | {name: chance.randint(0, 8) for name in SKILLS}
    character = from_paper(created(*chance.choice(STARTS), chance).character, BOOK, written)
    assert numbers(Build(character, BOOK)) == written
    assert read_file(write_file(character)).records == (character,)


def test_the_ready_made_characters_are_legal():
    assert [flags(Build(character, BOOK)) for character in pregens().values()] == [[]] * 6


@pytest.mark.parametrize(
    ("past", "origin", "in_hand"),
    [
        ("militia", "nuugard", {"saber", "shield"}),
        ("mujimam", "balastoc", {"scimitar"}),
        ("valkyr", "nuugard", {"warhammer"}),
        ("tayo-monk", "ketniv", set()),
        ("epeyst", "itteghasp", {"foil"}),
    ],
)
def test_a_new_character_holds_what_their_school_fights_with(past, origin, in_hand):
    character = created(origin, past, Random(1)).character
    assert {each.item for each in character.equipment if "hand" in each.place} == in_hand


@pytest.mark.parametrize(
    ("stamina", "dexterity", "word"), [(0, 0, "Puny"), (4, 0, "Imposing"), (2, 4, "Sinewy"), (6, 6, "Juggernaut")]
)
def test_table_1_2(stamina, dexterity, word):
    character = from_paper(ADOORN, BOOK, {"stamina": stamina, "dexterity": dexterity})
    assert physique(Build(character, BOOK)) == word


def test_a_regional_art_names_all_that_it_lacks():
    art = BOOK.arts["sun-dancer"]
    assert learning.lacks(Build(ADOORN, BOOK), art) == [
        "Sapphire Blades",
        "Expert Rank",
        "Geographic (Balastoc)",
        "a female character",
    ]
    assert "a female character" not in learning.lacks(Build(replace(ADOORN, gender=" Woman"), BOOK), art)


def test_every_art_hangs_in_one_tree():
    def ids(branches):
        return [id for branch in branches for id in (branch.art.id, *ids(branch.leads_to))]

    found = [id for trees in learning.schools(BOOK.arts).values() for id in ids(trees)]
    assert sorted(found) == sorted(art.id for art in BOOK.arts)

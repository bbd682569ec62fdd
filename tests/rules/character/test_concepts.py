from collections import Counter
from dataclasses import replace

import pytest

from vulcania.catalogue.catalogue import BOOK
from vulcania.character import choosing
from vulcania.character.creation.concepts import begun, concepts, suggested
from vulcania.character.creation.draft import Draft, build_of, draft_flags, finished
from vulcania.character.sheet import Sheet
from vulcania.core.skills import ATTRIBUTES, SKILLS


def drafted(concept, origin):
    blank = Draft(id="new")
    return begun(replace(blank, character=replace(blank.character, origin=origin, name="A")), concept, BOOK)


@pytest.mark.parametrize("concept", concepts().values(), ids=concepts())
def test_a_concept_gives_a_legal_and_able_character_for_every_origin(concept):
    for origin in BOOK.origins:
        draft = drafted(concept, origin.id)
        build = build_of(draft, BOOK)
        assert not draft_flags(draft, build)
        sheet = Sheet(finished(draft, build), BOOK)
        character = sheet.character
        # Chapter 1 again, without the builder's own checks (pp. 11, 19, 36, 42, 47).
        born = Counter(character.attribute_points) + Counter([origin.attribute])
        assert (born.total(), sum(character.skill_points.values()), build.rank) == (7, 6, "newbie")
        assert max(born.values()) <= 3
        for skill in character.skill_points:
            assert build.bonuses[skill].value <= born[ATTRIBUTES[SKILLS.index(skill) // 4]] + 1
        past = BOOK.past_experiences[character.past_experience]
        assert past.origin in ("", origin.id)
        assert character.trait in origin.traits
        purse = past.money + 500 * (character.trait == "family-business")
        assert character.money == purse - sum(BOOK.equipment[id].price for id in draft.bought) >= 0
        assert draft.bought
        assert not sheet.missing
        assert sheet.skills[concept.skills[0]].value >= 5, origin.id
        assert max(sheet.skills[each.entry.skill].value for each in sheet.weapons) >= 4, origin.id


def test_a_concept_names_only_what_the_book_has():
    options = {
        id
        for kind in ("traits", "past_experiences", "arts")
        for entry in BOOK.shelf(kind)
        for effect in entry.effects()
        for id in getattr(effect, "options", ())
    }
    for concept in concepts().values():
        assert all(id in BOOK.traits or id in options for id in concept.likes)
        assert all(id in BOOK.equipment for id in concept.kit)


@pytest.mark.sweep
def test_suggestions_stay_legal_around_any_past_experience():
    for past in BOOK.past_experiences:
        for concept in concepts().values():
            draft = drafted(concept, past.origin or "ketniv")
            character = choosing.choose(draft.character, BOOK, past_experience=past.id)
            draft = suggested(replace(draft, character=character, own=("past",)), BOOK)
            assert draft.character.past_experience == past.id
            assert not draft_flags(draft, build_of(draft, BOOK))

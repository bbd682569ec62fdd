"""The search finds what was meant, however it is typed."""

import random
from dataclasses import replace

import pytest

from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.pack import Entries
from vulcania.catalogue.search import SEARCHED, index_of, listed, search
from vulcania.core.names import fold
from vulcania.core.skills import ATTRIBUTES, INDICATORS, SKILLS

ENTRIES = [entry for kind in SEARCHED for entry in listed(BOOK, kind)]


def names(typed, most=10, catalogue=BOOK):
    return [hit.entry.name for hit in search([index_of(catalogue)], typed, most)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("  PRÓNE ", "Prone"),
        ("combat adv", "Combat Advantage"),
        ("advantage combat", "Combat Advantage"),
        ("firstaid", "First Aid"),
        ("cover", "Cover"),
        ("scimtar", "Scimitar"),
        ("scimitra", "Scimitar"),
        ("skimit", "Scimitar"),
        ("hit points", "Wounds"),
        ("knee breaker", "Ballistics Expert"),
        ("rapier", "Foil"),
        ("perception", "Senses"),
        ("terrified", "Terrorized"),
        ("on fire", "Burning"),
        ("thug", "Scum"),
        ("carabine", "Carbine"),
        ("chakraan", "Chakraam"),
        ("expector", "Exeptor"),
        ("double front", "Dual Front"),
    ],
)
def test_the_entry_meant_comes_first(typed, meant):
    assert names(typed)[0] == meant


def test_every_name_finds_itself_first():
    assert [entry.name for entry in ENTRIES if fold(names(entry.name)[0]) != fold(entry.name)] == []


def test_one_slip_in_a_name_still_finds_it():
    chance = random.Random(4)
    for entry in ENTRIES:
        if entry.name.isalpha() and len(entry.name) > 4:
            at = chance.randrange(len(entry.name) - 1)
            head, letter, following, tail = entry.name[:at], entry.name[at], entry.name[at + 1], entry.name[at + 2 :]
            for middle in (following, following + letter, "q" + following, "q" + letter + following):
                assert entry.name in names(head + middle + tail, 200), head + middle + tail


def test_spoilers_are_never_found():
    spoilers = [entry for entry in BOOK.adversaries if entry.spoiler]
    assert spoilers
    for entry in spoilers:
        assert entry not in [hit.entry for hit in search([index_of(BOOK)], entry.name, 1000)]


def test_an_adversary_is_listed_once_at_the_rank_typed():
    assert names("officer", 200).count("Officer") == 1
    assert search([index_of(BOOK)], "heroic officer", 1)[0].entry.id == "officer-heroic"


def test_homebrew_is_found_in_any_script():
    mine = Catalogue([Entries(weapons=(replace(BOOK.weapons["pistol"], id="mine", name="Гром"),))])
    assert names("гро", catalogue=mine) == ["Гром"]


@pytest.mark.parametrize("typed", ["", " ", "?!", "zzzzzz", "x" * 100_000])
def test_nonsense_finds_nothing(typed):
    assert names(typed) == []


def test_every_attribute_skill_and_indicator_has_a_rule():
    assert [id for id in (*ATTRIBUTES, *SKILLS, *INDICATORS) if id not in BOOK.rules] == []

"""House bars fit every fact that the book's text states about the real ones."""

import pytest

from vulcania.catalogue.bars import attack_bar, bar_for, repainted
from vulcania.catalogue.catalogue import BOOK, Catalogue
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries


@pytest.mark.parametrize(
    ("id", "die", "damage"),
    [
        ("pistol", 6, 1),
        ("scimitar", 9, 2),
        ("scimitar", 11, 3),
        ("assassin-expert/dagger", 4, 2),
        ("officer-heroic/saber", 4, 1),
        ("officer-heroic/saber", 2, 2),
    ],
)
def test_the_damage_of_the_examples(id, die, damage):
    assert bar_for(BOOK, id).at(die) == damage


def test_swords_never_reach_four_and_axes_do_with_fewer_coloured_cells():
    def bars(family):
        return [bar_for(BOOK, each.id).damage for each in BOOK.weapons if each.family == family]

    assert {max(bar) for bar in bars("sword")} == {3}
    assert {max(bar) for bar in bars("axe")} == {4}
    assert max(bar.count(2) for bar in bars("axe")) < min(bar.count(2) for bar in bars("sword"))


def test_a_weapon_hurts_more_on_a_high_die_and_an_adversary_on_a_low_one():
    for weapon in BOOK.weapons:
        bar = bar_for(BOOK, weapon.id)
        assert bar.house and list(bar.damage) == sorted(bar.damage) and bar.at(1) == 1
    for block in BOOK.adversaries:
        for attack in block.attacks:
            bar = attack_bar(BOOK, block, attack)
            assert list(bar.damage) == sorted(bar.damage, reverse=True) and bar.at(1) > bar.at(12) == 1


def test_an_entered_bar_replaces_the_house_bar():
    entered = Catalogue([Entries(bars=(Bar(id="pistol", name="Pistol", damage=(2,) * 12),))])
    assert (bar_for(entered, "pistol").at(1), bar_for(entered, "pistol").house) == (2, False)


def test_tapping_where_each_colour_starts():
    rising = repainted(repainted((1,) * 12, 7, 2, defended=False), 11, 3, defended=False)
    assert rising == (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3)
    assert repainted(repainted((1,) * 12, 4, 2, defended=True), 1, 3, defended=True)[:5] == (3, 2, 2, 2, 1)

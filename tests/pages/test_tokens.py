"""What tokens show, and that no two of a fight have the same letters."""

import random
from dataclasses import replace

import pytest

from map_fights import Mapped, fight_on
from vulcania_web.components.map.lettering import letters


def lettered(*names):
    found = letters(tuple((str(n), name) for n, name in enumerate(names)))
    return [found[str(n)] for n in range(len(names))]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (("Brute 1", "Brute 2", "Xyiu Hunda", "Chana"), "B1 B2 XH Ch"),
        (("Banderilleros 1", "Banderilleros 2", "Brute 1", "Brute 2"), "Ba1 Ba2 Br1 Br2"),
        (("Chana", "chana "), "Ch1 Ch2"),
        (("Ada Brass", "Alan Brass"), "Ad Al"),
        (("Brute 1", "Brute 1", "Brute 11"), "B1.1 B1.2 B11"),
    ],
)
def test_letters(names, expected):
    assert lettered(*names) == expected.split()


def test_any_crowd_is_told_apart_in_any_order():
    dice = random.Random(15)
    for _ in range(300):
        names = ["".join(dice.choices("aAb 12!", k=dice.randrange(6))) for _ in range(12)]
        named = [(str(n), name) for n, name in enumerate(names)]
        found = letters(tuple(named))
        assert len(set(found.values())) == len(names)
        assert letters(tuple(reversed(named))) == found


def test_tokens_show_a_face_or_an_engraving_and_players_only_an_adversarys_type():
    device = Mapped(fight_on("A..w"))

    def drawings(selector):
        return [each["href"] for each in device.soup.select(f"#map {selector} use")]

    assert "#i-face-head" in drawings(".token:not(.hostile)")
    assert drawings(".token.hostile") == ["#i-game-fist"]
    device.visit(f"#/fight/{device.id}/table")
    assert drawings(".token.hostile") == ["#i-game-cowled"]


def test_namesakes_differ_on_the_map_and_in_the_order():
    fight = fight_on("AB..w")
    twins = {id: replace(each, name="Chana") for id, each in fight.characters.items()}
    soup = Mapped(replace(fight, characters=twins)).soup
    assert sorted(each.text for each in soup.select(".token .letters")) == ["Br", "Ch1", "Ch2"]
    assert sorted(each["data-letters"] for each in soup.select("[data-letters]")) == ["Br", "Ch1", "Ch2"]

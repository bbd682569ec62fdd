"""Weather in Tests and in fights (pp. 217-218)."""

import pytest

from characters import sheet_of
from fights import Table, hero
from vulcania.activities.calls import calls
from vulcania.activities.fights.fight_setup import Join, with_map
from vulcania.battlefield.field import blank
from vulcania.catalogue.catalogue import BOOK
from vulcania.core.refusal import Refusal
from vulcania.engine import play as engine
from vulcania.engine.rules import moving
from vulcania.engine.state.orders import Order


def called(skill, weather):
    return calls.test_for(calls.Call(skills=(skill,), difficulty=6, weather=weather), sheet_of())


def fight_in(weather):
    return Table([hero(holding={"pistol": "main-hand"})], "brute-newbie").do("set-weather", weather=weather).start(10)


def shot(table, *ways):
    return engine.preview(table.state, Order(do="attack", arm="pistol", targets=("a1",), ways=ways)).test


@pytest.mark.parametrize(("weather", "penalties"), [("downpour", [-2, 0, 0]), ("sandstorm", [-4, -4, 0])])
def test_rain_and_sand_hinder_noticing(weather, penalties):
    skills = ("senses", "analysis", "insight")
    assert [called(each, weather).bonus.value - called(each, "").bonus.value for each in skills] == penalties


def test_a_hurricane_fails_every_senses_test_and_shot():
    assert called("senses", "hurricane").chance == 0 < called("analysis", "hurricane").chance
    with pytest.raises(Refusal, match="Every shot fails"):
        fight_in("hurricane").attack("pistol", "a1")


@pytest.mark.parametrize(("weather", "sight"), [("downpour", 4), ("fog", 2)])
def test_a_shot_past_sight_takes_luck(weather, sight):
    table = fight_in(weather)
    assert [shot(table).skill, shot(table, "close").skill] == ["luck", "senses"]
    assert shot(table, "close").bonus == shot(fight_in(""), "close").bonus
    table.state = with_map(table.state, blank(12, 12))
    table.do("place", who="adoorn", at=(0, 5))
    skills = [shot(table.do("place", who="a1", at=(apart, 5))).skill for apart in (sight, sight + 1)]
    assert skills == ["senses", "luck"]


@pytest.mark.parametrize(("weather", "movement"), [("", [4, 3]), ("snow", [2, 2]), ("heavy-snow", [1, 1])])
def test_snow_slows_everyone_and_latecomers(weather, movement):
    guard = BOOK.adversaries["guard-newbie"]
    scene = fight_in(weather).give(Join(blocks=(guard,))).scene
    assert [moving.speed(scene, scene[id]) for id in ("adoorn", "a2")] == movement

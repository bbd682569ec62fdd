"""What is set for a roll in a fight stays set, and what stands in its way is said."""

from dataclasses import replace

from device import Device
from map_fights import fight_on, records_of
from vulcania.activities.fights.fight_setup import with_map
from vulcania.character.character import ActiveCondition
from vulcania.dice.dice import RealDice
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.scene import Scene
from vulcania_web.pages.fight.map.ground import reach

GUNS = {"pistol": "main-hand", "dart": "off-hand"}


def fighting(state):
    return Device(*records_of(state), route="#/fight")


def odds(device):
    return " ".join(device.soup.select_one(".odds").get_text().split())


def test_changing_weapon_keeps_the_cover():
    state = with_map(fight_on("A....w", GUNS), None)
    device = fighting(state).tap("Cover and more").tap("Low wall").tap("Done").tap("Dart")
    assert f"against {state.saved.blocks[0].evade + 2}" in odds(device)
    assert "Cover +2" in device.text


def test_the_map_names_the_friend_in_the_way():
    device = fighting(fight_on("A.B..w", GUNS)).tap("Pistol")
    assert "5 cubitus, Hero B is in the way." in device.text
    assert "Hero B is in the way" in odds(device)


def test_the_map_shows_the_combat_advantage_at_the_end_of_the_walk():
    assert "Combat Advantage: ganging up" in odds(fighting(fight_on("A..wB")))


def test_a_skill_test_takes_help_and_the_fatigue_of_an_extended_test():
    state = fight_on("A..w")
    device = fighting(state).tap("More").tap("Use a Skill").tap("Adjust")
    device.tap("More friends").tap("More friends").tap("Extended Test").tap("Done").tap("Roll", [5])
    test = next(line.roll.test for line in reversed(device.app.store.need(Fight, state.saved.id).log) if line.roll)
    assert {("Help", 3), ("Fatigue", -2)} <= {(term.name, term.value) for term in test.bonus.applied}


def test_the_exhausted_are_shown_one_cubitus():
    state = fight_on("A....w")
    tired = replace(state.characters["A"], conditions=(ActiveCondition(condition="exhausted"),))
    near, far = reach(Scene(replace(state, characters={"A": tired}), RealDice()))
    assert near - {(0, 0)} == {(1, 0), (0, 1), (1, 1)}
    assert not far


def test_the_exhausted_flee_one_cubitus():
    suffered = tuple(ActiveCondition(condition=each) for each in ("exhausted", "terrorized"))
    state = fight_on("...A.w", conditions=suffered)
    device = fighting(state).tap("Flee")
    assert device.app.store.need(Fight, state.saved.id).battlefield.positions["A"] == (2, 0)
    assert "Flee" not in device.text

"""What the fight page picks and plays by itself: the first attack, a spent turn's end, and the adversaries' tactics."""

import random

import pytest

from device import Device, label_of
from fight_steps import SETTLED, against_a_villain
from fights import Table, hero
from map_fights import Mapped, fight_on, furnished, records_of
from vulcania.activities.fights.fight_setup import Join
from vulcania.battlefield.field import blank
from vulcania.battlefield.fixtures import Door
from vulcania.catalogue.catalogue import BOOK
from vulcania.engine.state.fight import Fight
from vulcania_web.components.fight.playing import play
from wandering import SeededDice, take

BOTH = {"machete": "main-hand", "pistol": "off-hand"}


def picked(device):
    return [each.get_text(" ").split()[0] for each in device.soup.select(":is(.arms, .targets) [aria-pressed=true]")]


def saved(device):
    return device.app.store.all(Fight)[0]


def acting(device):
    return saved(device).progress.turns[-1].who, device.soup.select_one("#order [aria-current]")["id"][len("slot-") :]


def against_scum():
    state = Table([hero("Ada")], "scum-newbie", "scum-newbie").start(10).state
    return Device(state.saved, SETTLED, *state.characters.values(), route="#/fight")


@pytest.mark.parametrize(("ground", "weapon"), [("Aw", "Machete"), ("A.........w", "Pistol")])
def test_the_weapon_that_reaches_is_picked(ground, weapon):
    assert picked(Mapped(fight_on(ground, holding=BOTH))) == [weapon, "Brute"]


def test_another_target_brings_the_weapon_that_reaches_it():
    device = Mapped(fight_on("A.........x . ..w", holding=BOTH))
    assert picked(device)[0] == "Machete" and picked(device.touch(10, 0))[0] == "Pistol"


def test_an_attack_that_would_be_refused_is_not_lit():
    device = Mapped(fight_on("A.........w", holding=BOTH)).tap("Machete")
    assert not device.soup.select(".dock .primary")
    assert "Override" in device.tap("Roll anyway").text


def test_a_spent_turn_ends_with_the_next_combatants_first_tap():
    device = against_scum().tap("Machete").tap("Roll", dice=[2])
    ada, shown = acting(device)
    assert shown == "a1" != ada and device.soup.select_one("#result .verdict")
    assert acting(device.tap("Roll", dice=[9])) == ("a1", "a1")


def test_end_turn_after_a_spent_turn_skips_nobody():
    assert acting(against_scum().tap("Machete").tap("Roll", dice=[2]).tap("End turn")) == ("a1", "a1")


def test_a_gear_still_changes_the_roll_of_a_spent_turn():
    device = against_scum().tap("Machete").tap("Roll", dice=[2]).tap("Ada's Gear: Reroll", dice=[10])
    assert "Scum 1 takes" in device.text


def test_the_adds_take_one_tap_each_and_stop_for_each_dodge():
    device = against_scum().tap("End turn").tap("Play the Adds")
    for scum in ("a1", "a2"):
        assert acting(device)[1] == scum and "Ada's" in device.soup.select_one(".odds").get_text()
        device.tap("Roll", dice=[9])
    assert device.soup.select_one("h1").get_text().strip() == "Round 2"


@pytest.mark.parametrize("foe", ["brute-newbie", "telepath-expert", "alchemist-expert"])
def test_adversaries_and_the_partys_allies_take_turns_at_each_other_though_neither_rolls(foe):
    state = Table([hero("Ada")], foe).start(10).state
    device = Device(state.saved, SETTLED, *state.characters.values(), route="#/fight")
    play(device.app, state.saved.id, Join(blocks=(BOOK.adversaries["scum-newbie"],), side="party"))
    device.app.store.commit()
    device.send()
    while acting(device)[1] != "a1":
        device.tap("End turn")
    take(device, device.find("Scum", ".targets button"), None, "")
    assert picked(device)[-1] == "Scum"
    while acting(device)[1] != "a2":
        device.tap("End turn")
    assert picked(device)


def test_a_played_turn_goes_through_a_door_and_is_only_a_proposal_until_the_roll():
    state = furnished(fight_on("A...w"), walls=("3,1 3,20",), doors=(Door(line="3,0 3,1"),))
    device = Mapped(state).tap("End turn").tap("Play this turn")
    assert "opens a door" in device.text and device.at("a1") == (4, 0)
    assert "opens a door" not in device.tap("By hand").text
    device.tap("Play this turn").tap("Roll", dice=[9])
    assert device.fight.battlefield.doors[0].state == "open" and acting(device)[1] == "A"


def test_dragging_a_played_token_replaces_the_proposed_move():
    device = Mapped(fight_on("A...w")).tap("End turn").tap("Play this turn").drag("a1", 6, 0)
    assert device.at("a1") == (6, 0) and "Play this turn" in device.text


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_the_lit_button_is_never_refused(seed):
    state = against_a_villain(blank(16, 14) if seed % 2 else None)
    device = Device(*records_of(state), route="#/fight", dice=SeededDice(random.Random(seed)))
    for _ in range(30):
        wanted = ("#ask .options button", "#ask .primary", ".dock .primary:not([disabled])", ".dock > :last-child")
        button = next(filter(None, map(device.soup.select_one, wanted)))
        if "End fight" in button.get_text():
            break
        device.tap(label_of(button))
        assert not device.soup.select(".toast.refused"), device.toast

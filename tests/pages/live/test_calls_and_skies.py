"""Called Tests and sky battles on the phones, and what a screen shows."""

from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from fight_steps import SETTLED
from live_table import Room, at_a_fight
from vulcania.activities.calls.calling import Calling
from vulcania.activities.skies.battle import SkyBattle
from vulcania.engine.state.fight import Fight

XYIU = replace(pregen("xyiu-hunda"), id="xyiu")


@pytest.fixture
def table():
    room = Room(SETTLED)
    return room, room.seat(ADOORN), room.seat(XYIU)


def call(room, **how):
    return room.host.send(
        "pages.narrator.calls.begin", call={"name": "Ambush", "skills": ["senses"], "difficulty": 12}, **how
    )


def test_a_called_test_is_rolled_on_each_phone_with_its_own_gears_and_dice(table):
    room, ann, bo = table
    call(room)
    assert not ann.app.dialogs
    room.host.tap("Ask their phones")
    assert (ann.buzzes, bo.buzzes) == (1, 1)
    assert "The Narrator calls for Senses" in ann.text
    room.host.dice.queue += [2, 10]
    ann.tap("Roll")
    assert "Waiting for Xyiu" in room.host.text
    bo.tap("Real die").tap("Roll").tap("5")
    ann.tap("Gear: try again")
    assert {id: roll.die for id, roll in room.host.app.store.one(Calling).rolls.items()} == {"adoorn": 10, "xyiu": 5}
    assert "Success" in ann.text
    assert "against" not in ann.text
    room.host.tap("Done")
    assert not ann.app.dialogs


def test_a_group_test_collects_its_helpers(table):
    room, *phones = table
    call(room, as_group=True).tap("Ask their phones")
    leader, helper = sorted(phones, key=lambda each: "You roll for the group" not in each.text)
    assert "Help +2" in leader.text
    helper.tap("Stand aside")
    assert "Help" not in leader.text
    helper.tap("Lend a hand")
    room.host.dice.queue += [7]
    leader.tap("Roll")
    assert "+ 2 Help" in helper.text


def test_a_hidden_test_sends_the_phones_nothing(table):
    room, ann, _ = table
    heard = len(room.heard[ann.name])
    call(room).tap("Hidden").tap("Roll", dice=[3, 4])
    assert len(room.heard[ann.name]) == heard
    assert room.ask(ann, {"kind": "roll-called", "who": "adoorn"}, "call/adoorn")


def test_the_narrator_rolls_for_a_player_who_has_not(table):
    room, ann, _ = table
    call(room).tap("Ask their phones").tap("Roll for them", dice=[3, 4])
    assert "Rolled 3" in ann.text
    assert (
        room.ask(ann, {"kind": "roll-called", "who": "adoorn"}, "call/adoorn") == "That Test has been rolled already."
    )


def test_a_screen_shows_the_map_the_order_and_the_latest_roll_and_commands_nothing():
    room, ann = at_a_fight("Aw")
    screen = room.seat()
    room.host.dice.queue += [10]
    ann.tap("Roll")
    assert screen.route == "#/fight/live/table"
    assert screen.soup.select_one(".map")
    assert "Brute Hurt" in screen.text
    assert "Hero A: Machete" in screen.soup.select_one("#table-roll").text
    [fight] = room.host.app.store.all(Fight)
    assert room.ask(screen, {"kind": "order", "do": "end-turn"}, fight.id) == "A screen only watches."


def test_a_player_points_at_a_square_off_their_turn_until_the_turn_ends():
    room, ann, bo = at_a_fight("AB. w..")
    [fight] = room.host.app.store.all(Fight)
    bo.send("pages.fight.map.touches.tap", id=fight.id, square=[2, 3], token="")
    for device in (room.host, ann, bo):
        assert "Hero B points at C4" in device.text
    assert "points at" not in ann.tap("End turn").text


@pytest.fixture
def chase(table):
    """The Red Kite two squares astern of the Black Bolt, with Xyiu at the helm and Adoorn at the guns."""
    room = table[0]
    room.host.visit("#/narrator/skies").tap("The Red Kite attacks").tap("To stations")
    battle = battle_of(room)
    room.host.send("pages.skies.helm.drag", id=battle.id, token=battle.ships[1].id, square=[8, 6]).tap("Override")
    return table


def battle_of(room):
    [battle] = room.host.app.store.all(SkyBattle)
    return battle


def test_each_phone_plays_its_own_post(chase):
    room, gunner, pilot = chase
    assert gunner.route == pilot.route == room.host.route
    assert not gunner.soup.select(".helm")
    assert "helm.next_round" not in pilot.html
    assert "Difficulty" not in gunner.text
    assert "%" not in gunner.text
    before = battle_of(room)
    room.host.dice.queue += [10]
    gunner.tap("Fire at")
    assert battle_of(room).lines[-1].roll.die == 10
    assert "the Red Kite" in pilot.soup.select_one(".sky-result").text
    assert "Damage Reduction" not in pilot.text
    pilot.tap("Ahead")
    assert battle_of(room).square(before.ships[0]) != before.square(before.ships[0])
    assert "for Xyiu" in room.ask(
        gunner, {"kind": "steer", "who": "adoorn", "ship": before.ships[0].id, "helm": "ahead"}, before.id
    )


def test_an_enemys_shot_asks_the_pilot_to_evade(chase):
    room, gunner, pilot = chase
    battle = battle_of(room)
    enemy = battle.ships[1]
    order = {
        "ship": enemy.id,
        "hand": next(e.id for e in enemy.hands if e.role == "gunner"),
        "target": battle.ships[0].id,
    }
    room.host.send("pages.skies.stations.order", id=battle.id, order=order)
    assert "Waiting for Xyiu" in gunner.text
    room.host.dice.queue += [2]
    pilot.tap("Roll it")
    assert battle_of(room).lines[-1].roll.die == 2
    assert "Hull lost" in gunner.text

"""A fight played from two phones, with the Narrator's device as host."""

from dataclasses import replace

import pytest

from characters import pregen
from fight_steps import SETTLED
from fights import Table
from live_table import Room, at_a_fight
from vulcania.engine.state.fight import Fight


@pytest.fixture
def table():
    return at_a_fight("AB..... w...... ....... ......x")


def fight_of(room):
    [fight] = room.host.app.store.all(Fight)
    return fight


def test_the_phones_open_the_fight_and_the_first_to_act_is_buzzed(table):
    _, ann, bo = table
    assert (ann.route, bo.route) == ("#/fight", "#/fight")
    assert "Your turn: Hero A" in ann.text
    assert "Hero A is acting" in bo.text
    assert "End turn" not in bo.text
    assert (ann.buzzes, bo.buzzes) == (1, 0)


def test_an_attack_is_rolled_on_the_host_and_seen_everywhere(table):
    room, ann, bo = table
    room.host.dice.queue += [10]
    ann.tap("Roll")
    assert fight_of(room).combatants[2].wounds_lost > 0
    for phone in (ann, bo):
        assert "Machete" in phone.text
        assert "is hurt" in phone.text
        assert "against" not in phone.text
        assert "20" not in phone.soup.select_one("#slot-a1").text


def test_a_player_moves_on_the_map_and_ends_their_turn(table):
    room, ann, bo = table
    ann.tap("End turn")
    assert "Your turn: Hero B" in bo.text
    bo.send("pages.fight.map.touches.tap", id=fight_of(room).id, square=[2, 0], token="")
    assert fight_of(room).battlefield.positions["B"] == (2, 0)
    assert ann.app.store.borrowed(Fight)[0].battlefield.positions["B"] == (2, 0)


def attacked(room, ann, bo):
    ann.tap("End turn")
    bo.tap("End turn")
    room.host.tap("Hero A", among=".targets").tap("Roll")


def test_an_enemys_attack_asks_its_target_to_dodge_and_the_wound_shows_on_their_phone(table):
    room, ann, bo = table
    attacked(*table)
    assert "Brute 1 attacks you. Dodge." in ann.text
    assert "Waiting for Hero A" in bo.text
    assert "You can answer for them" in room.host.text
    room.host.dice.queue += [2]
    ann.tap("Roll it")
    assert ann.app.sheet("A").character.wounds_lost > 0
    assert ann.reloaded_alone().app.sheet("A").character == room.host.app.sheet("A").character


def test_a_dodge_takes_a_real_die_and_then_a_gear(table):
    room, ann, _ = table
    attacked(*table)
    ann.tap("Real die").tap("2")
    assert ann.app.sheet("A").character.wounds_lost > 0
    ann.tap("Hero A's Gear").tap("10")
    character = ann.app.sheet("A").character
    assert (character.wounds_lost, character.gears_spent) == (0, 1)
    assert room.host.app.sheet("A").character == character


def test_the_narrator_answers_for_a_sleeping_phone_and_it_catches_up(table):
    room, ann, _ = table
    attacked(*table)
    room.cut(ann)
    assert "Away from the table" in ann.text
    room.host.tap("Roll it", dice=[2])
    room.connect(ann)
    assert ann.app.sheet("A").character.wounds_lost > 0
    assert "attacks you" not in ann.text


def test_a_narrator_on_another_page_is_told_when_the_fight_waits_for_them(table):
    room, ann, bo = table
    room.host.visit("#/narrator")
    ann.tap("End turn")
    assert "waiting for you" not in room.host.text
    bo.tap("End turn")
    assert "Brute 1" in room.host.tap("The fight is waiting for you").soup.select_one("#turn").text


def test_a_player_commands_their_drone():
    loto = replace(pregen("loto-lucignani"), id="loto")
    room = Room(SETTLED, loto, Table([loto], "brute-newbie").start(10).fight, route="#/fight")
    phone = room.seat(loto)
    room.host.dice.queue += [10]
    phone.tap("Assistant Mechanic")
    assert "Your turn: Drone" in phone.text
    assert "Your turn: Loto" in phone.tap("End turn").text


def test_a_hidden_adversary_cannot_be_aimed_at(table):
    room, ann, _ = table
    room.host.send("pages.fight.map.touches.hide", id=fight_of(room).id, who="a2", hidden=True)
    assert not ann.soup.select("#slot-a2")
    assert room.ask(ann, ORDER | {"targets": ["a2"]}, fight_of(room).id) == "You see nobody there."


def test_the_narrator_undoes_a_players_move(table):
    room, ann, _ = table
    ann.tap("End turn")
    room.host.tap("Undo")
    assert "Your turn: Hero A" in ann.text


def test_initiative_is_asked_of_everyone_at_once_and_answered_in_any_order():
    room, ann, bo = at_a_fight("AB..... w......", begun=False)
    room.host.tap("Roll Initiative")
    assert "Roll it" in ann.text
    room.host.dice.queue += [9, 3]
    bo.tap("Roll it")
    assert "Waiting for Hero A" in bo.text
    assert "Rolled 9" in bo.text
    ann.tap("Roll it")
    assert fight_of(room).progress.order == ("B", "A", "a1")


def test_odds_show_only_once_the_narrator_switches_them_on(table):
    room, ann, _ = table
    assert not ann.soup.select("[data-chance]")
    room.host.send("live.wire.show_odds", on=True)
    assert ann.soup.select_one("[data-chance]").text == room.host.soup.select_one("[data-chance]").text


def test_a_bar_that_the_table_has_not_settled_is_asked_of_the_narrator(table):
    room, ann, _ = table
    room.host.app.store.put(replace(room.host.app.table, house_bars_everywhere=False))
    room.host.app.store.commit()
    room.host.dice.queue += [10]
    ann.tap("Roll")
    assert ann.toast == "The Narrator has something to settle first."
    room.host.tap("Play with house values")
    assert "is hurt" in ann.text


def test_the_end_of_the_fight_takes_a_phone_back_to_its_sheet(table):
    room, ann, _ = table
    room.host.tap("Fight menu").tap("End fight")
    assert ann.route == "#/characters/A"
    assert not ann.app.store.all(Fight)


ORDER = {"kind": "order", "who": "A", "do": "attack", "arm": "machete", "targets": ["a1"]}


@pytest.mark.parametrize(
    "command",
    [
        ORDER | {"who": "B"},
        ORDER | {"who": "a1"},
        ORDER | {"modifier": 5},
        ORDER | {"ways": ["advantage"]},
        ORDER | {"setup": {"ruled": True}},
        ORDER | {"setup": {"difficulty": 1}},
        ORDER | {"setup": {"modifier": 9}},
        ORDER | {"targets": ["nobody"]},
        {"kind": "order", "who": "a1", "do": "set-wounds", "amount": 0},
        {"kind": "order", "who": "A", "do": "finish"},
        {"kind": "wounds-left", "who": "A", "left": 1},
        {"kind": "move-gear", "who": "A", "gained": True},
        {"kind": "paper-attack", "who": "A", "arm": "machete"},
        {"kind": "withdraw", "who": "A"},
    ],
    ids=str,
)
def test_a_seat_cannot_give(table, command):
    room, ann, _ = table
    before = fight_of(room), room.host.app.sheet("A").character
    assert room.ask(ann, command, fight_of(room).id)
    assert (fight_of(room), room.host.app.sheet("A").character) == before


def test_a_seat_cannot_act_out_of_turn_from_the_map_or_the_sheet(table):
    room, _, bo = table
    before = fight_of(room)
    assert room.ask(bo, ORDER | {"who": "B"}, before.id)
    assert "turn" in room.ask(bo, {"kind": "change-stance", "who": "B"})
    assert fight_of(room) == before


def test_an_attack_cannot_be_amended_into_another_once_its_die_is_seen(table):
    room, ann, _ = table
    room.host.dice.queue += [3]
    ann.tap("Roll")
    amend = {"kind": "amend", "who": "A", "command": '{"kind":"order","who":"A","do":"stance"}'}
    assert room.ask(ann, amend, fight_of(room).id) == "It is too late to change that roll."

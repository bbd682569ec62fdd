"""Requests over a channel that drops, repeats and delays: none is carried out twice, and none acknowledged is lost."""

import json
import random
from dataclasses import replace
from itertools import count

import pytest

from characters import ADOORN
from fight_steps import SETTLED
from live_table import Room, at_a_fight
from vulcania.engine.state.fight import Fight

STEPS = 600


def storm(room, seed, act):
    """Have random phones `act` while their messages are mishandled and devices reload. Then let all be well again."""
    chance, names = random.Random(seed), sorted(room.linked)
    room.held = True
    for _ in range(STEPS):
        phone, luck = room.stations[chance.choice(names)], chance.random()
        if luck < 0.15 or not room.under_way:
            act(phone, chance)
        elif luck < 0.98:
            [fate] = chance.choices(("arrives", "overtakes", "is repeated", "is lost"), (80, 8, 8, 4))
            message = chance.choice(room.under_way) if fate == "overtakes" else room.under_way[0]
            if fate == "is repeated":
                room.under_way.append(message)
            room.under_way.remove(message)
            if fate != "is lost":
                room.deliver(message)
        elif luck < 0.99:
            room.cut(phone)
            room.connect(phone)
        else:
            room.reload(chance.choice([phone, room.host]))
    for name in names:
        room.cut(room.stations[name])
        room.connect(room.stations[name])
    room.deliver_all()
    assert not room.dropped


def requests_and_replies(room):
    """Every request that a phone sent, and those that the host said it had carried out, by phone and number."""
    sent, done = {}, set()
    for sender, receiver, text in room.said:
        message = json.loads(text)
        if message["kind"] == "request":
            assert sent.setdefault((sender, message["number"]), message["text"]) == message["text"]
        elif (reply := message.get("reply")) and not reply.get("refused"):
            done.add((receiver, reply["number"]))
    return {key: json.loads(text) for key, text in sent.items()}, done


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_money_is_handed_over_exactly_once(seed):
    room, amounts, paid = Room(SETTLED), count(2), []
    party = [replace(ADOORN, id=id, name=id, money=100_000) for id in ("ann", "bo", "cy")]
    for each in party:
        room.seat(each, name=each.id)

    def act(phone, chance):
        if chance.random() < 0.3:
            paid.append(1000 + next(amounts))
            phone.send("components.belongings.purse.move", id=phone.name, paying=True, amount=paid[-1], reason="Ale")
        else:
            friend = chance.choice([each.id for each in party if each.id != phone.name])
            phone.send("live.handing.give", id=phone.name, friend=friend, possession="", amount=next(amounts))

    storm(room, seed, act)
    sent, done = requests_and_replies(room)
    kept = [room.host.character(each) for each in party]
    given = [-event.money for each in kept for event in each.history if event.text.startswith("Gave")]
    assert len(done) > 5
    assert sorted(given) == sorted(sent[key]["amount"] for key in done)
    assert sum(each.money for each in kept) == 300_000 - sum(paid)
    assert kept == [room.stations[each.id].character(each) for each in party]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
def test_a_turn_is_ended_once_and_only_by_its_own_player(seed):
    room, *phones = at_a_fight("ABC w")
    players = {phone.name: phone.app.live.seat.characters[0] for phone in phones}
    [fight] = room.host.app.store.all(Fight)
    ended_by_the_narrator = 0

    def act(phone, _):
        nonlocal ended_by_the_narrator
        if room.host.app.store.need(Fight, fight.id).progress.turns[-1].who == "a1":
            room.host.send("components.fight.playing.give", id=fight.id, do="end-turn")
            ended_by_the_narrator += 1
        phone.send("components.fight.playing.give", id=fight.id, do="end-turn")

    storm(room, seed, act)
    sent, done = requests_and_replies(room)
    progress = room.host.app.store.need(Fight, fight.id).progress
    turns_ended = {
        id: progress.round - 1 + (id in progress.acted and id != progress.turns[-1].who) for id in progress.order
    }
    assert len(sent) > len(done) > 1
    assert turns_ended == {"a1": ended_by_the_narrator} | {
        id: sum(name == each for each, _ in done) for name, id in players.items()
    }
    for name in players:
        assert room.stations[name].app.store.need(Fight, fight.id).progress.order == progress.order
        assert room.stations[name].app.store.need(Fight, fight.id).progress.acted == progress.acted


def test_a_tap_that_crosses_the_narrators_is_refused_in_words():
    room, ann = at_a_fight("Aw")
    room.held = True
    room.host.tap("End turn").tap("End turn")
    ann.tap("End turn")
    room.deliver_all()
    assert ann.toast == "The table has moved on since you tapped. Look again."
    assert "Round 2" in ann.text
    assert "Your turn" in ann.text

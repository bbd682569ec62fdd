"""Seats, and a character that is the same on the phone and on the host."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from fight_steps import SETTLED
from live_table import Room, at_a_fight
from vulcania.activities.campaign.people import Person
from vulcania.catalogue.catalogue import BOOK
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import Character
from vulcania.engine.state.table_settings import BARS_PACK, Table
from vulcania_web.components.party import party_of
from vulcania_web.live import host as hosting
from vulcania_web.storage.files import write_file
from vulcania_web.storage.upkeep import in_bin

XYIU = replace(pregen("xyiu-hunda"), id="xyiu")
IMAGE = "data:image/jpeg;base64,AAAA"


@pytest.fixture
def table():
    room = Room(SETTLED)
    return room, room.seat(ADOORN), room.seat(XYIU)


def pay(phone, amount):
    phone.send("components.belongings.purse.move", id="adoorn", paying=True, amount=amount, reason="Ale")


def award(room, money):
    room.host.send("pages.narrator.awards.give", growth=0, money=money, split=False, reason="A job")


def test_each_character_joins_the_party_and_every_device_shows_who_is_there(table):
    room, ann, bo = table
    assert party_of(room.host.app).members == ("adoorn", "xyiu")
    assert room.host.character(ADOORN) == ADOORN
    room.cut(bo)
    for device in (room.host, ann):
        assert "Adoorn Here Xyiu Hunda Away" in device.seats
    assert (room.host.app.live.part, ann.app.live.part, bo.app.live.part) == ("hosting", "seated", "away")


def test_a_friends_character_is_never_saved_or_listed_on_a_phone(table):
    _, ann, _ = table
    assert ann.app.store.get(Character, "xyiu")
    assert ann.app.store.all(Character) == [ADOORN]
    assert "Xyiu" not in str(ann.storage.texts)


def test_a_portrait_reaches_the_host_and_the_other_phones():
    room = Room()
    bo = room.seat(XYIU)
    room.held = True
    ann = room.seat(replace(ADOORN, portrait="face"))
    ann.pictures["face"] = IMAGE
    room.deliver_all()
    assert room.host.pictures == bo.pictures == {"face": IMAGE}


def test_a_phone_keeps_the_tables_settings_bars_and_homebrew():
    ours, theirs = (Bar(id=id, name=id, damage=(2,) * 12) for id in ("machete", "rifle"))
    rope = replace(BOOK.items["rope"], id="silk-rope", name="Silk Rope", page=None)
    packs = (
        Pack(id=BARS_PACK, name="Bars", entries=Entries(bars=(ours,))),
        Pack(id="p", name="P", entries=Entries(items=(rope,))),
    )
    room = Room(Table(starting_gears=4), *packs)
    phone = room.seat(ADOORN, has=[Pack(id=BARS_PACK, name="Bars", entries=Entries(bars=(theirs,)))]).reloaded_alone()
    phone.send()
    assert phone.app.table.starting_gears == 4
    assert phone.app.catalogue.items["silk-rope"] == rope
    assert {*phone.app.store.need(Pack, BARS_PACK).entries.bars} == {ours, theirs}


def test_an_award_and_a_purchase_show_on_both_sides(table):
    room, ann, _ = table
    award(room, 100)
    assert "A job" in ann.toast
    pay(ann, 5)
    assert ann.character(ADOORN).money == 110
    assert room.host.character(ADOORN) == ann.character(ADOORN)


def test_changes_on_both_sides_while_away_merge_silently_even_after_both_reload(table):
    room, ann, _ = table
    room.cut(ann)
    award(room, 100)
    pay(ann, 5)
    ann.send("components.roll.panel.begin", character="adoorn", subject="senses").tap("Roll", dice=[6])
    room.reload(room.host)
    ann = room.reload(ann)
    room.connect(ann)
    assert ann.character(ADOORN).money == 110
    assert room.host.character(ADOORN) == ann.character(ADOORN)
    assert not ann.app.dialogs


def test_a_real_conflict_is_put_to_the_player(table):
    room, ann, _ = table
    room.cut(ann)
    for device, name in ((room.host, "Adoorn the Bold"), (ann, "Adoorn the Wise")):
        device.change(replace(device.character(ADOORN), name=name))
    room.connect(ann)
    assert "Adoorn the Bold" in ann.text
    assert room.host.character(ADOORN).name == "Adoorn the Bold"
    ann.tap(ann.screen.select(".primary")[-1].get_text(" ").strip())
    assert room.host.character(ADOORN) == ann.character(ADOORN)


def test_wounds_changed_on_a_phone_during_a_fight_give_way_to_the_hosts():
    room, ann = at_a_fight("Aw", wounds_lost=2)
    room.cut(ann)
    ann.change(replace(ann.app.sheet("A").character, wounds_lost=0, notes="A clue"))
    room.connect(ann)
    for device in (room.host, ann):
        character = device.app.sheet("A").character
        assert (character.wounds_lost, character.notes) == (2, "A clue")


def test_an_unrelated_copy_on_the_host_goes_to_the_bin():
    room = Room(replace(ADOORN, money=999))
    room.seat(ADOORN)
    assert room.host.character(ADOORN).money == 15
    assert [each.name for each in in_bin(room.host.app.store)] == ["Adoorn"]
    assert "is in the bin" in room.host.toast


def test_a_roll_from_the_sheet_is_the_hosts_and_everyone_sees_it(table):
    room, ann, bo = table
    room.host.dice.queue += [3, 8]
    ann.send("components.roll.panel.begin", character="adoorn", subject="senses", difficulty=10).tap("Roll")
    assert "Rolled 3" in ann.text
    assert bo.toast.startswith("Adoorn, Senses")
    ann.tap("Gear: try again")
    assert "Rolled 8" in ann.text
    assert "Rolled 8" in bo.seats
    assert ann.character(ADOORN).gears_spent == room.host.character(ADOORN).gears_spent == 1


def test_a_roll_from_the_sheet_takes_a_real_die(table):
    room, ann, _ = table
    ann.send("components.roll.panel.begin", character="adoorn", subject="senses").tap("Real die").tap("Roll").tap("7")
    assert "Rolled 7" in ann.text
    assert "Rolled 7" in str(room.host.visit("#/dice").text)


def test_first_aid_heals_a_friend_on_their_own_phone():
    room = Room(SETTLED)
    ann, bo = room.seat(replace(ADOORN, wounds_lost=1)), room.seat(XYIU)
    room.host.dice.queue += [10]
    assert not room.ask(bo, {"kind": "first-aid", "who": "xyiu", "patient": "adoorn"})
    assert ann.character(ADOORN).wounds_lost == 0
    assert "Adoorn" in bo.visit("#/characters/xyiu/recovery").tap("Treat a friend").text


def test_money_and_things_are_handed_over(table):
    room, ann, bo = table
    ann.send("components.belongings.purse.show", id="adoorn").tap("Hand money").fill("amount", "10").tap("To Xyiu")
    assert (ann.character(ADOORN).money, bo.character(XYIU).money) == (5, XYIU.money + 10)
    assert bo.toast == "Got $10 from Adoorn."
    ann.send("components.belongings.possession.show", id="adoorn", possession="rifle").tap("Hand it").tap("To Xyiu")
    assert [each.item for each in ann.character(ADOORN).equipment] == ["machete"]
    assert bo.character(XYIU).equipment[-1].item == "rifle"
    assert room.ask(ann, {"kind": "hand-over", "who": "adoorn", "friend": "xyiu", "amount": 6}) == "Adoorn has only $5."
    assert room.ask(ann, {"kind": "hand-over", "who": "xyiu", "friend": "adoorn", "amount": 1})
    assert ann.character(ADOORN).money == 5


def test_a_removed_seat_is_told_and_keeps_its_character(table):
    room, ann, _ = table
    room.host.send("live.wire.remove", peer=ann.name)
    assert (ann.toast, ann.app.live.part) == ("The Narrator has removed your seat.", "")
    assert ann.character(ADOORN) == room.host.character(ADOORN)
    assert "Adoorn" not in room.host.seats


def test_a_seat_is_kept_from_one_evening_to_the_next(table):
    room, ann, _ = table
    room.host.send("live.wire.leave")
    room.host.send("live.wire.host")
    assert "Adoorn Away" in room.host.seats
    room.connect(ann.send("live.wire.join", characters=["adoorn"]))
    assert "Adoorn Here Xyiu Hunda Away" in room.host.seats


def test_nobody_takes_a_character_who_has_a_seat(table):
    room, ann, _ = table
    assert "has a seat already" in room.seat(ADOORN).toast
    room.cut(ann)
    assert "has a seat already" in room.seat(replace(ADOORN, money=9)).toast
    assert room.seat(ann.character(ADOORN)).app.live.part == "seated"
    assert room.host.seats.count("Adoorn") == 1


@pytest.mark.parametrize("own", [(ADOORN,), ()], ids=["a player", "a screen"])
def test_a_seat_takes_on_a_character_with_no_phone_only_by_a_new_scan(own):
    room = Room(SETTLED, kept := replace(XYIU, notes="A secret"))
    phone = room.seat(*own, has=[XYIU])
    room.cut(phone)
    room.connect(phone.send("live.wire.join", characters=["xyiu"]))
    assert "pair again" in phone.toast
    assert room.host.character(XYIU) == kept
    assert "xyiu" not in room.host.app.live.own_dice

    room.host.report("live.wire.scanned", peer=phone.name)
    room.connect(phone.send("live.wire.join", characters=["xyiu"]))
    assert room.host.app.live.own_dice == ("xyiu",)


def test_a_greeting_on_an_open_line_claims_nobody():
    room = Room(SETTLED, XYIU)
    phone = room.seat(ADOORN, has=[replace(XYIU, money=0)])
    assert "pair again" in phone.send("live.wire.join", characters=["adoorn", "xyiu"]).toast
    assert room.host.character(XYIU) == XYIU


def test_the_portrait_of_one_of_the_narrators_people_is_not_a_guests_to_wear():
    room = Room(SETTLED, Person(name="The traitor", portrait="face"))
    assert "the Narrator's pictures" in room.seat(replace(ADOORN, portrait="face")).toast


def test_a_seat_cannot_change_another_character_by_sending_its_file(table):
    room, ann, _ = table
    copy = {"kind": "copy", "file": write_file(replace(XYIU, money=0))}
    room.host.report("live.wire.received", peer=ann.name, text=json.dumps(copy))
    assert room.host.character(XYIU) == XYIU


def test_the_table_has_twelve_seats():
    room = Room()
    parts = [room.seat().app.live.part for _ in range(13)]
    assert parts == ["seated"] * 12 + [""]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[1]",
        '{"kind":"view","number":1}',
        '{"kind":"hello","protocol":99}',
        '{"kind":"request","number":"1","text":"{}"}',
        '{"kind":"request","number":1,"text":"{\\"kind\\":\\"pages.settings.data.wipe\\"}"}',
        '{"kind":"request","number":1,"number":2,"text":""}',
        '{"kind":"copy","file":"{\\"format\\":\\"vulcania\\",\\"version\\":2,\\"kind\\":\\"table\\"}"}',
        '{"kind":"picture","id":"x","image":"javascript:1"}',
        "[" * 100,
        '{"kind":"copy","file":"' + "x" * 1_000_000 + '"}',
    ],
    ids=lambda text: text[:40],
)
def test_a_malformed_guest_is_dropped_and_the_table_goes_on(table, text):
    room, ann, bo = table
    before = room.host.character(ADOORN)
    room.host.report("live.wire.received", peer=ann.name, text=text)
    assert [peer for peer, _ in room.dropped] == [ann.name]
    assert room.host.toast.startswith("Adoorn was sent away")
    assert room.host.character(ADOORN) == before
    award(room, 1)
    assert bo.character(XYIU).money == XYIU.money + 1


def test_a_flooding_guest_is_dropped(table, monkeypatch):
    room, ann, _ = table
    monkeypatch.setattr(hosting.time, "monotonic", lambda: 0.0)
    room.cut(ann)
    room.connect(ann)
    for _ in range(149):
        room.host.app.live.received(ann.name, '{"kind":"picture","id":"x"}')
    assert ann.name in room.host.app.live.connections
    room.host.report("live.wire.received", peer=ann.name, text='{"kind":"picture","id":"x"}')
    assert room.dropped == [(ann.name, "It sent more than 150 messages in 5 seconds.")]

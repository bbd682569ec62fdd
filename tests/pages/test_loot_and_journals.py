"""From a fight to its loot, a handout and the recap: on one device and at a live table, with no secret let out."""

import json
from dataclasses import replace

import pytest

from adventures import HEIST, RECORDS
from device import Device
from fights import hero
from live_table import Room
from sharing_steps import offer_file
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character, JournalEntry
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.table_settings import Table
from vulcania_web.components.party import party_of

ANN, BEN = (replace(hero(), id=name.lower(), name=name, money=0) for name in ("Ann", "Ben"))
PARTY = Party(id="ours", name="Ours", members=("ann", "ben"), notes="The duke is a traitor")
QUAY = HEIST.scene("quay")
PICTURED = HEIST.with_scene("quay", replace(QUAY, handouts=(replace(QUAY.handouts[0], picture="sketch"),)))
DESK = (PICTURED, *RECORDS[1:], PARTY, Table(starting_gears=2))
SCENE = "#/narrator/adventures/heist/quay"
SECRETS = ("traitor", "Alchem Fire", "Cannot read", "Forger", "The quay", "she lies", "The Heist", "heist", "vault")
PISTOL = BOOK.equipment["pistol"].price


def desk():
    return Device(*DESK, ANN, BEN, route=SCENE)


def owns(device, who, name):
    sheet = device.app.sheet(who.id)
    return sum(each.quantity for each, entry in sheet.owned if entry.name == name)


def purses(device):
    return [device.app.store.get(Character, each.id).money for each in (ANN, BEN)]


def journal(device):
    return [line.text for line in party_of(device.app).log]


def won(device):
    """Start the scene's fight, and end it with every adversary out."""
    device.visit(SCENE).tap("Fight: Madame Vesper")
    (fight,) = device.app.store.all(Fight)
    fallen = (each if each.character_id else replace(each, status="out") for each in fight.combatants)
    device.app.store.put(replace(fight, combatants=tuple(fallen)))
    return device.send("framework.shell.dismiss").tap("Fight menu").tap("End fight")


def exported(device):
    return device.tap("Export as a file").commands("hand-over")[0]


def test_victory_piles_up_what_the_fallen_carried_and_the_scenes_loot_once():
    device, scum = won(desk()).tap("Share the loot"), BOOK.adversaries["scum-newbie"]
    pile = party_of(device.app).pile
    counts = {each.item or each.name: each.quantity for each in pile.things}
    assert pile.money == 250 + 3 * (scum.money or 0)
    assert counts["Brass key"] == 1 and counts["pistol"] == 2 + 3 * scum.equipment.count("pistol")
    assert all(counts[item] >= 3 for item in scum.equipment) and scum.equipment
    assert "Share the loot" not in device.tap("Back to the fight").text
    assert party_of(device.visit(SCENE).tap("Open the pile").app).pile == pile


def test_two_taps_give_a_thing_and_the_money_evens_out_its_value():
    device = desk().tap("Open the pile").tap("Pistol").tap("Ann").tap("Brass key").tap("Ben")
    assert (owns(device, ANN, "Pistol"), owns(device, BEN, "Brass key")) == (owns(desk(), ANN, "Pistol") + 1, 1)
    device.tap("Sell the rest").fill("growth", "2").tap("Split")
    money = 250 + PISTOL // 2
    assert sum(purses(device)) == money and purses(device)[1] - purses(device)[0] in (PISTOL, PISTOL + 1, PISTOL - 1)
    assert device.app.sheet("ben").character.growth_points == BEN.growth_points + 2
    assert party_of(device.app).pile.empty
    assert journal(device)[0].startswith("Pistol to Ann. Brass key to Ben. Sold the rest for")
    assert "already" in device.visit(SCENE).tap("Open the pile").toast


def test_the_treasury_keeps_pays_and_hands_out():
    device = desk().tap("Open the pile").tap("Keep it all").tap("Treasury")
    assert "only $250" in device.fill("cost", "251").tap("Pay").toast
    device.fill("cost", "50").fill("reason", "Rooms").tap("Pay").tap("Brass key").tap("Ann").tap("Ben").tap("Split")
    assert (purses(device), owns(device, ANN, "Brass key")) == ([200, 0], 1)
    assert party_of(device.reloaded().app).treasury.listed == ["Pistol ×2"]


@pytest.mark.parametrize("amount", ["0", "3", "x"])
def test_nobody_gets_more_than_there_is(amount):
    device = desk().tap("Open the pile").tap("Pistol").fill("amount", amount).tap("Ann")
    assert device.app.field_errors and device.app.store.get(Character, "ann").equipment == ANN.equipment


def test_one_character_hands_another_a_thing_on_one_device():
    device = desk().tap("Open the pile").tap("Brass key").tap("Ann").visit("#/characters/ann/gear")
    device.tap("Brass key").tap("Hand it to a friend").tap("To Ben")
    assert (owns(device, ANN, "Brass key"), owns(device, BEN, "Brass key")) == (0, 1)


def test_a_fight_is_in_the_journal_only_once_it_has_ended():
    assert journal(desk().tap("Fight: Madame Vesper").tap("Fight menu").tap("Discard")) == []
    device = won(desk())
    assert journal(device) == ["Victory over Madame Vesper, 3 × Scum."]
    assert journal(device.tap("Undo")) == []


def test_a_new_session_opens_with_the_last_ones_entry():
    device = won(desk()).tap("Done").visit(SCENE).tap("Scene played").visit("#/narrator/campaign")
    device.fill("words", "They owe *Olson* a favour.").tap("New session")
    assert all(each in device.text for each in ("Last time", "Victory over", "The quay", "owe Olson", "Ann’s player"))
    assert [each.text for each in device.tap("On with session 2").soup.select(".night h2")] == [
        "Session 2",
        "Session 1",
    ]


def test_a_players_journal_is_dated_and_keeps_the_old_notes():
    device = Device(replace(ANN, notes="Owes Vas $3"), route="#/characters/ann/story").tap("New entry")
    device = device.fill("words", "Met a <b>liar</b>").reloaded()
    (entry,) = device.app.sheet("ann").character.journal
    assert entry.date[:4] in device.text and "Met a <b>liar</b>" in device.text and "Owes Vas $3" in device.text
    assert device.tap("New entry").tap("Finish").app.sheet("ann").character.journal == (entry,)


def test_a_handouts_file_holds_only_the_handout_and_lands_in_the_journal():
    file = exported(desk().tap("A letter").tap("Code or file"))
    assert json.loads(file["text"]).keys() == {"format", "version", "kind", "id", "name", "text", "picture"}
    assert file["pictures"] == ["sketch"]
    phone = offer_file(Device(ANN), file["text"]).tap("Import")
    assert phone.route == "#/characters/ann/story" and phone.soup.select_one(".night em").text == "alone"
    shared = offer_file(Device(ANN, BEN), file["text"]).tap("Import").tap("Ben")
    assert [len(shared.app.sheet(id).character.journal) for id in ("ann", "ben")] == [0, 1]


def test_players_take_from_the_pile_themselves():
    room = Room(*DESK, route=SCENE)
    ann, ben = room.seat(ANN), room.seat(BEN)
    room.host.tap("Open the pile")
    assert ann.route == ben.route == "#/loot" and "Split" not in ann.text
    key = party_of(ann.app).pile.things[-1].id
    assert "someone else" in room.ask(ann, {"kind": "take-loot", "who": "ben", "prize": key})
    ben.tap("Brass key")
    ann.tap("Brass key").tap("Take it")
    assert (owns(ann, ANN, "Brass key"), owns(room.host, ANN, "Brass key")) == (1, 1) and not ann.app.dialogs
    assert "Someone else has taken it" in ben.text
    assert "no longer there" in room.ask(ben, {"kind": "take-loot", "who": "ben", "prize": key})
    room.host.tap("Leave the rest").tap("Split $250")
    assert (ann.character(ANN).money, ann.route) == (125, "#/characters/ann")


def test_no_secret_reaches_a_players_device_or_file():
    room = Room(*DESK, route=SCENE)
    room.host.pictures = {"sketch": "data:image/png;base64,AAAA", "plans": "data:image/png;base64,BBBB"}
    diary = JournalEntry(text="I distrust Ann", picture="plans", handout=True)
    ann, ben, tv = room.seat(ANN), room.seat(replace(BEN, journal=(diary,))), room.seat()
    won(room.host).tap("Share the loot")
    ann.visit("#/loot").tap("Brass key").tap("Take it")
    room.host.visit(SCENE).tap("A letter").tap("Hand it to Ann")
    assert "Come alone" in ann.text and [*ann.pictures] == ["sketch"]
    assert not any("alone" in text for each in (ben, tv) for text in room.heard[each.name])
    room.host.tap("Show on the TV")
    assert "Come alone" in tv.text and [*tv.pictures] == ["sketch"] and not ben.pictures
    files = [exported(room.host.tap("Code or file"))["text"]]
    room.host.visit("#/narrator").visit(SCENE).tap("Scene played").visit("#/narrator/campaign").fill(
        "words", "The traitor fled"
    )
    room.host.tap("New session").visit("#/narrator").tap("Take it off")
    assert "alone" not in tv.text and "alone" in ann.reloaded_alone().visit("#/characters/ann/story").text
    files.append(exported(room.host.tap("Send Ann back"))["text"])
    for device in (ann, ben, tv):
        reached = " ".join((*room.heard[device.name], *device.storage.texts.values(), *files))
        assert [secret for secret in SECRETS if secret in reached] == []
        assert ("distrust" in reached) == (device is ben)

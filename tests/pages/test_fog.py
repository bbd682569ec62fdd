"""Fog, hidden adversaries, doors and traps in a fight, and what the players are shown of them."""

import json
import re
from dataclasses import replace

from live_table import Room
from map_fights import Mapped, fight_on, furnished, records_of
from vulcania.activities.calls.calling import Calling
from vulcania.activities.campaign.party import Party
from vulcania.activities.fights.scenery import UseDoor
from vulcania.battlefield.fixtures import Door, Fog, Label, SetTrap, Start
from vulcania.battlefield.fog import in_view, known
from vulcania.battlefield.patches import squares_in
from vulcania.core.stored import write
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania.table.concealing import as_players_see
from vulcania.table.seats import Seat
from vulcania.table.views import log_for

DOOR = "4,1 4,2"
ROOM = {(x, y) for x in range(4) for y in range(3)}
PLAYER = Seat(id="p", characters=("A",))


def in_a_room(text="A .......w", state="closed", **more):
    """The top left 4 by 3 squares are a room, with a door to the east."""
    walls = ("4,0 4,1", "4,2 4,3 0,3", *more.pop("walls", ()))
    return Mapped(furnished(fight_on(text), walls=walls, doors=(Door(line=DOOR, state=state),), fog=Fog(), **more))


def shown(device):
    """All that the players get: their copy of the fight, and the table view."""
    seen = as_players_see(device.fight)
    page = device.reloaded().visit(f"#/fight/{device.id}/table").html
    return (json.dumps(write(replace(seen, log=log_for(PLAYER, seen.log)))) + page).replace(device.id, "")


def test_what_the_players_get_does_not_depend_on_what_they_cannot_see():
    plain = in_a_room()
    secretive = in_a_room(
        "A ........w . . ..##2^x......y",
        "locked",
        walls=("9,9 12,14",),
        traps=(SetTrap(trap="acid-rain", at=(2, 2)), SetTrap(trap="bear-trap", at=(9, 2), state="found")),
        labels=(Label(text="Loose tile", at=(1, 1), secret=True), Label(text="Vault", at=(8, 8))),
        starts=(Start(side="foes", at=(1, 2), hidden=True),),
    )
    assert shown(plain) == shown(secretive)
    plain.tap("End turn").touch(9, 1)
    secretive.tap("End turn").touch(12, 2).tap("End turn").touch(6, 6)
    assert shown(plain) == shown(secretive)
    assert "Brute" not in shown(plain)
    assert "Brute" in plain.text


def test_a_door_opens_the_view_and_the_ground_is_remembered():
    device = in_a_room()
    assert set(squares_in(known(device.fight.battlefield))) == ROOM
    assert "no way" in device.touch(5, 1).toast
    device.gesture("knock", door=DOOR)
    assert (device.at("A"), device.fight.battlefield.doors[0].state) == ((3, 1), "open")
    assert "In view: Brute." in shown(device)
    field = device.gesture("knock", door=DOOR).fight.battlefield
    assert set(squares_in(in_view(field))) == ROOM
    assert (7, 1) in squares_in(known(field))
    assert [each.id for each in as_players_see(device.fight).combatants] == ["A"]
    assert set(squares_in(known(device.tap("Undo").tap("Undo").fight.battlefield))) == ROOM


def test_a_locked_door_waits_for_the_narrator():
    device = in_a_room(state="locked").gesture("knock", door=DOOR)
    assert "Pick" in device.text
    assert device.tap("Unlock it").fight.battlefield.doors[0].state == "closed"


def test_a_long_wall_is_known_only_as_far_as_it_was_seen():
    device = Mapped(furnished(fight_on("A .......w"), walls=("4,0 4,20", "0,3 20,3"), fog=Fog()))
    assert as_players_see(device.fight).battlefield.walls == ("4,0 4,3", "0,3 4,3")


def test_revealing_and_concealing_by_hand_outweigh_sight():
    device = in_a_room().tap("Edit the map").tap("Reveal").stroke((7.5, 1.5), (8.5, 1.5))
    device.tap("Conceal").stroke((3.5, 2.5)).tap("Done").touch(2, 2)
    assert set(squares_in(known(device.fight.battlefield))) == ROOM - {(3, 2)} | {(7, 1), (8, 1)}
    assert "Brute" in shown(device)


def test_a_hidden_adversary_is_absent_until_it_attacks_and_its_past_stays_untold():
    device = Mapped(fight_on("A.....w"))
    device.send("pages.fight.details.combatant", id=device.id, who="a1").tap("Hidden from the players").tap("Close")
    device.tap("End turn").touch(3, 0)
    assert "Brute" not in shown(device)
    assert '"a1"' not in shown(device)
    device.tap("Pistol").tap("Roll", dice=[8])
    told = [line.text for line in log_for(PLAYER, device.fight.log)]
    assert "Brute comes out of hiding." in told
    assert "Brute moves 3 cubitus." in {line.text for line in device.fight.log} - set(told)


def test_walking_into_a_hidden_adversary_finds_it():
    device = Mapped(fight_on("A..w"))
    device.send("pages.fight.map.touches.hide", id=device.id, who="a1", hidden=True)
    assert not device.touch(2, 0).fight.combatants[1].hidden


def test_a_trap_stops_the_walker_and_calls_on_those_in_its_area():
    """Acid Rain covers a square of 3, and its Danger is 13 (p. 210)."""
    fight = fight_on("A##### ...... ###B## ###### C......w")
    device = Mapped(furnished(fight, traps=(SetTrap(trap="acid-rain", at=(2, 1)),)))
    device.app.store.put(Party(name="Us", members=("A", "B", "C")))
    device.app.store.commit()
    assert device.touch(4, 1).at("A") == (2, 1)
    calling = device.tap("Call for Reflexes").app.store.one(Calling)
    assert (calling.asked, calling.call.difficulty, calling.call.skills) == (("A", "B"), 13, ("reflexes",))
    assert device.fight.battlefield.traps[0].state == "spent"


def test_a_contact_trap_goes_off_with_its_door():
    device = in_a_room(traps=(SetTrap(trap="electrified-handle", at=(4, 1)),)).gesture("knock", door=DOOR)
    assert "Electrified Handle is sprung" in device.text


def test_the_picture_is_cut_to_what_is_known():
    device = in_a_room(picture="plan")
    holder = device.visit(f"#/fight/{device.id}/table").soup.select_one(".picture")
    assert holder["data-picture"].startswith("plan~")
    assert json.loads(holder["data-cut"]) == {"box": [0, 0, 20, 20], "path": "M0 0h4v1H0zM0 1h4v1H0zM0 2h4v1H0z"}


def test_a_phone_is_sent_nothing_from_beyond_the_door_until_it_opens_it():
    labels = (Label(text="Vault", at=(7, 1)), Label(text="Loose tile", at=(1, 1), secret=True))
    state = in_a_room(labels=labels, walls=("2,9 2,14.25",), picture="plan").fight
    fight = fight_on("A .......w").with_saved(id=state.id, battlefield=state.battlefield)
    room = Room(*records_of(fight))
    phone = room.seat(*fight.characters.values())

    def leaked():
        heard = str(room.heard[phone.name])
        return [word for word in ("Brute", "a1", "Vault", "Loose", "14.25") if re.search(rf"\b{word}\b", heard)]

    room.ask(phone, Order(do="attack", who="A", targets=("a1",)).text, state.id)
    assert not leaked()
    assert phone.app.store.need(Fight, state.id).battlefield.picture.startswith("plan~")
    room.ask(phone, UseDoor(who="A", door=DOOR).text, state.id)
    assert leaked() == ["Brute", "a1", "Vault"]


def test_a_gear_replays_a_walk_through_the_fog():
    device = in_a_room(". ..A...w", "open").tap("Machete").touch(6, 1).tap("Roll", dice=[2])
    walked = device.fight.battlefield
    assert walked.positions["A"] == (5, 1)
    assert device.tap("Hero A's Gear: Reroll", dice=[3]).fight.battlefield == walked

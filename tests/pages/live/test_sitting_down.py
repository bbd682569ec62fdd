"""The live table's page. The transport is played by the test, which passes on what it would report."""

import re
from dataclasses import replace
from pathlib import Path

from characters import ADOORN
from device import Device
from live_table import Room
from vulcania_web.pages.table.pairing import TROUBLES
from vulcania_web.storage.seating import Seating

PAIRING = "pages.table.pairing"
TWIN = replace(ADOORN, id="twin", name="Twin")


def test_hosting_shows_each_invitation_as_it_comes_beside_the_camera():
    host = Device(route="#/narrator").tap("Host a table")
    assert (host.route, host.app.live.part) == ("#/table", "hosting")
    for code in ("first", "second"):
        host.send(f"{PAIRING}.hear", code=code)
        assert host.soup.select_one("[data-pairing-code]:has(svg)")["data-pairing-code"] == code
        assert host.soup.select_one("[data-widget=camera]")
    assert host.fill("text", "reply").tap("Pair").commands("table") == [{"step": "take", "code": "reply"}]
    assert not host.tap("Done").soup.select("[data-widget=camera]")
    assert host.tap("End the table").tap("Play on").app.live.part == "hosting"
    assert host.tap("End the table").tap("End it").commands("table") == [{"step": "end"}]
    assert not host.app.live.part


def test_a_phone_brings_its_one_living_character_and_saves_nothing_until_it_is_scanned():
    phone = Device(ADOORN, replace(TWIN, dead=True), route="#/table")
    before = dict(phone.storage.texts)
    phone.tap("Join a table").send(f"{PAIRING}.hear", code="reply")
    assert not phone.soup.select("[data-widget=camera]")
    assert phone.storage.texts == before
    phone.send(f"{PAIRING}.paired")
    assert phone.app.store.one(Seating).characters == (ADOORN.id,)


def test_a_phone_with_two_characters_is_asked_which_and_a_screen_brings_none():
    phone = Device(ADOORN, TWIN, route="#/table").tap("Join a table").tap("Twin").send(f"{PAIRING}.paired")
    assert phone.app.store.one(Seating).characters == ("twin",)
    screen = Device(ADOORN, route="#/table").tap("Join as a screen").send(f"{PAIRING}.paired")
    assert screen.app.live.is_guest
    assert screen.app.store.one(Seating).characters == ()


def test_every_trouble_that_the_transport_names_has_words_and_the_next_code_clears_them():
    scripts = "".join(each.read_text() for each in (Path(__file__).parents[3] / "assets/js/live").glob("*.js"))
    assert {each for each in TROUBLES if f'"{each}"' in scripts} == set(TROUBLES)
    assert set(re.findall(r'Trouble\("([\w-]+)"', scripts)) <= set(TROUBLES)
    host = Device(route="#/table").tap("Host a table").send(f"{PAIRING}.hear", trouble="apart")
    assert "not on the same network" in host.send(f"{PAIRING}.hear", code="next").text
    assert "same network" not in host.send(f"{PAIRING}.hear", trouble="", admitting=True).text


def test_a_removed_phone_keeps_the_narrators_reason_on_screen():
    room = Room()
    phone = room.seat(ADOORN)
    room.host.send("live.wire.remove", peer=phone.name)
    phone.report(f"{PAIRING}.parted", cause="farewell")
    assert phone.toast == "The Narrator has removed your seat."
    assert phone.commands("table") == [{"step": "end"}]

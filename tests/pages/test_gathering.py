"""A table with no Wi-Fi: scanning the party in, and handing each character back."""

from dataclasses import replace

from characters import ADOORN
from device import Device
from merging_steps import AZIZ, change
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.engine.state.table_settings import BARS_PACK, Table
from vulcania_web.components.party import party_of
from vulcania_web.components.sharing import codes
from vulcania_web.components.sharing.codes import texts_for
from vulcania_web.components.sharing.offer import link_for, parcel


def scan(device, texts):
    action = device.soup.select_one("#camera").get("data-saw", "components.sharing.scanning.saw")
    for text in texts:
        device.send(action, text=text)
    return device


def codes_of(phone, id):
    return texts_for(link_for(phone.app, parcel(phone.app, "character", id)))


def test_one_scanner_seats_everyone_and_each_return_code_brings_the_tables_settings(monkeypatch):
    bars = Pack(id=BARS_PACK, name="Bars", entries=Entries(bars=(Bar(id="knife", name="Knife", damage=(2,) * 12),)))
    desk, phones = Device(Table(starting_gears=3), bars, route="#/narrator"), [Device(ADOORN), Device(AZIZ)]
    desk.tap("Scan the party in")
    for phone, id in zip([*phones, phones[0]], (ADOORN.id, AZIZ.id, ADOORN.id), strict=True):
        scan(desk, codes_of(phone, id))
    assert party_of(desk.app).members == (ADOORN.id, AZIZ.id) and "Adoorn Aziz Jabhar" in desk.text

    desk.tap("Done").tap("Award").fill("money", "200").tap("Award")
    shown = []
    monkeypatch.setattr(codes, "drawn", shown.append)
    desk.tap("Show the code of Adoorn")
    assert "Next" not in desk.tap("Next: Aziz").text
    while desk.screen.select("[data-undrawn]"):
        shown.clear()
        desk.send("components.sharing.codes.draw_next")
    phone = scan(phones[1].tap("Import").tap("Scan a QR code"), shown).tap("Accept")
    assert phone.app.sheet(AZIZ.id).character.money == desk.app.sheet(AZIZ.id).character.money > AZIZ.money
    assert (phone.app.table.starting_gears, phone.app.catalogue.bars["knife"].damage) == (3, (2,) * 12)


def test_a_character_that_is_here_already_is_merged_without_a_tap():
    phone, desk = Device(AZIZ), Device(route="#/narrator").tap("Scan the party in")
    scan(desk, codes_of(phone, AZIZ.id))
    change(desk, lambda aziz: replace(aziz, money=aziz.money + 100))
    change(phone, lambda aziz: replace(aziz, money=aziz.money - 5))
    assert scan(desk, codes_of(phone, AZIZ.id)).app.sheet(AZIZ.id).character.money == AZIZ.money + 100 - 5

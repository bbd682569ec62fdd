"""The table's one question, which covers the damage bars and both numbers of Gears of Fate."""

from characters import ADOORN, sheet_of
from device import Device
from live_table import Room
from sheet_steps import SHEET
from vulcania.engine.state.table_settings import Table

QUESTION = "House values, or your book’s?"
ARMED = sheet_of(holding={"scimitar": "main-hand", "pistol": "off-hand"}).character


def first_hit(*records):
    return Device(ARMED, *records, route=SHEET).tap("Scimitar").tap("Roll", dice=[9])


def test_one_answer_covers_every_bar_and_both_numbers():
    phone = first_hit()
    assert QUESTION in phone.text
    phone.tap("Play with house values").tap("Close").tap("Pistol").tap("Roll", dice=[6])
    assert phone.soup.select_one("[data-damage]").text == "1"  # p. 123
    assert phone.app.table == Table(
        starting_gears=2, vice_gears=1, house_gears=("starting_gears", "vice_gears"), house_bars_everywhere=True
    )


def test_the_mark_on_a_house_bar_opens_its_editor():
    phone = first_hit().tap("Play with house values").tap("House bar").tap("Die 3").tap("Save")
    assert phone.app.catalogue.bars["scimitar"].damage == (1, 1, *[2] * 10)


def test_the_books_values_go_in_before_the_die_is_read():
    phone = first_hit().tap("Use my book’s")
    assert (phone.find("Enter all")["href"], phone.find("Open your book")["href"]) == ("#/settings/bars", "#/book")
    phone.tap("Gears of Fate a player").tap("3").tap("Enter the bar of Scimitar").tap("Die 10").tap("Save")
    assert phone.tap("Go on playing").soup.select_one("[data-damage]").text == "1"
    assert (phone.app.table.starting_gears, phone.app.table.house_gears) == (3, ("vice_gears",))
    assert QUESTION not in phone.tap("Close").tap("Pistol").tap("Roll", dice=[6]).text


def test_what_a_table_answered_piece_by_piece_stays():
    phone = first_hit(Table(starting_gears=4, house_bars=("scimitar",)))
    assert QUESTION not in phone.text
    phone.tap("Close").tap("Pistol").tap("Roll", dice=[6]).tap("Play with house values")
    assert (phone.app.table.starting_gears, phone.app.table.house_gears) == (4, ("vice_gears",))


def test_the_sheet_shows_house_gears_as_such_before_anyone_is_asked():
    phone = Device(ADOORN, route=SHEET)
    assert phone.find("Spend a Gear of Fate, 2 left") and "Gears house value" in phone.text
    assert "house value" not in Device(ADOORN, Table(starting_gears=2), route=SHEET).text


def test_a_seated_phone_is_never_asked_and_takes_the_narrators_answer():
    room = Room(Table())
    phone = room.seat(ARMED).visit(SHEET).tap("Spend a Gear of Fate")
    assert QUESTION not in phone.text and QUESTION in room.host.text
    room.host.tap("Play with house values")
    assert phone.find("Spend a Gear of Fate, 1 left") and "house value" in phone.text
    room.host.visit("#/settings").tap("Gears of Fate a player").tap("5")
    assert (phone.app.table.starting_gears, phone.app.table.house_gears) == (5, ("vice_gears",))


def test_a_phone_that_is_away_plays_on_with_house_values():
    room = Room(Table())
    phone = room.seat(ARMED)
    room.cut(phone)
    assert phone.tap("Spend a Gear of Fate").find("Spend a Gear of Fate, 1 left")
    assert phone.tap("Scimitar").tap("Roll", dice=[9]).soup.select_one("[data-damage]").text == "2"  # p. 124

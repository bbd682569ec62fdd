"""The tools from other games, through their pages."""

import json
from dataclasses import replace

import pytest

from characters import ADOORN
from device import Device
from vulcania.catalogue.airships import airships
from vulcania.character.character import Character
from vulcania_magazine.battles.battle import Battle
from vulcania_magazine.books.ship import Member, Ship
from vulcania_magazine.quests.quest import Quest
from vulcania_web.storage.files import read_file
from vulcania_web.storage.preferences import Preferences
from vulcania_web.storage.records import to_json

TOOLS = "#/narrator/tools"
CREW = (Member(name="Adoorn", shares=60, salary=20_00, character=ADOORN.id), Member(name="Backer", shares=30))
SHIP = Ship(id="s", name="Gull", coinage="sesterzii", crew=CREW).booking(("freight", 1_001_00, ""))


def fill(device, **fields):
    for name, value in fields.items():
        device.fill(name, value)
    return device


def battle_begun(*records):
    device = Device(*records, route=TOOLS).tap("New battle")
    return device.fill("structure-0", "1,000").fill("structure-1", "1 000").tap("Begin", dice=[4, 4, 4, 4])


def only(device, shape):
    (record,) = device.reloaded().app.store.all(shape)
    assert read_file(json.dumps(to_json(record))).records[0] == record
    return record


def test_the_index_names_each_source():
    text = Device(route=TOOLS).text
    assert all(words in text for words in ("Traveller: “Mass Battles”", "“Balancing the Books”", "RuneQuest II"))


def test_an_empty_force_is_refused_at_its_field_and_airships_can_fill_it():
    device = Device(route=TOOLS).tap("New battle").fill("structure-0", "990").tap("Begin")
    assert list(device.app.field_errors) == ["structure-1"]
    assert only(device, Battle).forces[0].structure == 990
    device.send("pages.more_tools.battles.setup.ask_airships", id=only(device, Battle).id, side=1)
    device.fill("count", "3").tap("Add to the fleet")
    assert only(device, Battle).size(1) == 3 * airships()[0].hull
    assert "our adaptation" in device.text


def test_a_turn_takes_real_dice_and_can_be_undone():
    device = battle_begun()
    device.app.store.put(Preferences(real_dice=True))
    device.app.store.commit()
    device.tap("Fight turn 1").tap("6").tap("5").tap("4").tap("4")
    assert "Strength is 10 against 7" in device.text
    assert only(device.tap("Undo"), Battle).turn == 1


def test_characters_traps_boarders_and_retreat():
    device = battle_begun().tap("Add a character").fill("name", "<b>Vas").tap("Save")
    device.tap("Encounter", dice=[5]).fill("first", "2").tap("Throw", dice=[4, 4, 5, 5])
    assert "<b>Vas: A prisoner" in device.text
    device.tap("Set a trap").tap("Throw", dice=[6, 6]).tap("Search").tap("Throw", dice=[1, 1]).tap("Deploy")
    device.tap("Attackers").tap("Boarding team").tap("Close").tap("Send boarders", dice=[5, 5])
    assert "structure" in device.fill("structure", "2000").tap("Captured").app.field_errors
    device.fill("structure", "300").tap("Captured").tap("Defenders").tap("Less Strength").tap("Retreat")
    assert "Victory for Attackers" in device.text
    assert only(device, Battle).strength(1) == 6


@pytest.mark.parametrize("amount", ["lots", "", "-4", "1.5"])
def test_a_bad_amount_is_refused_at_its_field(amount):
    device = fill(Device(SHIP, route=f"{TOOLS}/books/s"), amount=amount).tap("Enter in")
    assert list(device.app.field_errors) == ["amount"]
    assert only(device, Ship) == SHIP


def test_shares_stop_at_100():
    device = Device(SHIP, route=f"{TOOLS}/books/s/crew").tap("Sign someone on")
    assert "10% are left" in fill(device, name="Third", shares="11").tap("Save").app.field_errors["shares"]
    assert only(fill(device, shares="10 %").tap("Save"), Ship).shares_held == 100


def test_payouts_reach_the_sheet_and_one_undo_takes_back_both():
    device = Device(SHIP, ADOORN, route=f"{TOOLS}/books/s").tap("End the month").tap("Pay and start month 2")
    device.tap("Pay dividends").fill("kept", "80").tap("Pay the shareholders")
    paid = device.app.store.need(Character, ADOORN.id)
    assert [(event.text, event.money) for event in paid.history] == [
        ("Salary from Gull", 20),
        ("Dividend from Gull", 541),
    ]
    assert paid.money == 15 + 20 + 541
    assert "Cash, month 2 $170" in device.text
    device.tap("Undo")
    assert device.app.store.need(Character, ADOORN.id).money == 35
    assert "Cash, month 2 $981" in device.text


def test_credits_never_reach_a_sheet():
    device = Device(replace(SHIP, coinage="credits"), ADOORN, route=f"{TOOLS}/books/s")
    device.tap("End the month").tap("Pay and start")
    assert device.app.store.need(Character, ADOORN.id).money == ADOORN.money


def test_outside_credits_a_post_needs_a_salary():
    device = Device(SHIP, route=f"{TOOLS}/books/s/crew").tap("Sign someone on")
    assert list(fill(device, name="Vas", position="pilot").tap("Save").app.field_errors) == ["salary"]
    assert only(fill(device, salary="0").tap("Save"), Ship).fixed_costs == 20_00


def test_a_month_waits_for_the_salary_that_a_change_of_currency_took_away():
    crew = (Member(name="Adoorn", position="pilot", skill=3, character=ADOORN.id),)
    ship = replace(SHIP, coinage="credits", pay_by_skill=True, crew=crew)
    device = Device(ship, ADOORN, route=f"{TOOLS}/books/s/crew")
    assert "9,000" in device.text  # p. 43: 3,000 for each level of Pilot
    assert "9,000" not in device.tap("Change terms").fill("coinage", "sesterzii").tap("Save").text
    assert "no salary yet" in device.tap("Reports").text
    assert "no salary yet" in device.tap("Ledger").tap("End the month").tap("Pay and start").toast
    device.tap("Agree one").fill("per_level", "10").tap("Save").tap("Pay and start")
    assert device.app.store.need(Character, ADOORN.id).money == ADOORN.money + 30


def test_the_articles_fee_and_bonus_are_only_for_credits():
    company = replace(SHIP, form="company")
    in_credits = Device(replace(company, coinage="credits"), route=f"{TOOLS}/books/s/crew")
    assert "200 to register" in in_credits.tap("Free trader").toast  # p. 42
    assert "add Cr. 1,000 to" in in_credits.tap("Reports").tap("Throw", dice=[6, 6, 1]).text  # p. 44
    device = Device(company, route=f"{TOOLS}/books/s/crew")
    assert list(device.tap("Pay the fee").app.field_errors) == ["fee"]
    assert "$5 to register" in device.fill("fee", "5").tap("Pay the fee").toast
    assert "add a bonus of your choice" in device.tap("Reports").tap("Throw", dice=[6, 6, 1]).text


def test_paying_more_than_the_ship_has_takes_an_override():
    device = (
        Device(SHIP, route=f"{TOOLS}/books/s/crew").tap("Set the monthly bills").fill("mortgage", "2 000").tap("Save")
    )
    device.tap("Ledger").tap("End the month").tap("Pay and start")
    assert only(device, Ship).month == 1
    assert "−$1,019" in device.tap("Override").text


def test_reports_and_the_one_roll():
    device = Device(SHIP, route=f"{TOOLS}/books/s/reports")
    assert "3 a month break even" in fill(device, price="10", cost="2").tap("How many").text
    assert "keeps flying" in device.tap("Throw", dice=[4, 4, 1]).text
    assert "Cash $1,001" in device.soup.select_one(".chart > svg")["aria-label"]


def test_a_long_ledger_shows_a_page_at_a_time_and_exports_whole():
    ship = SHIP.booking(*(("fuel", 1_00, f"Stop {number}") for number in range(300)))
    device = Device(ship, route=f"{TOOLS}/books/s").tap("Older")
    assert "Stop 284 " in device.text
    assert "Stop 285 " not in device.text
    (file,) = device.tap("Strike out").tap("Export as CSV").commands("download")
    assert (file["name"], len(file["text"].splitlines())) == ("gull-ledger.csv", 301)
    assert "Stop 284," not in file["text"]


def test_a_ship_is_shared_like_any_record():
    assert "Gull" in Device(SHIP, route=f"{TOOLS}/books/s").tap("More").tap("Export or share").soup.dialog.h2.text


def test_rename_delete_and_undo():
    device = Device(SHIP, route=f"{TOOLS}/books/s").tap("More").fill("name", "Tern").tap("Rename")
    assert not device.tap("More").tap("Delete").app.store.all(Ship)
    assert only(device.tap("Undo"), Ship) == replace(SHIP, name="Tern")


def test_a_sample_spirit_brings_its_persistence_to_the_quest():
    device = Device(route=f"{TOOLS}/spirits").fill("kind", "guardian").tap("Seek Watchword").tap("Begin")
    device.fill("lore", "50").tap("Roll Lore", dice=[20]).tap("Success")
    assert "against 40%" in device.fill("spirit_walking", "70").tap("Search", dice=[4, 10, 90]).text
    assert only(device, Quest).spirit.intensity == 3


def test_roaming_to_a_bargain():
    device = Device(route=TOOLS).tap("New quest").tap("Just roam").tap("Roam", dice=[30, 2]).tap("Approach it")
    fill(device.tap("Neutral", dice=[50]), influence="60", persistence="70").tap("Negotiate", dice=[3, 99])
    device.tap("Critical").tap("Roll its request", dice=[4, 1]).tap("Barter", dice=[1, 8]).tap("Agree")
    quest = only(device, Quest)
    assert (quest.spirit.name, quest.ally, quest.difficulty, quest.stage) == ("Nymph", True, "Hard", "done")


def test_a_boarding_team_sets_out_once_a_turn():
    device = battle_begun().tap("Attackers").tap("Boarding team").tap("Close").tap("Send boarders", dice=[1, 1])
    assert "Send boarders" not in device.text
    assert "Send boarders" in device.tap("Fight", dice=[4, 4, 4, 4]).text


def test_a_second_lore_roll_starts_from_the_first_ones_modifiers():
    device = Device(route=f"{TOOLS}/spirits").fill("kind", "guardian").tap("Seek Watchword").tap("Begin")
    fill(device, lore="30", augment="4", place="10", shared="2", standing="allied", holy=True)
    assert "against 94%" in device.tap("Roll Lore", dice=[99]).text  # 30 + 4 + 10 + 2 × 5 + 20 + 20
    assert "against 114%" in device.tap("Failure").tap("Roll Lore", dice=[99]).text  # and 20 for the research


def test_reports_show_closed_months_and_quarters():
    ship = SHIP
    for month in range(2, 6):
        ship = replace(ship, month=month).booking(("freight", month * 100_00, ""))
    device = Device(ship, route=f"{TOOLS}/books/s/reports").tap("Month").tap("Earlier period").tap("Earlier period")
    assert "Month 3, closed" in device.text and "Profit $300" in device.text
    assert "Months 1 to 3, closed" in device.tap("Quarter").tap("Earlier period").text
    assert "Profit $1,501" in device.text and device.find("Earlier period").has_attr("disabled")

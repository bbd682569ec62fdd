"""A newcomer's first minutes: the primer, the first fight, the ready-made characters and the Actions list."""

import random
from dataclasses import replace

import pytest

from characters import ADOORN, pregen
from device import Device, label_of
from live_table import Room
from sheet_steps import phone_with
from vulcania.catalogue.catalogue import BOOK
from vulcania.engine.state.table_settings import Table
from wandering import SeededDice

FIRST_FIGHT = "#/fight/first-fight"
NEXT_STEP = ("#ask .primary", "#ask button", ".dock [data-chance]", ".targets [aria-pressed=false]", ".dock .primary")


def lesson(device, id):
    return " ".join(device.soup.select_one(f"#{id}").get_text(" ").split())


def test_how_to_play_is_on_the_front_page_under_rules_and_in_the_search():
    for device in (Device(), Device(ADOORN), Device(route="#/compendium")):
        assert device.tap("How to play").route == "#/learn"
    for typed in ("how to play", "tutorial", "how do I play"):
        assert Device(route="#/compendium").fill("typed", typed).tap("How to play").route == "#/learn"


def test_the_primer_rolls_by_the_rules_and_saves_nothing():
    phone = Device(route="#/learn").tap("Roll Athletics", dice=[7])
    assert "Success Rolled 7 + 5 Athletics = 12 against 10" in lesson(phone, "tests")
    assert "Catastrophic Failure Rolled 1" in lesson(phone.tap("Try 1"), "opportunities")
    assert "Success with Opportunity" in lesson(phone.tap("Try 11"), "opportunities")
    phone.tap("Maneuver: aim").tap("Action: shoot", dice=[9])
    assert "+ 1 Aimed" in lesson(phone, "turn") and "against 6 A hit" in lesson(phone, "turn")  # p. 305
    assert "against 9 Raul loses Wounds" in lesson(phone.tap("Roll Dodge", dice=[2]), "turn")
    assert not phone.storage.texts


def test_a_gear_in_the_primer_passes_to_the_narrator_and_cannot_reroll_a_1():
    phone = Device(route="#/learn").tap("Roll Cunning", dice=[1])
    assert "Spend a Gear:" not in phone.text
    phone.tap("Roll Cunning", dice=[3]).tap("Spend a Gear: roll again", dice=[10]).tap("Spend a Gear: an Opportunity")
    assert "Success with Opportunity Rolled 10" in lesson(phone, "gears")
    assert "Yours 0 Passed to the Narrator 2" in lesson(phone, "gears")


def played_out(device):
    """Take whichever step the fight offers, and give all that the coach said."""
    said = []
    while coach := device.soup.select_one("#coach"):
        said.append(coach.b.text)
        assert len(said) < 150, said[-5:]
        control = next(each for step in NEXT_STEP for each in device.screen.select(f"{step}:not([disabled])"))
        device.tap(label_of(control.find_parent("button") or control))
    return said


@pytest.mark.parametrize("seed", range(3))
def test_the_first_fight_explains_itself_and_leaves_the_users_records_alone(seed):
    phone = Device(ADOORN, pregen("raul-van-goof"), route="#/learn", dice=SeededDice(random.Random(seed)))
    before = dict(phone.storage.texts)
    said = played_out(phone.tap("Try a first fight"))
    assert said[0] == "A crooked officer." and {"A hit.", "A miss."} & {*said}
    assert "A crooked officer" in phone.tap("Fight again").text
    assert "Adoorn" in phone.deliver({"leaving": True}).tap("Leave the first fight").tap("Choose a character").text
    assert (phone.storage.texts, phone.app.table) == (before, Table())


def test_only_the_practice_fights_own_pages_are_practice():
    phone = Device(route=FIRST_FIGHT).visit("#/characters/first-fight").tap("Wound 3")
    assert "Nothing that you do here is kept" in phone.text and not phone.storage.texts
    phone.visit("#/characters").tap("Play Aziz")
    assert "Aziz Jabhar" in phone.reloaded().text
    assert "A crooked officer" in phone.visit(FIRST_FIGHT).reloaded().text


def test_a_character_of_the_users_with_the_practice_id_is_still_theirs():
    phone = Device(replace(ADOORN, id="first-fight"), route="#/characters/first-fight")
    assert "Adoorn" in phone.text and not phone.soup.select("#coach")


def test_there_is_no_practice_at_a_live_table():
    assert "Try a first fight" not in Room().seat(ADOORN).visit("#/learn").text


def test_each_ready_made_character_has_a_pitch_and_a_face_of_their_own():
    cards = Device().soup.select(".ready .card")
    assert len({each.select_one(".pitch").text for each in cards}) == 6
    assert len({str(each.select_one(".medallion svg")) for each in cards}) == 6


def test_a_weapon_row_shows_its_damage():
    phone = phone_with({"scimitar": "main-hand"})
    assert "1–3 damage (house)" in phone.find("Scimitar").text  # a sword never reaches 4 (p. 130)
    assert "1 damage · Brawl" in phone.find("Unarmed").text  # p. 115


def test_actions_lists_a_turn_with_this_characters_numbers():
    phone = phone_with({"pistol": "main-hand"}).tap("Actions")  # his Movement is 4
    rows = {
        each.span.text: (each.find_previous("h3") and each.find_previous("h3").text, each.small.text)
        for each in phone.screen.select(".entry")
    }
    assert rows["Move"] == ("For your Maneuver", "Up to 4 cubitus.")
    assert rows["Run"][1].startswith("8 cubitus") and "3 to 6 cubitus" in rows["Charge"][1]  # p. 114
    assert rows["Reload the Pistol"] == ("For the whole round", "It takes two rounds running.")  # p. 142
    assert rows["Cover Fire"][0] == "For the whole round"
    assert phone.tap("Attack with Pistol").find("Roll")


def test_actions_leaves_out_what_needs_a_gun_and_each_row_opens_its_rule():
    phone = phone_with({"scimitar": "main-hand"}).tap("Actions")
    assert not any(words in phone.text for words in ("Aim", "Reload", "Cover Fire"))
    aziz = Device(pregen("aziz-jabhar"), route="#/characters/aziz-jabhar").tap("Actions")
    opened = [each["data-args"] for each in aziz.screen.select('.entry[data-action$="entry.show"]')]
    assert len(opened) > 14 and all(any(f'"{rule.id}"' in each for rule in BOOK.rules) for each in opened)

import re
from dataclasses import replace

import pytest

from building import SKILL_POINTS, UP_TO_NAME, UP_TO_SKILLS
from characters import ADOORN, pregen
from device import Device
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.character.creation.draft import Draft
from vulcania.character.creation.legality import flags
from vulcania_web.components.building.work import HEADINGS

RICH_START = ("Build", "From scratch", "Itteghasp", "Next", "Family Business")


def tapping(phone, *labels):
    """A step's heading goes to that step."""
    for label in labels:
        if label in HEADINGS.values():
            phone.tap("All steps")
        phone.tap(label)
    return phone


def only_sheet(phone):
    (character,) = phone.app.store.all(Character)
    return phone.app.sheet(character.id)


@pytest.fixture
def named():
    """Lawrence's Wanderer on the step that asks for a name."""
    return tapping(Device(), *UP_TO_SKILLS, *SKILL_POINTS, *UP_TO_NAME).fill("name", " Adoorn ")


def test_lawrence_builds_his_wanderer(named):
    assert ": Muscular (Table 1.2" in named.text
    assert "Everything is by the book" in named.tap("Next").text
    sheet = only_sheet(named.tap("Start playing"))
    assert (sheet.character.name, sheet.character.money, sheet.character.arts) == ("Adoorn", 15, ("explorer", "scout"))
    assert (sheet.character.attribute_points, sheet.character.skill_points) == (
        ADOORN.attribute_points,
        ADOORN.skill_points,
    )
    assert {each.item: each.quantity for each in sheet.character.equipment}["tomahawk"] == 5
    assert [each.entry.name for each in sheet.wielded] == ["Machete"]
    assert named.soup.h1.text == "Adoorn"
    assert not named.app.store.all(Draft)


def test_a_closed_choice_says_why_and_a_reload_loses_nothing():
    phone = tapping(Device(), *UP_TO_SKILLS, "More Luck", "More Senses")
    assert phone.toast == "With Mind 1, Senses stops at a Bonus of 2 (p. 42)."
    assert "5 Skill points left" in phone.reloaded().text
    assert "Evade 2" in phone.text
    assert "only for characters from Ketniv (p. 36)" in tapping(phone, "Past Experience").text
    assert "p. 19" in tapping(phone, "Attributes", "More Stamina").toast
    assert "Go on building" in phone.visit("#/characters").text


def test_changing_an_earlier_step_flags_what_it_breaks(named):
    tapping(named, "Origin", "Ketniv")
    assert "Trait Choose a trait" in named.tap("All steps").text
    named.tap("Close")
    tapping(named, "Attributes", "Less Stamina", "More Mind")
    assert "Athletics starts with a Bonus of 3, and Stamina 1 allows 2 (p. 42)" in named.text
    assert tapping(named, "Review", "Start playing").toast.startswith("Not ready yet")
    assert not named.app.store.all(Character)
    assert "Stamina 1 allows 2" in tapping(named, "Override", "Growth").text


def test_the_shop_never_overspends(named):
    tapping(named, "Equipment", "The Outfitter", "Goods", "Buy Rope", "Buy Rope", "Buy Rope", "Put back Rope")
    assert "$5 left" in named.text
    assert named.fill("words", " KATANA").tap("Buy Katana").toast == "Katana costs $900, and $5 is left (p. 47)."
    character = only_sheet(tapping(named, "Review", "Start playing")).character
    assert (character.money, character.equipment[-1].item, character.equipment[-1].quantity) == (5, "rope", 2)


def test_the_review_counts_bought_armor():
    phone = tapping(Device(), *RICH_START, "Past Experience", "Medic", "Review")

    def shown():
        return [int(re.search(rf"{name} (\S+)", phone.text)[1].replace("−", "-")) for name in ("Dodge", "Movement")]

    bare = shown()
    tapping(phone, "Equipment").fill("words", "lorica")
    tapping(phone, "Buy Lorica", "Review")
    assert shown() == [number - 2 for number in bare]  # its Encumbrance (p. 158)


def test_shopping_that_a_later_change_makes_too_dear_is_flagged():
    phone = tapping(Device(), *RICH_START, "Past Experience", "Medic", "Equipment")
    assert "$820 left" in phone.text
    tapping(phone, "The Cutler", "Buy Nun", "Trait", "Duelist")
    assert "The shopping costs $400 more than the starting money" in phone.text


def test_a_veteran_starts_with_points_and_money_to_spend(named):
    named.tap("Next").fill("rank", "veteran").tap("Start playing").tap("Spend for me")
    sheet = only_sheet(named)
    assert (sheet.build.total_bonus, sheet.build.rank, sheet.character.money) == (25, "veteran", 3515)
    assert not flags(sheet.build)


def test_a_paper_sheet_keeps_its_numbers_and_its_breaks_are_flagged():
    phone = tapping(Device(), "Type in a paper", "Nuugard", "Past Experience", "Tayo Monk", "Arts", "Guru")
    tapping(phone, "Attributes and Skills")
    for name, number in {"stamina": "6", "mind": "0", "brawl": " 9", "discipline": "1"}.items():
        phone.fill(name, number)
    assert "Type 0 to 6" in phone.fill("dexterity", "7").text
    phone.fill("dexterity", "")
    tapping(phone, "Equipment").fill("money", "1234").tap("Remove Shandian").fill("words", "katana").tap("Add Katana")
    tapping(phone, "Name and story").fill("name", "Old Hand").tap("Next").tap("Start playing")
    sheet = only_sheet(phone)
    assert (sheet.skills["brawl"].value, sheet.skills["discipline"].value, sheet.character.money) == (15, 1, 1234)
    owned = {each.item: each.quantity for each in sheet.character.equipment}
    assert (owned["shandian"], owned["katana"]) == (2, 1)
    text = phone.tap("Growth").text
    for flag in (
        "only for characters from Ketniv",
        "Guru needs Sensei",
        "Brawl has a Bonus of 9",
        "Discipline is 1 lower",
    ):
        assert flag in text


def test_a_choice_can_be_changed_in_play_without_touching_the_rest():
    xyiu = pregen("xyiu-hunda")
    phone = tapping(Device(xyiu, route="#/characters/xyiu-hunda"), "More", "Change earlier", "Past Experience", "Medic")
    changed = only_sheet(phone).character
    assert (changed.arts, changed.choices) == (("surgeon",), {})
    assert (changed.equipment, changed.money) == (xyiu.equipment, xyiu.money)
    assert only_sheet(phone.tap("Undo")).character == xyiu


def test_an_art_that_was_paid_for_outlasts_a_past_experience_that_grants_it():
    phone = Device(replace(ADOORN, money=500), route="#/characters/adoorn/learn").tap("Surgeon").tap("Learn for $500")
    tapping(phone.visit("#/characters/adoorn/build/past"), "Medic", "Wanderer")
    assert {*only_sheet(phone).character.arts} == {"explorer", "scout", "surgeon"}


@pytest.mark.parametrize("wide", [False, True])
@pytest.mark.parametrize("draft", ["new", "paper"])
def test_every_step_can_be_opened_first(draft, wide):
    phone = Device(route=f"#/characters/{draft}/build/origin", wide=wide)
    for _ in range(8):
        phone.tap("Next")
    assert "at least an Origin, a Past Experience and a name" in phone.tap("Start playing").toast


def on_paper(past, *things):
    phone = tapping(Device(), "Type in a paper", "Itteghasp", "Past Experience", past, "Equipment")
    for thing in things:
        phone.fill("words", thing).tap(f"Add {thing}")
    return phone


def played(phone):
    return only_sheet(tapping(phone, "Name and story").fill("name", "Old Hand").tap("Next").tap("Start playing"))


def test_a_paper_sheets_grafts_arrive_fitted_and_a_spare_stays_loose():
    names = [BOOK.items[f"graft-{id}"].name for id in ("propulsor", "wings", "wings")]
    equipment = played(on_paper("Medic", "Drone", *names)).character.equipment
    grafts = sorted((each.item, each.quantity, bool(each.fitted_to)) for each in equipment if "graft" in each.item)
    assert grafts == [("graft-propulsor", 1, True), ("graft-wings", 1, False), ("graft-wings", 1, True)]


def test_a_paper_sheet_gets_only_the_vials_that_it_lists():
    phone = tapping(on_paper("Medic"), "Remove Antibiotics", "Remove Antibiotics", "Remove Regeneration Tonic")
    owned = {each.item: each.quantity for each in played(phone).character.equipment}
    assert [owned.get(id) for id in ("antibiotics", "regeneration-tonic", "universal-antidote")] == [None, 1, 2]


def test_a_paper_sheet_has_a_place_for_points_mutilations_and_loot():
    phone = on_paper("Medic").fill("words", "Cipher key").tap("Add “Cipher key”")
    lost = next(each for each in BOOK.mutilations if not each.rerolls)
    tapping(phone, "Attributes and Skills").fill("unspent", "3").tap(lost.name)
    sheet = played(phone)
    assert (sheet.character.growth_points, sheet.character.mutilations) == (3, (lost.id,))
    assert "Cipher key" in [thing.name for _, thing in sheet.owned]


def test_a_draft_resumes_where_something_is_left_to_do():
    phone = tapping(Device(), *RICH_START)
    assert phone.visit("#/characters").tap("Go on building").route.endswith("/attributes")

from dataclasses import replace

from characters import ADOORN
from device import Device

RICH = replace(ADOORN, money=2000)


def test_a_growth_point_can_raise_an_attribute_and_be_taken_back():
    phone = Device(ADOORN, route="#/characters/adoorn/growth").tap("More Growth Points").tap("Raise Reflexes")
    assert phone.toast == "Reflexes Bonus to 2. Dexterity rose to 3."
    assert "Reflexes 5" in phone.reloaded().text
    phone.tap("Take points back").tap("Take a point from Reflexes")
    character = phone.app.sheet("adoorn").character
    assert (character.growth, character.growth_points) == ({}, 1)


def test_a_limit_refuses_with_its_page_and_an_override_shows():
    phone = Device(replace(ADOORN, growth_points=2), route="#/characters/adoorn/growth").tap("Raise Luck")
    assert phone.tap("Raise Luck").toast == "With Magnetism 1, Luck stops at a Bonus of 2 (p. 219)."
    text = phone.tap("Override").text
    assert "Luck Bonus to 3 (override)" in text
    assert "Luck has a Bonus of 3, and Magnetism 1 allows 2" in text


def test_the_tree_shows_what_is_known_open_and_missing():
    phone = Device(RICH, route="#/characters/adoorn/learn")
    for label in ("Scout Known", "Fencer $700", "Swordsman Needs Fencer, Expert Rank"):
        assert phone.find(label)
    assert phone.find("Fencer").parent.ul.b.text == "Swordsman"
    assert "needs Fencer and Expert Rank (p. 9" in phone.tap("Swordsman").tap("Learn for").toast


def test_learning_costs_money_asks_for_picks_and_is_in_the_history():
    phone = Device(RICH, route="#/characters/adoorn/learn").tap("Aviator").tap("Learn for $800")
    phone.tap("Geographic (Ketniv)").tap("Geographic (Balastoc)").tap("Done")
    sheet = phone.app.sheet("adoorn")
    assert (sheet.character.money, sheet.build.has("knowledges", "geographic-ketniv")) == (1200, True)
    assert "−$800" in phone.tap("Back").text


def test_a_teacher_may_ask_for_a_favor_instead():
    phone = Device(ADOORN, route="#/characters/adoorn/learn").tap("Fencer")
    assert phone.tap("Learn for $700").toast == "Fencer costs $700, and Adoorn has $15 (p. 84)."
    assert "less than $0" in phone.fill("price", "-5").tap("Pay this").toast
    assert phone.fill("price", "0").tap("Pay this").find("Fencer Known")
    assert phone.tap("Fencer").tap("Give it up").find("Fencer $700, $685 short")


def test_several_points_are_added_and_spent_in_one_tap_each():
    phone = Device(ADOORN, route="#/characters/adoorn/growth").tap("Add several").tap("+4")
    # Dexterity 2 allows a Bonus of 3, but the first point is its Skills' fourth and raises it to 3 (pp. 42, 219).
    character = phone.tap("+3 to Reflexes").app.sheet("adoorn").character
    assert (character.growth, character.growth_points) == ({"reflexes": 3}, 1)
    assert "Dexterity 3 allows +4" in phone.text
    assert phone.tap("Undo").app.sheet("adoorn").character.growth_points == 4


def test_a_new_rank_says_what_it_opened():
    nearly = replace(RICH, arts=(*RICH.arts, "fencer"), growth={"reflexes": 3, "brawl": 1}, growth_points=1)
    phone = Device(nearly, route="#/characters/adoorn/growth").tap("Raise Luck")
    assert "Adoorn is now Expert Skill points under one Attribute 8 → 11" in phone.text  # Table 1.3
    assert "Swordsman" in phone.screen.ul.text
    assert "Mower" in phone.screen.details.text
    assert "Master of Arms" not in phone.text
    assert phone.tap("Swordsman").tap("Learn for $1,000").app.sheet("adoorn").build.has("arts", "swordsman")


def test_arts_are_searched_and_filtered_to_what_can_be_learned_now():
    phone = Device(replace(ADOORN, money=500), route="#/characters/adoorn/learn").tap("Can learn now")
    names = [each.text for each in phone.soup.select(".option b")]
    assert names == ["Juggler", "Infiltrator", "Gambler", "Investigator", "Surgeon"]
    assert "the cheapest open Art costs $700" in phone.fill("words", "sword").text
    assert phone.tap("All").fill("words", " PISTOL ").find("Gunslinger")
    assert "No Art matches" in phone.fill("words", "zzz").text


def test_a_duplicate_goes_its_own_way():
    phone = Device(RICH, route="#/characters/adoorn/growth").tap("More").tap("Duplicate")
    assert phone.soup.h1.text == "Adoorn 2"
    copy = phone.tap("Growth").tap("More Growth Points").app.sheet(phone.route.split("/")[2]).character
    assert (copy.growth_points, copy.money, copy.skill_points) == (1, 2000, RICH.skill_points)
    assert [each.item for each in copy.equipment] == [each.item for each in RICH.equipment]
    assert phone.reloaded().app.sheet("adoorn").character == RICH

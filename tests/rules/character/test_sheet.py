import pytest

from characters import sheet_of
from vulcania.character.inventory.places import put
from vulcania.character.rolls import attack_test, indicator_test, skill_test
from vulcania.core.skills import INDICATORS, rank_for


def values(totals):
    return [total.value for total in totals.values()]


def indicators(sheet):
    return {indicator: sheet.indicator(indicator).value for indicator in INDICATORS}


def test_lawrences_character_comes_out_as_on_pages_45_and_46():
    sheet = sheet_of()
    assert values(sheet.build.attributes) == [4, 2, 2, 1]
    assert values(sheet.skills) == [7, 4, 4, 6, 3, 3, 2, 3, 4, 2, 4, 2, 1, 1, 1, 2]
    assert indicators(sheet) == {"initiative": 2, "dodge": 3, "evade": 2, "movement": 4, "wounds": 7}
    assert sheet_of(trait="ferocious").wounds.value == 6


@pytest.mark.parametrize(
    ("points", "rank"), [(17, "newbie"), (18, "expert"), (34, "veteran"), (35, "heroic"), (54, "legendary")]
)
def test_ranks_follow_table_1_3(points, rank):
    assert rank_for(points) == rank


def test_an_attribute_rises_at_10_and_18_and_stops_at_6():
    assert sheet_of(growth={"brawl": 5}).build.attributes["stamina"].value == 5
    assert sheet_of(growth={"brawl": 6, "strength": 7}).build.attributes["stamina"].value == 6


def test_encumbrance_lowers_all_but_wounds():
    sheet = sheet_of(holding={"lorica": "worn"})
    assert indicators(sheet) == {"initiative": 0, "dodge": 1, "evade": 0, "movement": 2, "wounds": 7}
    assert sheet.damage_reduction.value == 1
    assert sheet_of(holding={"lorica": "carried"}).damage_reduction.value == 0


def test_a_dodge_takes_the_best_wielded_defense_and_the_shield():
    def dodge(holding):
        return indicator_test(sheet_of(holding=holding), "dodge").bonus.value

    assert dodge({"pistol": "main-hand", "main-gauche": "off-hand"}) == 3 + 3
    assert dodge({"pistol": "main-hand", "main-gauche": "carried"}) == 3 - 3
    assert dodge({"schiavona": "main-hand", "shield": "off-hand"}) == 3 + 1 + 1


def test_the_last_wound_costs_1_on_tests_and_half_the_movement():
    sheet = sheet_of(wounds_lost=6)
    assert (skill_test(sheet, "athletics").bonus.value, sheet.movement.value) == (6, 2)
    assert skill_test(sheet_of(wounds_lost=5), "athletics").bonus.value == 7


def test_prone_changes_dodge_evade_and_attacks_but_no_other_test():
    sheet = sheet_of(suffering=["prone"])
    assert [indicator_test(sheet, each).bonus.value for each in ("dodge", "evade")] == [3 - 2, 2 + 2]
    assert attack_test(sheet, sheet.weapons[0]).bonus.value == 4 - 1 - 3
    assert skill_test(sheet, "brawl").bonus.value == 4


def test_a_toggle_is_offered_on_its_skill_and_not_on_an_attack_with_that_skill():
    sheet = sheet_of(personality="seducer", holding={"saber": "main-hand"})

    def offered(test):
        return [term.value for term in test.bonus.toggles if "seducer" in term.toggle]

    assert offered(skill_test(sheet, "athletics")) == [2]
    assert offered(attack_test(sheet, sheet.weapons[0])) == offered(skill_test(sheet, "luck")) == []


def test_an_untrained_alchemist_needs_an_11_and_blows_up_on_a_2():
    sheet = sheet_of(holding={"iuppiter": "main-hand"})
    test = attack_test(sheet, sheet.weapons[0])
    assert (test.unproficient, test.catastrophe_up_to) == (True, 2)


def test_taking_a_rifle_in_both_hands_stows_the_machete():
    sheet = sheet_of()
    equipment = put(sheet.character, sheet.catalogue, "rifle", "both-hands").equipment
    assert [each.place for each in equipment] == ["carried", "both-hands"]


def test_missing_content_is_named_and_the_rest_still_adds_up():
    sheet = sheet_of(arts=("juggling-knives",), holding={"ray-gun": "main-hand"})
    assert sheet.missing == ["juggling-knives", "ray-gun"]
    assert sheet.skills["athletics"].value == 7

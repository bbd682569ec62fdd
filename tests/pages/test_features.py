"""Arts and things that have rules of their own, tapped from the sheet."""

import pytest

from sheet_steps import SHEET, conditions, offered, owned, phone_with, sheet
from vulcania.character.character import Possession


def test_terror_added_by_hand_empties_the_hands():
    phone = phone_with().tap("Condition").tap("Terrorized")
    assert (sheet(phone).wielded, conditions(phone)) == ([], ["terrorized"])
    assert "−2 places" in phone_with(arts=()).tap("Condition").tap("Slowed").toast
    assert "cannot be Slowed" in phone.tap("Slowed").toast  # a Scout


def synthesized(dose, die=12):
    phone = phone_with({"aculeus": "main-hand"}, {"wounds_lost": 2}, arts=("master-biopsist",))
    return phone.tap("Actions").tap("Synthesize").tap(dose).tap("Roll", dice=[die]).tap("Done")


def test_an_aculeus_shoots_its_dose_once():
    phone = synthesized("Sopor").tap("Aculeus Senses").tap("Roll", dice=[9])
    assert ("Sopor" in phone.soup.select_one(".notice").text, conditions(phone)) == (True, [])
    assert "holds no dose" in phone.tap("Roll").toast


def test_a_synthesized_dose_needs_its_complexity_and_spoils():
    assert conditions(synthesized("Sopor", 7)) == []  # 7 + 2 against 10
    assert conditions(synthesized("Sopor", 8).reloaded()) == ["synthesized-dose/sopor"]
    assert conditions(synthesized("Sopor").tap("Recovery").tap("5 min")) == []


def test_an_aculeus_leaks_on_a_1_and_can_dose_a_friend():
    assert conditions(synthesized("Sopor").tap("Aculeus Senses").tap("Roll", dice=[1]).tap("Suffer it")) == ["asleep"]
    phone = synthesized("Potio").tap("Actions").tap("Dose a Friend").tap("Bo").tap("Roll", dice=[5])
    assert (sheet(phone, "bo").character.wounds_lost, conditions(phone)) == (1, [])


def charged(feature, item):
    phone = phone_with(arts=("entropic-architect", "biopsist-architect"), skill_points={"handicraft": 9})
    return phone.tap("Actions").tap(feature).tap(item).tap("Roll", dice=[10])


def test_an_instant_flagrant_is_thrown_next_round_for_2_damage():
    phone = charged("Instant Creation", "Flagrant")
    assert "against 18" in phone.text  # its Complexity + 2 (p. 85)
    phone.tap("Done").tap("Next round").tap("Actions").tap("Throw It").tap("2").tap("Roll", dice=[11])
    assert "against 10" in phone.text
    assert "Everyone in the area: 2 damage. Everyone in the area: Burning" in phone.text
    assert conditions(phone) == []


def test_a_charge_kept_too_long_goes_off_in_the_hands():
    phone = charged("Instant Creation", "Flagrant").tap("Done").tap("Next round").tap("Next round")
    assert (sheet(phone).character.wounds_lost, conditions(phone)) == (2, [])


def test_a_bottled_toxin_lasts_one_round():
    phone = charged("Detonate", "Sopor").tap("Done").tap("Actions").tap("Throw It").tap("1").tap("Roll", dice=[9])
    assert "Everyone in the area: Asleep , for 1 round" in phone.text


@pytest.mark.parametrize("feature", ["Infestation", "Living Armor", "Intelligent Armor", "Eye of the", "Living Whip"])
def test_a_swarms_arts_need_the_swarm(feature):
    arts = ("magister-micron-omega", "primus-micron-omega")
    without, hurt = (
        phone_with(arts=arts),
        phone_with(arts=arts, equipment=(Possession(item="nanodrones", recharging=60),)),
    )
    for phone in (without, hurt):
        assert "Nanowhip" not in phone.text
        assert "only with a swarm" in phone.tap("Actions").tap(feature).toast
    phone = phone_with({"nanodrones": "carried"}, arts=arts)
    assert "Nanowhip" in phone.text
    toast = phone.tap("Actions").tap(feature).app.toast
    assert not toast.refused if toast else phone.find("Roll")


@pytest.mark.parametrize(("thing", "name"), [("cingulum", "Cingulum"), ("lacerta", "Lacerta")])
def test_only_the_two_loaded_mutagens_are_free(thing, name):
    phone = phone_with({thing: "worn", "potio": "carried", "cortex": "carried", "furor": "carried"})
    phone.visit(f"{SHEET}/gear").tap(name).tap("Load Potio").tap("Load Cortex")
    assert "Load Furor" not in phone.text
    phone.visit(SHEET).tap("Actions")
    assert ("Take Potio Free" in phone.text, "Take Furor Action" in phone.text) == (True, True)
    phone.tap("Take Potio").tap("Roll", dice=[5])
    assert (sheet(phone).character.possession(thing).doses, "potio" in owned(phone)) == (("cortex",), False)
    phone.tap("Done").tap("Gear").tap("Cortex").tap("Sell")
    assert sheet(phone).character.possession(thing).doses == ()


def test_a_machinist_picks_the_gizmo_and_forces_it_once_a_cycle():
    spent = tuple(Possession(id=id, item=id, place="worn", recharging=300) for id in ("brachium", "impulsus"))
    phone = phone_with(arts=("tecnicus",), equipment=spent).tap("Actions").tap("Machinist").tap("Impulsus")
    assert "= 10 against 10" in phone.tap("Roll", dice=[8]).text
    phone.tap("Done").tap("Actions").tap("Jump").tap("Actions").tap("Machinist")
    assert "full cycle" in phone.tap("Impulsus").toast
    phone.visit(f"{SHEET}/recovery").tap("5 min").visit(SHEET).tap("Actions").tap("Jump").tap("Actions")
    assert "pressure" in phone.tap("Machinist").tap("Roll", dice=[8]).text
    assert sheet(phone).character.possession("impulsus").recharging == 0


def test_mechanical_diagnosis_adds_the_damage():
    phone = phone_with(arts=("aviator",)).tap("Actions").tap("Mechanical Diagnosis").tap("12").tap("Critical")
    assert "against 16" in phone.tap("Roll", dice=[5]).text  # Table 2.17


def test_extended_touch_costs_1_for_each_further_mind():
    phone = phone_with(arts=("magister-psi", "primus-psi")).tap("Actions").tap("Illusion").tap("5")
    assert "− 4 Extended Touch" in phone.tap("Roll", dice=[5]).text


@pytest.mark.parametrize(("arts", "total"), [(("explorer",), 8), ((), 6)])
def test_a_team_of_animals_gives_2_only_to_the_proficient(arts, total):
    phone = phone_with({"animal-drawn-vehicle": "carried"}, arts=arts).tap("Actions").tap("Urge On")
    assert phone.tap("Roll", dice=[5]).soup.select_one(".result-total").text == str(total)


def test_an_engine_needs_driving_and_an_ace_adds_to_it():
    assert "Proficiency in Driving" in phone_with({"steamcycle": "carried"}).tap("Actions").tap("Drive").toast
    phone = phone_with({"steamcycle": "carried"}, arts=("aviator",)).tap("Actions").tap("Drive")
    assert "= 10 against 8" in phone.tap("Roll", dice=[5]).text  # Insight 2, Ace 2, Technical Knack 1


@pytest.mark.parametrize(
    ("roll", "bonus"), [("Initiative", 0), ("Discipline", 0), ("Saber", 2), ("Andromedus", 2), ("Brawl", 2)]
)
def test_impetus_adds_2_to_stamina_and_melee_only(roll, bonus):
    holding = {"saber": "main-hand", "andromedus": "off-hand"}
    plain, dosed = (
        phone_with(holding, suffering=each).tap(roll).soup.select_one(".result-total") for each in ((), ["impetus"])
    )
    assert int(dosed.text) - int(plain.text) == bonus


def test_a_brachium_waits_for_a_strength_test():
    phone = phone_with({"brachium": "worn"}).tap("Actions").tap("Open the Valve").tap("Dodge").tap("Roll", dice=[5])
    assert "+ 3 Brachium" in phone.tap("Close").tap("Strength").tap("Roll", dice=[5]).text
    assert conditions(phone) == []


def test_an_engineers_array_only_jams():
    equipment = (Possession(id="saber", item="saber", place="main-hand"), Possession(item="algor", fitted_to="saber"))
    phone = phone_with(arts=("aviator",), equipment=equipment).tap("Saber").tap("Roll", dice=[1])
    saber = sheet(phone).character.possession("saber")
    assert (saber.jammed, saber.broken, sheet(phone).wounds_left) == (True, False, 7)


@pytest.mark.parametrize(("arts", "jammed"), [(("meccanicus",), False), ((), True)])
def test_a_jam_is_a_test_of_mechanical_repairs(arts, jammed):
    phone = phone_with(arts=arts, equipment=(Possession(id="gun", item="pistol", jammed=True),))
    assert sheet(phone.tap("Unjam").tap("Roll", dice=[10])).character.possession("gun").jammed == jammed


def test_a_weapons_own_opportunity_needs_a_hit():
    phone = phone_with({"almarada": "main-hand"}).tap("Almarada").tap("Roll", dice=[11])
    assert ("Drain" in offered(phone), "Drain" in offered(phone.fill("difficulty", "30"))) == (True, False)


def test_a_foreman_has_no_bonus_to_build_a_gizmo():
    phone = phone_with(arts=("meccanicus", "tecnicus"), money=500).visit(f"{SHEET}/shop")
    phone.tap("The Machinist").tap("Harpago")
    phone.tap("Start work").tap("Roll", dice=[9]).tap("Go on").tap("Roll", dice=[6])
    assert "Rolled 6 + 2 Handicraft = 8 against 8" in phone.text


def test_house_values_say_so():
    phone = phone_with({"trench-butchers-bag": "carried"}).tap("Actions")
    assert "house value" in phone.find("Prop Up").text
    assert "house value" in phone.tap("Prop Up").toast
    phone.visit("#/settings").tap("Gears of Fate a Vice").tap("Use the house value")
    assert "A house value" in phone.find("Gears of Fate a Vice").text
    assert "house" not in phone.tap("Gears of Fate a Vice").tap("1").find("Gears of Fate a Vice").text


def test_living_armor_scatters_only_when_damage_gets_through():
    phone = phone_with({"nanodrones": "carried"}, arts=("magister-micron-omega",)).tap("Actions").tap("Living Armor")
    assert conditions(phone.tap("Damage").tap("Take 1 damage")) == ["living-armor"]
    assert conditions(phone.tap("Damage").tap("Take 2 damage")) == ["living-armor-re-forming"]
    assert (conditions(phone.tap("Next round")), sheet(phone).wounds_left) == (["living-armor"], 6)


def test_a_bow_is_not_shot_while_prone():
    phone = phone_with({"long-bow": "both-hands"}, suffering=["prone"]).tap("Long Bow")
    assert "while Prone or in melee (p. 141)" in phone.tap("Roll").toast

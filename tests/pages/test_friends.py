"""What one character does to another who is on the same device."""

import pytest

from sheet_steps import SHEET, conditions, owned, phone_with, sheet
from vulcania.character.character import ActiveCondition, Possession


def lost(device):
    return sheet(device, "bo").character.wounds_lost


def test_first_aid_heals_the_friend_once_however_the_roll_changes():
    phone = phone_with(friend={"wounds_lost": 2}).tap("Recovery").tap("Treat a friend").tap("Bo")
    assert lost(phone.tap("Roll", dice=[2])) == 2
    assert "= 13 against 13" in phone.tap("Gear: try again", dice=[11]).text  # 11 + Wounds lost (p. 121)
    assert lost(phone) == 1
    assert lost(phone.tap("Less Modifier")) == 2
    assert lost(phone.tap("More Modifier")) == 1
    assert (lost(phone.tap("Done")), sheet(phone).gears(2)) == (1, 1)


def test_first_aid_needs_medicine_for_the_gravely_wounded():
    phone = phone_with(friend={"wounds_lost": 6}).tap("Recovery").tap("Treat a friend").tap("Bo")
    assert "without Medicine (p. 121)" in phone.toast


def test_reviving_leaves_the_friend_stable_at_0():
    phone = phone_with(friend={"wounds_lost": 7}).tap("Recovery").tap("Revive").tap("Bo").tap("More Modifier")
    assert "= 15 against 15" in phone.tap("Roll", dice=[12]).text  # 8 + Wounds lost (p. 121)
    assert (sheet(phone, "bo").character.stable, lost(phone)) == (True, 7)
    assert "not Dying" in phone.tap("Done").tap("Revive").tap("Bo").toast


def test_someone_on_paper_changes_no_sheet():
    phone = phone_with(friend={"wounds_lost": 2}).tap("Recovery").tap("Treat a friend").tap("Someone else")
    assert ("Your friend heals" in phone.tap("Roll", dice=[12]).text, lost(phone)) == (True, 2)


def giving(item, name, **changes):
    phone = phone_with({item: "carried"}, {"wounds_lost": 3}, **changes).visit(f"{SHEET}/gear")
    return phone.tap(name).tap("Give a dose").tap("Bo")


def test_a_dose_leaves_the_giver_and_the_taker_rolls_for_it():
    phone = giving("potio", "Potio").tap("Roll", dice=[5])
    assert (owned(phone), lost(phone), owned(phone, "bo")) == ([], 2, ["machete", "rifle"])
    assert (sheet(phone).character.recent_doses, sheet(phone, "bo").character.recent_doses) == ({}, {"potio": 60})


def test_a_dose_stays_in_stock_until_it_is_rolled_for_and_one_undo_takes_it_all_back():
    phone = giving("potio", "Potio").tap("Close")
    assert owned(phone.reloaded()) == ["potio"]
    phone.tap("Potio").tap("Give a dose").tap("Bo").tap("Roll", dice=[5]).tap("Done").tap("Undo")
    assert (owned(phone), lost(phone)) == (["potio"], 3)


def test_a_takers_gear_of_fate_uses_no_second_dose():
    phone = phone_with(friend={"wounds_lost": 3}, equipment=(Possession(item="potio", quantity=3),))
    phone.visit(f"{SHEET}/gear").tap("Potio").tap("Give a dose").tap("Bo").tap("Roll", dice=[2])
    phone.tap("Gear: try again", dice=[5])
    assert (sheet(phone).character.equipment[0].quantity, lost(phone), sheet(phone, "bo").gears(2)) == (2, 2, 1)


def test_a_dose_that_needs_no_roll_changes_both_sheets_at_once():
    phone = giving("torbucos-herbal", "Torbuco")
    assert (owned(phone), conditions(phone, "bo")) == ([], ["torbucos-herbal"])
    assert (owned(phone.tap("Undo")), conditions(phone, "bo")) == (["torbucos-herbal"], [])


def test_extra_dose_makes_a_success_an_opportunity():
    assert lost(giving("potio", "Potio", arts=("biopsist-architect",)).tap("−1 Extra Dose").tap("Roll", dice=[5])) == 1


def test_a_poisoners_duravia_is_resisted_against_12():
    assert "against 12" in giving("duravia", "Duravia", arts=("master-of-poisons",)).tap("Roll", dice=[5]).text


def surgeon(**friend):
    return phone_with(friend=friend, arts=("surgeon", "leader")).tap("Actions")


def test_a_trench_medic_adds_first_aid_and_heals():
    phone = surgeon(wounds_lost=2).tap("Trench Medic").tap("Bo").tap("Roll", dice=[10])
    assert ("+ 1 First Aid = 13 against 13" in phone.text, lost(phone)) == (True, 1)


def test_medical_assistance_and_a_beacon_of_hope_reach_the_friend():
    phone = surgeon(wounds_lost=2, conditions=(ActiveCondition(condition="fatigued"),))
    assert "against 11" in phone.tap("Medical Assistance").tap("Bo").tap("Roll", dice=[9]).text
    phone.tap("Done").tap("Actions").tap("Beacon of Hope").tap("Bo").tap("Roll", dice=[10])
    assert conditions(phone, "bo") == ["under-treatment"]


def test_a_beacon_of_hope_asks_which_condition_ends():
    phone = surgeon(conditions=(ActiveCondition(condition="fatigued"), ActiveCondition(condition="prone")))
    phone.tap("Beacon of Hope").tap("Bo").tap("Roll", dice=[10]).tap("Prone")
    assert conditions(phone, "bo") == ["fatigued"]


def test_an_amputation_saves_a_life_and_takes_a_limb():
    phone = surgeon(wounds_lost=7).tap("Amputation").tap("Bo").tap("Wooden Leg").tap("Roll", dice=[12])
    bo = sheet(phone, "bo").character
    assert ("against 16" in phone.text, bo.stable, bo.mutilations) == (True, True, ("wooden-leg",))


@pytest.mark.parametrize(("feature", "difficulty", "athletics"), [("Fitting Prosthetics", 12, 8), ("Implant", 16, 6)])
def test_a_spare_bit_works_once_a_test_has_fitted_it(feature, difficulty, athletics):
    phone = surgeon(mutilations=("wooden-leg",), equipment=(Possession(item="prosthesis-fortem-leg"),))
    assert f"= 12 against {difficulty}" in phone.tap(feature).tap("Bo").tap("Roll", dice=[10]).text
    assert sheet(phone, "bo").skills["athletics"].value == athletics


def test_a_drone_injects_only_what_its_one_capsule_holds():
    things = [Possession(id=id, item=id) for id in ("drone", "potio", "sopor")]
    equipment = (*things, Possession(item="graft-injector", fitted_to="drone"))
    phone = phone_with(friend={"wounds_lost": 3}, arts=("magister-omega",), equipment=equipment).tap("Companions")
    assert "holds no dose" in phone.tap("Inject a Friend").toast
    assert "Load Sopor" not in phone.tap("Load Potio").text
    phone.tap("Inject a Friend").tap("Bo").tap("Roll", dice=[5]).tap("Done")
    assert (lost(phone), "potio" in owned(phone), "Doses loaded: 0 of 1" in phone.text) == (2, False, True)


@pytest.mark.parametrize(("name", "taker"), [("Bo", "bo"), ("Adoorn", "adoorn")])
def test_a_drone_keeps_its_dose_until_the_taker_rolls(name, taker):
    things = Possession(id="drone", item="drone", doses=("potio",)), Possession(item="potio")
    equipment = (*things, Possession(item="graft-injector", fitted_to="drone"))
    phone = phone_with(friend={"wounds_lost": 3}, wounds_lost=3, arts=("magister-omega",), equipment=equipment)
    assert "Doses loaded: 1 of 1" in phone.tap("Companions").tap("Inject a Friend").tap(name).tap("Close").text
    phone.tap("Inject a Friend").tap(name).tap("Roll", dice=[5])
    assert (sheet(phone, taker).character.wounds_lost, "potio" in owned(phone)) == (2, False)


@pytest.mark.parametrize("aid", ["Revive", "Treat"])
@pytest.mark.parametrize("patient", ["bo", ""])
@pytest.mark.parametrize("state", [{"wounds_lost": 7}, {"dead": True}, {"non_lethal": 7}])
def test_someone_who_is_down_helps_nobody(aid, patient, state):
    phone = phone_with(friend={"wounds_lost": 7 if aid == "Revive" else 2}, **state)
    phone.send("pages.recovery.page.treat_friend", id="adoorn", dying=aid == "Revive", friend=patient)
    assert phone.toast.startswith("Adoorn is")
    assert not phone.app.dialogs

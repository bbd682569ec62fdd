"""What a kill sets off, on the sheet of a player whose Narrator uses paper."""

from dataclasses import replace

from characters import ADOORN
from device import Device
from sheet_steps import SHEET, TABLE, conditions, phone_with, sheet
from vulcania.activities.campaign.party import Party
from vulcania.character.character import Animal


def struck(phone, die=8):
    return phone.tap("Machete").tap("Roll", dice=[die])


def test_it_is_offered_only_after_a_lethal_hit_by_someone_with_such_a_feature():
    assert "It fell" in struck(phone_with(trait="ferocious")).text
    assert "It fell" not in struck(phone_with()).text
    assert "It fell" not in struck(phone_with(trait="ferocious"), die=1).text
    assert "It fell" not in phone_with(trait="ferocious").tap("Unarmed").tap("Roll", dice=[8]).text


def test_what_falls_on_foes_is_read_out_once_and_settles_the_roll():
    phone = struck(phone_with(arts=("northern-wrath",))).tap("It fell")
    assert "An enemy within 1: 1 damage" in phone.text  # p. 104
    assert not any(label in phone.text for label in ("It fell", "try again"))
    assert "It fell" in phone.tap("Roll", dice=[8]).text


def test_ferocious_frightens_the_friends_who_are_near():
    phone = struck(phone_with(friend={}, trait="ferocious")).tap("It fell").tap("Done")
    assert ("Everyone else within 2: Frightened" in phone.text, conditions(phone, "bo")) == (True, [])  # p. 18
    phone.tap("Roll", dice=[8]).tap("It fell").fill("tick-bo", True).tap("Done")
    assert (conditions(phone), conditions(phone, "bo")) == ([], ["frightened"])


def test_a_leaders_party_has_2_on_the_first_test_of_the_next_round_however_many_fell():
    others = [replace(ADOORN, id=name.lower(), name=name) for name in ("Bo", "Stranger")]
    phone = Device(
        replace(ADOORN, arts=("leader",)), *others, TABLE, Party(name="Ours", members=("adoorn", "bo")), route=SHEET
    )
    for _ in range(2):
        phone.tap("Actions").tap("An enemy fell")
        assert "Your allies: +2 to the first Test of the next round" in phone.text
        phone.tap("Done")
    assert [sheet(phone, id).character.next_round for id in ("adoorn", "bo", "stranger")] == [0, 2, 0]  # p. 94

    def luck():
        return phone.visit("#/dice").visit("#/characters/bo").tap("Luck").tap("Roll", dice=[5]).text

    assert "= 7" in luck()
    phone.tap("Close").tap("Next round")
    assert ("= 9" in luck(), "= 7" in luck()) == (True, True)


def test_the_death_of_a_melded_animal_fells_its_master():
    phone = phone_with(arts=("magister-phi", "primus-phi"), animals=(Animal(creature="wolf-newbie", name="Fang"),))
    assert conditions(phone.tap("Companions").tap("Fang's Wound 2")) == []
    assert conditions(phone.tap("Fang's Wound 1")) == ["prone", "unconscious"]  # p. 90

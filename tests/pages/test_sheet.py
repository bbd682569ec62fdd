from characters import ADOORN
from device import Device
from sheet_steps import SHEET


def test_a_number_says_what_makes_it_up():
    text = Device(ADOORN, route=SHEET).tap("Athletics 7").tap("Why?").text
    assert "Stamina +4 Wanderer +1 Chosen at creation +2 Total 7" in text


def test_a_wound_is_saved_at_once_and_can_be_undone():
    phone = Device(ADOORN, route=SHEET).tap("Wound 2")
    assert "Wounds 1/7" in phone.reloaded().text
    assert "Gravely Wounded" in phone.text
    assert "Wounds 7/7" in phone.tap("Undo").reloaded().text


def test_a_condition_changes_the_next_roll():
    phone = Device(ADOORN, route=SHEET).tap("Condition").tap("Fatigued").tap("Close")
    assert "Rolled 4 + 7 Athletics − 2 Fatigued = 9" in phone.tap("Athletics").tap("Roll", dice=[4]).text


def test_a_name_stays_text_and_cannot_be_emptied():
    phone = Device(ADOORN, route=f"{SHEET}/story").fill("name", "<img src=x>")
    assert (phone.soup.h1.text, phone.soup.img) == ("<img src=x>", None)
    assert "needs a name" in phone.fill("name", " ").text


def test_an_unknown_address_says_so():
    assert "not on this device" in Device(route=SHEET).text
    assert "no page at this address" in Device(route="#/nowhere").text


def test_undo_on_a_sheet_never_unmakes_the_character():
    assert Device().tap("Play Aziz").find("Undo").has_attr("disabled")

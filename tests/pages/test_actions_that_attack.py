"""An Action that makes an attack rolls it from the sheet, as it does in a fight."""

from sheet_steps import phone_with, sheet


def test_no_remorse_rolls_the_thrown_weapon_and_shows_its_damage():
    phone = phone_with({"claymore": "both-hands"}, arts=("morticians-best-friend",))
    phone.tap("Actions").tap("No Remorse").tap("Roll", dice=[8])
    assert "Rolled 8" in phone.text
    assert phone.screen.select_one("[data-damage]")
    assert sheet(phone).character.possession("claymore").place != "both-hands"


def test_quick_draw_fires_the_holstered_pistol():
    phone = phone_with({"pistol": "carried"}, trait="quick-draw")
    phone.tap("Actions").tap("Quick Draw").tap("Roll", dice=[8])
    assert sheet(phone).character.possession("pistol").shots_fired == 1

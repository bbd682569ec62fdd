"""Doses and Bombs from the sheet while a fight is running, and poisons and mines on the fight's page."""

from sheet_steps import SHEET, conditions, owned, phone_with, sheet
from vulcania.character.character import Possession
from vulcania.engine.state.fight import Fight

ARCHITECT = ("entropic-master", "entropic-architect")


def fighting(holding, **changes):
    """Adoorn against a Brute, on his own turn."""
    phone = phone_with(holding, **changes).visit("#/fight").tap("Brute").tap("Start fight")
    return phone.tap("Roll Initiative", dice=[10])


def fight(phone):
    (only,) = phone.app.store.all(Fight)
    return only


def test_a_potio_on_the_sheet_heals_in_the_running_fight():
    phone = fighting({"potio": "carried"}, wounds_lost=2).visit(SHEET).tap("Actions").tap("Take Potio")
    phone.tap("Roll", dice=[5]).tap("Done")
    assert (sheet(phone).wounds_left, owned(phone)) == (6, [])
    assert any("heals 1" in line.text for line in fight(phone).log)


def test_a_bomb_from_the_sheet_leaves_the_foes_to_the_table():
    phone = fighting({"bombard": "carried"}).visit(SHEET).tap("Actions").tap("Throw Bombard").tap("2")
    assert "Everyone in the area: 1 damage" in phone.tap("Roll", dice=[8]).text  # 8 + 2 against 8 + 2
    assert ([each.wounds_lost for each in fight(phone).combatants], owned(phone)) == ([0, 0], [])


def test_a_second_dose_shows_two_chances_in_twelve():
    phone = phone_with({"potio": "carried"}, recent_doses={"potio": 50}).tap("Actions").tap("Take Potio")
    assert "17% 2 in 12" in phone.text


def test_the_dying_drink_nothing_but_can_be_dosed():
    phone = phone_with({"potio": "carried"}, wounds_lost=7, luck_tested=True).visit(f"{SHEET}/gear")
    assert "Dying" in phone.tap("Take Potio").toast
    phone.send("pages.recovery.dosed.take", id="adoorn", item="potio").tap("Roll", dice=[9])
    assert (sheet(phone).wounds_left, owned(phone)) == (1, ["potio"])


def test_the_dying_do_not_reload():
    phone = phone_with(equipment=(Possession(id="gun", item="pistol", shots_fired=2),), wounds_lost=7)
    phone.send("components.roll.using.reload", id="adoorn", possession="gun")
    assert sheet(phone).character.possession("gun").shots_fired == 2


def test_a_poison_in_a_fight_is_aimed_at_the_foe():
    phone = fighting({"duravia": "carried"}).tap("More").tap("Duravia").tap("Roll", dice=[10])
    brute = next(each for each in fight(phone).combatants if each.block)
    assert (len(brute.conditions), conditions(phone), owned(phone)) == (1, [], [])


def test_a_mine_is_listed_until_it_is_set_off():
    phone = fighting({"fumidus": "carried", "bombard": "carried"}, arts=ARCHITECT)
    phone.visit(SHEET).tap("Actions").tap("Tinkering").tap("Bombard").fill("difficulty", "8")
    phone.tap("Roll", dice=[10]).tap("As a mine")
    phone.tap("Done").visit(f"#/fight/{fight(phone).id}")
    assert (owned(phone), "Bombard A mine" in phone.text) == (["fumidus"], True)
    assert "who is caught" in phone.tap("Set off the Bombard").text


def test_outside_a_fight_a_timer_is_left_to_the_table():
    phone = phone_with({"bombard": "carried"}, arts=ARCHITECT, next_test=6).tap("Actions").tap("Tinkering")
    assert "go off in 3 rounds" in phone.tap("Roll", dice=[10]).tap("After 3 rounds").text
    assert owned(phone) == []

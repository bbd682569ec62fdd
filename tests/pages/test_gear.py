"""The Gear tab, the shop and companions."""

from dataclasses import replace

from characters import ADOORN, owning, pregen
from device import Device
from sheet_steps import SHEET
from vulcania.character.character import Possession
from vulcania.engine.state.table_settings import Table

TABLE = Table(starting_gears=2, house_bars_everywhere=True)


def character(device, id="adoorn"):
    return device.reloaded().app.sheet(id).character


def shopping(money):
    return Device(replace(ADOORN, money=money), TABLE, route=f"{SHEET}/gear").tap("Shop")


def test_buying_wearing_and_selling_armor():
    phone = shopping(300).fill("words", " LORICA").tap("Lorica").tap("Buy")
    assert phone.toast == "Bought Lorica. $100 left."
    assert "Reduction 1" in phone.tap("Back").tap("Wear Lorica").tap("Play").text
    phone.tap("Gear").tap("Lorica").tap("Sell")
    assert [(event.text, event.money) for event in character(phone).history] == [
        ("Bought Lorica", -200),
        ("Sold Lorica", 100),
    ]


def test_a_purchase_beyond_the_purse_changes_nothing_and_names_the_page():
    phone = shopping(15).tap("The Gunsmith").tap("Pistol").tap("Buy")
    assert phone.toast == "That costs $300, and Adoorn has $15 (p. 128)."
    assert character(phone) == ADOORN


def test_a_rare_thing_is_bought_only_once_found_and_a_gear_can_find_it():
    phone = shopping(1000).fill("words", "katana").tap("Katana").tap("Look for it")
    assert "None for sale here" in phone.fill("difficulty", "12").tap("Roll", dice=[3]).text
    phone.tap("Gear: try again", dice=[10])
    assert (character(phone).money, character(phone).gears_spent) == (100, 1)
    assert "Katana" in phone.tap("Done").tap("Back").text


def test_a_reroll_of_a_success_never_buys_twice():
    phone = shopping(2000).fill("words", "carbine").tap("Carbine").tap("Look for it").tap("Roll", dice=[10])
    assert character(phone.tap("Gear: try again", dice=[11])).money == 1200


def test_weapons_side_by_side_show_exact_odds():
    phone = shopping(0).tap("The Cutler").tap("Compare Scimitar").tap("Side by side (2)")
    # Athletics 7 and Handling +1 hit a 10 on 2 to 12. The house bar deals 1 to a 5, 2 to a 9, then 3: 21 in 12.
    assert "92% 11 in 12" in phone.text
    assert "1.75 best house bar" in phone.text
    assert "0.83" in phone.tap("More Damage Reduction").text


def test_crafting_takes_two_tests():
    phone = Device(replace(ADOORN, arts=("entropic-master",), money=20), route=f"{SHEET}/shop")
    phone.tap("The Gunsmith").tap("Bombs").tap("Fumidus").tap("Start work").tap("Roll", dice=[12]).tap("Go on")
    assert "Made the Fumidus. The materials cost $15." in phone.tap("Roll", dice=[9]).text


def test_loot_of_any_name_stays_text_is_kept_and_can_be_sold():
    phone = Device(ADOORN, route=f"{SHEET}/gear").tap("Loot").fill("words", "<i>Locket</i>")
    phone = phone.fill("worth", "80").tap("Add as typed").reloaded()
    assert not phone.soup.i
    assert character(phone.tap("<i>Locket</i>").tap("Sell")).money == 55


def test_money_moves_by_hand_but_never_below_zero():
    phone = Device(ADOORN, route=f"{SHEET}/gear").tap("Money").fill("amount", "16").tap("Pay")
    assert "p. 128" in phone.toast
    assert "$1 or more" in phone.fill("amount", "-5").tap("Receive").text
    assert character(phone.fill("amount", "85").tap("Receive")).money == 100


def test_a_weight_counts_toward_the_load():
    phone = Device(ADOORN, route=f"{SHEET}/gear").tap("Rifle").fill("weight", "60").tap("Close")
    assert "60 carried. Overloaded" in phone.text


def test_a_hook_for_a_hand_cannot_hold_a_rifle_unless_the_narrator_says():
    phone = Device(replace(ADOORN, mutilations=("hook-for-a-hand",)), route=f"{SHEET}/gear").tap("Wield Rifle")
    assert "one hand only (p. 122)" in phone.toast
    assert character(phone.tap("Override")).possession("rifle").place == "both-hands"


def test_an_array_is_fitted_and_reads_the_bar_one_higher():
    phone = Device(owning("saber", "nidor").character, TABLE, route=f"{SHEET}/gear").tap("Nidor").tap("Fit to Saber")
    phone.visit(SHEET).tap("Saber").tap("Roll", dice=[5])
    assert phone.soup.select_one(".rolled small").text == "6"


def test_a_drone_fires_its_one_shot_and_must_reload():
    phone = Device(pregen("loto-lucignani"), TABLE, route="#/characters/loto-lucignani").tap("Companions")
    assert "Piercing damage" in phone.tap("Tubor").tap("Roll", dice=[8]).text
    assert "reload it" in phone.tap("Roll").toast
    assert "1/1 shots" in phone.tap("Reload Tubor").text


def test_a_phi_markonist_adds_an_animal_and_rolls_for_it():
    phone = Device(replace(ADOORN, arts=("magister-psi", "magister-phi")), TABLE, route=SHEET).tap("Companions")
    phone.fill("creature", "wolf-newbie").tap("Add the animal")
    assert "+ 4 Wolf" in phone.tap("Senses").tap("Roll", dice=[5]).text
    assert "damage if it hits" in phone.tap("Close").tap("Bite").tap("Roll", dice=[9]).text


def test_the_python_asks_for_its_wounds():
    phone = Device(replace(ADOORN, arts=("magister-psi", "magister-phi")), route=f"{SHEET}/companions")
    assert "book gives none" in phone.fill("creature", "python-newbie").tap("Add the animal").text
    assert "Wounds 3/3" in phone.fill("wounds", "3").text


def test_lowering_a_stack_takes_the_missing_doses_out_of_the_belt():
    belt = Possession(id="belt", item="cingulum", doses=("celeritas", "celeritas"))
    doses = Possession(id="doses", item="celeritas", quantity=2)
    device = Device(replace(ADOORN, equipment=(belt, doses)), TABLE, route=f"{SHEET}/gear")
    device.send("components.belongings.possession.set_quantity", id="adoorn", possession="doses", quantity=1)
    assert character(device).equipment == (replace(belt, doses=("celeritas",)), replace(doses, quantity=1))

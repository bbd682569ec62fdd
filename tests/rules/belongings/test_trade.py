import pytest

from characters import ADOORN, alone, owning, resolved, sheet_of
from vulcania.activities.crafting import Craft, SettleDown, inspiration, lacking
from vulcania.activities.sheet.errands import Search
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.inventory.load import load
from vulcania.character.inventory.stacks import change
from vulcania.character.inventory.trade import buy, sell
from vulcania.core.refusal import Refusal
from vulcania.dice.tests import Roll
from vulcania.engine.play import preview


def items(character):
    return [(each.item, each.quantity) for each in character.equipment]


def test_buying_pays_stacks_and_is_remembered():
    bought = buy(sheet_of(buy(owning(money=300), "potio")), "potio", 2)
    assert (bought.money, items(bought)) == (30, [("potio", 3)])
    assert [(event.text, event.money) for event in bought.history] == [("Bought Potio", -90), ("Bought Potio ×2", -180)]


def test_a_doctors_bag_comes_with_two_of_each_vial_and_a_meal_leaves_nothing():
    bought = buy(sheet_of(buy(owning(money=200), "doctors-bag")), "meal")
    assert items(bought) == [
        ("doctors-bag", 1),
        ("antibiotics", 2),
        ("regeneration-tonic", 2),
        ("universal-antidote", 2),
    ]


def test_what_cannot_be_paid_for_is_refused_with_the_page():
    with pytest.raises(Refusal, match=r"costs \$300, and Adoorn has \$15 \(p. 128\)"):
        buy(sheet_of(), "pistol")


def test_only_what_costs_more_than_700_must_be_found():
    rich = owning(money=2000)
    assert buy(rich, "sawed-off").money == 1300
    with pytest.raises(Refusal, match="Luck Test"):
        buy(rich, "carbine")
    # Luck 2 against the Carbine's Complexity of 12.
    assert resolved(Search(item="carbine"), rich, 9) == rich.character
    assert resolved(Search(item="carbine"), rich, 10).money == 1200


def test_selling_brings_half_and_frees_what_was_fitted():
    sheet = sheet_of(change(owning("saber", "nidor", money=0).character, "nidor", fitted_to="saber"))
    sold = sell(sheet, "saber")
    assert (sold.money, [(each.item, each.fitted_to) for each in sold.equipment]) == (180, [("nidor", "")])


def test_table_5_1():
    printed = [None, None, -3, -3, -2, -2, -1, -1, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4]
    assert [inspiration(total) for total in range(3, 22)] == printed


def test_crafting_costs_half_whether_or_not_it_works():
    alchemist = owning(arts=("entropic-master",), money=100)
    assert not lacking(alchemist, BOOK.items["fumidus"])
    settling = SettleDown(who="adoorn", item="fumidus")
    test = preview(alone(alchemist), settling).test
    assert settling.work_after(alchemist, Roll(test=test, die=1)) is None
    work = settling.work_after(alchemist, Roll(test=test, die=12))
    made, spoiled = resolved(work, alchemist, 10), resolved(work, alchemist, 2)
    assert (made.money, items(made), spoiled.money, items(spoiled)) == (85, [("fumidus", 1)], 85, [])


def test_untrained_work_needs_a_natural_11():
    sheet = owning(money=500)
    assert lacking(sheet, BOOK.items["fumidus"]) == ["Academic (Alchemy)"]
    assert preview(alone(sheet), Craft(who="adoorn", item="fumidus", bonus=4)).test.chance * 12 == 2


def test_a_repair_costs_a_quarter():
    sheet = sheet_of(change(owning("rifle", money=100).character, "rifle", broken=True))
    repaired = resolved(Craft(item="rifle", repairs="rifle"), sheet, 12)
    assert (repaired.money, repaired.possession("rifle").broken) == (0, False)


def test_load_counts_only_the_weights_entered():
    assert load(sheet_of()).carried == 0
    heavy = load(sheet_of(change(ADOORN, "rifle", weight=17, quantity=3)))
    assert (heavy.carried, heavy.unweighed, heavy.limit, heavy.over) == (51, 1, 50, True)

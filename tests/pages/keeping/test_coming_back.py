"""A character goes to the Narrator and comes back, while the player goes on using their own sheet."""

import json
from dataclasses import replace

import pytest

from device import Device
from merging_steps import AZIZ, BOOK, award, aziz_on, buy, change, gift, pay, restore, restore_point, ropes, send
from sharing_steps import exported, offer_file
from vulcania.activities.campaign.party import Party
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import ActiveCondition, Possession
from vulcania.character.growth import grow
from vulcania.character.inventory.trade import add_oddment
from vulcania.character.sheet import Sheet
from vulcania.engine.state.table_settings import Table
from vulcania_web.storage.files import write_file
from vulcania_web.storage.upkeep import Binned

KNIFE = Possession(id="knife", item="knife")
PISTOL = Possession(id="pistol", item="pistol")


def table(**fields):
    """Aziz, with $20, on the player's phone and the Narrator's tablet."""
    phone, tablet = Device(replace(AZIZ, **fields)), Device()
    send(phone, tablet).tap("Import")
    return phone, tablet


def test_two_awards_and_a_rope_with_both_sides_merging():
    phone, tablet = table()
    pay(tablet, 100), buy(phone)
    to_phone, to_tablet = exported(tablet, AZIZ, how="link"), exported(phone, AZIZ, how="link")
    offer_file(phone, to_phone).tap("Accept"), offer_file(tablet, to_tablet).tap("Accept")
    pay(tablet, 50)
    assert aziz_on(send(tablet, phone).tap("Accept")).money == 165


def test_the_first_award_arrives_inside_a_party_file():
    phone, tablet = table()
    tablet.app.store.put(party := Party(name="Crew", members=(AZIZ.id,)))
    pay(tablet, 100), buy(phone)
    assert aziz_on(offer_file(phone, exported(tablet, party, kind="party")).tap("Accept")).money == 115
    send(phone, tablet).tap("Accept")
    pay(tablet, 50)
    assert aziz_on(send(tablet, phone).tap("Accept")).money == 165


def test_an_older_link_after_a_newer_one_brings_nothing():
    phone, tablet = table()
    buy(phone)
    older = exported(pay(tablet, 100), AZIZ, how="link")
    send(pay(tablet, 10), phone).tap("Accept")
    assert "Nothing new" in offer_file(phone, older).text
    assert aziz_on(phone.tap("Keep mine")).money == 125


def test_a_rope_and_a_fare_of_the_same_price_are_both_paid():
    phone, tablet = table()
    assert aziz_on(send(pay(tablet, -5), buy(phone)).tap("Accept")).money == 10


def test_two_that_look_alike_may_each_have_paid():
    phone, tablet = table()
    assert aziz_on(send(pay(tablet, -5), pay(phone, -5)).tap("Accept")).money == 10


def test_ropes_bought_and_given_add_up():
    phone, tablet = table(equipment=(Possession(item="rope"),))
    send(gift(tablet), buy(phone, 2)).tap("Accept")
    assert (ropes(phone), aziz_on(phone).money, len(aziz_on(phone).equipment)) == (4, 10, 1)


def test_wounded_at_the_desk_and_then_healed():
    phone, tablet = table()
    assert aziz_on(send(change(tablet, wounds_lost=2), phone).tap("Accept")).wounds_lost == 2
    assert "2 Wounds healed" in send(change(tablet, wounds_lost=0), phone).text
    assert aziz_on(phone.tap("Accept")).wounds_lost == 0


def test_the_player_sees_what_happened_and_goes_on_to_spend_the_points():
    phone, tablet = table()
    change(pay(award(tablet, 5), 800), lambda aziz: add_oddment(Sheet(aziz, BOOK), "Cipher key", None))
    send(change(tablet, wounds_lost=3), buy(phone))
    assert "+5 Growth Points, +$800, Cipher key, 3 Wounds" in phone.text
    assert "loot-" not in phone.text and not phone.screen.table
    assert phone.tap("Accept").tap("Spend them").route == f"#/characters/{AZIZ.id}/growth"
    assert not phone.app.sheet(AZIZ.id).missing and not phone.app.store.all(Binned)


def test_different_things_changed_on_each_side_are_all_kept():
    phone, tablet = table(equipment=(KNIFE, PISTOL))
    prone, named = (ActiveCondition(condition="prone"),), replace(PISTOL, name="Old Bess")
    change(phone, notes="Owes Loto a drink", equipment=(KNIFE, named))
    change(tablet, equipment=(KNIFE, replace(PISTOL, shots_fired=3)), conditions=prone)
    assert aziz_on(send(tablet, phone).tap("Accept")) == replace(
        AZIZ, notes="Owes Loto a drink", equipment=(KNIFE, replace(named, shots_fired=3)), conditions=prone
    )


def test_what_was_sold_stays_sold():
    phone, tablet = table(equipment=(KNIFE, PISTOL))
    change(phone, equipment=(KNIFE,)), change(tablet, equipment=(KNIFE, replace(PISTOL, shots_fired=3)))
    assert aziz_on(send(tablet, phone).tap("Accept")).equipment == (KNIFE,)


def test_one_hand_holds_one_weapon():
    phone, tablet = table(equipment=(KNIFE, PISTOL))
    change(phone, equipment=(replace(KNIFE, place="main-hand"), PISTOL))
    change(tablet, equipment=(KNIFE, replace(PISTOL, place="main-hand")))
    assert sorted(each.place for each in aziz_on(send(tablet, phone).tap("Accept")).equipment) == [
        "carried",
        "main-hand",
    ]


@pytest.mark.parametrize(("answer", "points"), [("The same", 5), ("Separate", 10)])
def test_points_added_on_both_get_a_question_and_both_may_answer_it(answer, points):
    phone, tablet = table()
    to_phone, to_tablet = exported(award(tablet, 5), AZIZ), exported(award(phone, 5), AZIZ)
    for device, file in ((phone, to_phone), (tablet, to_tablet)):
        assert "You both added 5 Growth Points. The same reward?" in offer_file(device, file).text
        assert aziz_on(device.tap(answer).tap("Accept")).growth_points == points
    assert "The same reward?" not in send(pay(tablet, 1), phone).text
    assert aziz_on(phone.tap("Accept")).growth_points == points


def test_points_that_are_spent_already_still_get_the_question():
    phone, tablet = table()
    change(award(phone, 1), lambda aziz: grow(Sheet(aziz, BOOK).build, "brawl", waived=True))
    aziz = aziz_on(send(award(tablet, 1), phone).tap("The same").tap("Accept"))
    assert (aziz.growth_points, aziz.growth) == (0, {"brawl": 1})


def test_a_payment_noted_on_both_gets_a_question_whatever_was_spent_since():
    phone, tablet = table()
    assert "You both added $100. The same reward?" in send(pay(tablet, 100), buy(pay(phone, 100))).text
    assert aziz_on(phone.tap("Accept")).money == 115


@pytest.mark.parametrize(
    ("here", "there", "answer", "left"), [(1, 1, "The same", 3), (1, 1, "Separate", 2), (1, 3, "The same", 1)]
)
def test_goods_used_on_both_get_a_question_and_both_may_answer_it(here, there, answer, left):
    def potios(count):
        return (Possession(id="potio", item="potio", quantity=count),)

    phone, tablet = table(equipment=potios(4))
    to_tablet = exported(change(phone, equipment=potios(4 - here)), AZIZ)
    to_phone = exported(change(tablet, equipment=potios(4 - there)), AZIZ)
    for device, file in ((phone, to_phone), (tablet, to_tablet)):
        assert "Potio: you " in offer_file(device, file).text
        assert aziz_on(device.tap(answer).tap("Accept")).equipment == potios(left)
    assert "The same use?" not in send(pay(tablet, 1), phone).text
    assert aziz_on(phone.tap("Accept")).equipment == potios(left)


@pytest.mark.parametrize(
    ("here", "there", "answer", "marked"), [(2, 2, "The same", 2), (1, 2, "Separate", 3), (1, 2, "The same", 2)]
)
def test_wounds_marked_on_both_get_a_question(here, there, answer, marked):
    phone, tablet = table()
    send(change(tablet, wounds_lost=there), change(phone, wounds_lost=here))
    assert aziz_on(phone.tap(answer).tap("Accept")).wounds_lost == marked


def test_wounds_stay_between_none_and_all():
    phone, tablet = table(wounds_lost=2)
    full = phone.app.sheet(AZIZ.id).full_wounds
    for marked in (0, full):
        send(change(tablet, wounds_lost=marked), change(phone, wounds_lost=marked)).tap("Separate").tap("Accept")
        assert aziz_on(phone).wounds_lost == aziz_on(send(phone, tablet).tap("Accept")).wounds_lost == marked


def test_notes_written_on_both_are_both_kept_unless_one_is_chosen():
    phone, tablet = table(notes="Ship")
    send(change(tablet, notes="Ship\nCursed"), change(phone, notes="Ship\nOwes Loto")).tap("Accept")
    assert aziz_on(phone).notes == "Ship\nCursed\nOwes Loto"
    send(tablet, phone.send("framework.shell.undo")).tap("Here").tap("Accept")
    assert aziz_on(send(phone, tablet).tap("Accept")).notes == "Ship\nOwes Loto"


def test_money_spent_twice_is_owed():
    phone, tablet = table()
    assert "spent $10 more than" in send(pay(tablet, -15), buy(phone, 3)).text
    assert aziz_on(phone.tap("Accept")).money == 0
    assert "$10 too much was spent" in phone.send("components.belongings.purse.show", id=AZIZ.id).text
    assert aziz_on(pay(phone, 100)).money == 90
    assert aziz_on(phone.send("framework.shell.undo")).money == 0
    assert aziz_on(pay(phone, 30)).money == 20


def test_the_last_rope_used_on_both_does_not_cost_the_next():
    phone, tablet = table(equipment=(Possession(item="rope"),))
    send(change(tablet, equipment=()), change(phone, equipment=())).tap("Accept")
    send(phone, tablet).tap("Accept")
    assert ropes(buy(phone)) == 1
    assert ropes(send(gift(tablet), phone).tap("Accept")) == 2


def test_a_merge_that_was_undone_can_be_made_again():
    phone, tablet = table()
    file = exported(pay(tablet, 60), AZIZ)
    assert aziz_on(offer_file(buy(phone), file).tap("Accept").send("framework.shell.undo")).money == 15
    assert aziz_on(offer_file(buy(phone), file).tap("Accept")).money == 70


def test_undoing_what_was_already_sent_reaches_the_other_side():
    phone, tablet = table()
    send(buy(phone), tablet).tap("Accept")
    send(phone.send("framework.shell.undo"), tablet).tap("Accept")
    assert aziz_on(tablet) == AZIZ


def test_merging_goes_on_after_a_move_by_backup_and_many_exports():
    phone, tablet = table()
    new_phone = offer_file(Device(), exported(buy(phone))).tap("Import")
    for _ in range(6):
        exported(pay(new_phone, -1), AZIZ)
    assert aziz_on(send(pay(tablet, 100), new_phone).tap("Accept")).money == 109


def test_a_reward_lost_to_a_restore_point_comes_again():
    phone, tablet = table()
    point = restore_point(buy(phone))
    send(pay(tablet, 100), phone).tap("Accept")
    assert aziz_on(restore(phone, point)).money == 15
    assert aziz_on(send(tablet, phone).tap("Accept")).money == 115


def test_a_character_from_the_bin_merges_as_before():
    phone, tablet = table()
    buy(phone).app.store.delete(aziz_on(phone))
    phone.send("framework.shell.dismiss").visit("#/settings").tap("Bin").tap("Restore")
    assert aziz_on(send(pay(tablet, 100), buy(phone)).tap("Accept")).money == 110


def test_two_tabs_count_each_purchase_once():
    phone, tablet = table()
    other_tab = phone.reloaded()
    for tab in (phone, other_tab, phone):
        buy(tab)
    assert (aziz_on(send(phone, tablet).tap("Accept")).money, ropes(tablet)) == (5, 3)


def test_with_no_shared_history_each_value_is_chosen_and_then_merging_resumes():
    phone = buy(Device(replace(AZIZ, notes="Mine")))
    tablet = pay(Device(replace(AZIZ, money=50, growth_points=2)), 10)
    assert "Money Here: $15 Incoming: $60" in send(tablet, phone).text
    aziz = aziz_on(phone.tap("Here: $15").tap("Merge"))
    assert (aziz.money, aziz.growth_points, aziz.notes, ropes(phone), len(aziz.history)) == (15, 2, "Mine", 1, 2)
    assert aziz_on(send(pay(tablet, 100), phone).tap("Accept")).money == 115


@pytest.mark.parametrize("edit", [{"money": 999}, {"name": "Azza"}, {"notes": "New"}])
def test_a_file_edited_by_hand_is_not_taken_for_old_news(edit):
    phone = buy(Device(AZIZ))
    offer_file(phone, json.dumps(json.loads(write_file(aziz_on(phone))) | edit)).tap("Merge")
    assert {name: getattr(aziz_on(phone), name) for name in edit} == edit


@pytest.mark.parametrize("aside", [{"name": {"9x": "{"}}, {"wounds_lost": {"9x": "[]"}}, {"dead": {"9x": "5"}}])
def test_a_damaged_lineage_falls_back_on_choosing(aside):
    phone, tablet = table()
    raw = json.loads(write_file(aziz_on(pay(tablet, 100))))
    raw["lineage"]["aside"] = aside
    assert aziz_on(offer_file(phone, json.dumps(raw)).tap("Merge")).money == 120
    assert aziz_on(buy(phone)).money == 115


def test_the_tables_gears_and_bars_travel_together():
    bars = Pack(id="damage-bars", name="Ours", entries=Entries(bars=(Bar(id="knife", name="Knife", damage=(2,) * 12),)))
    table = Table(starting_gears=3)
    phone = offer_file(Device(Table(starting_gears=2)), exported(Device(table, bars), table, kind="table"))
    assert phone.tap("Replace").app.table == table
    assert phone.app.catalogue.bars["knife"].damage == (2,) * 12

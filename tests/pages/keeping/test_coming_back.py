"""A character goes to the Narrator and comes back, while the player goes on using their own sheet."""

from dataclasses import replace

import pytest

from device import Device
from sharing_steps import exported, offer_file
from vulcania.catalogue.equipment import Bar
from vulcania.catalogue.pack import Entries, Pack
from vulcania.character.character import ActiveCondition, Character, Event, Possession
from vulcania.engine.state.table_settings import Table
from vulcania_web.components.pregens import pregens

ROPE = Possession(id="rope", item="rope")
KNIFE = Possession(id="knife", item="knife")
PISTOL = Possession(id="pistol", item="pistol")
HERO = replace(next(iter(pregens().values())), id="hero", money=100, equipment=(KNIFE, PISTOL), history=())


def hero_on(device):
    return device.app.store.need(Character, "hero")


def change(device, **fields):
    device.app.store.put(replace(hero_on(device), **fields))
    device.app.store.commit()


def evening(player, narrator):
    """The phone, looking at what the Narrator sent back; the tablet; and that file."""
    phone, tablet = Device(HERO), Device()
    offer_file(tablet, exported(phone, HERO)).tap("Import")
    change(phone, **player)
    change(tablet, **narrator)
    file = exported(tablet, HERO)
    return offer_file(phone.reloaded(), file), tablet, file


def test_a_sheet_left_alone_is_simply_replaced():
    phone, _, _ = evening({}, {"wounds_lost": 2})
    assert "Merge" not in phone.text
    assert hero_on(phone.tap("Replace")) == replace(HERO, wounds_lost=2)


def test_both_sides_changes_are_kept():
    bought, paid, fired = Event(text="Rope", money=-5), Event(text="Reward", money=60), replace(PISTOL, shots_fired=3)
    prone = (ActiveCondition(condition="prone"),)
    phone, _, _ = evening(
        {"notes": "Owes Loto a drink", "money": 95, "equipment": (KNIFE, PISTOL, ROPE), "history": (bought,)},
        {"money": 160, "growth_points": 2, "equipment": (KNIFE, fired), "history": (paid,), "conditions": prone},
    )
    assert "Both changed" not in phone.text
    assert "keeps your changes to Equipment, Money, History, Notes" in phone.text
    assert "Money 95 155" in phone.text
    assert hero_on(phone.tap("Merge")) == replace(
        HERO,
        notes="Owes Loto a drink",
        money=155,
        growth_points=2,
        equipment=(KNIFE, fired, ROPE),
        history=(paid, bought),
        conditions=prone,
    )


def test_a_dispute_is_named_and_what_was_sold_stays_sold():
    phone, _, _ = evening(
        {"wounds_lost": 1, "equipment": (KNIFE,)},
        {"wounds_lost": 3, "equipment": (KNIFE, replace(PISTOL, shots_fired=3))},
    )
    assert "both changed equipment, wounds lost" in phone.text.lower()
    assert hero_on(phone.tap("Merge")) == replace(HERO, wounds_lost=3, equipment=(KNIFE,))


def test_one_hand_holds_one_weapon():
    drawn = (KNIFE, replace(PISTOL, place="main-hand"))
    phone, _, _ = evening({"equipment": (replace(KNIFE, place="main-hand"), PISTOL)}, {"equipment": drawn})
    assert hero_on(phone.tap("Merge")).equipment == drawn


def test_money_spent_twice_cannot_be_merged():
    phone, _, _ = evening({"money": 10}, {"money": 20})
    assert "Merge" not in phone.text
    assert "Money 10 20" in phone.text


def test_the_same_file_twice_pays_once():
    phone, _, file = evening({"money": 95}, {"money": 160})
    offer_file(phone.tap("Merge"), file)
    assert "Nothing new" in phone.text
    assert hero_on(phone.tap("Keep mine")).money == 155


def test_a_merge_that_was_undone_can_be_made_again():
    phone, _, file = evening({"money": 95}, {"money": 160})
    assert hero_on(phone.tap("Merge").send("framework.shell.undo")).money == 95
    assert hero_on(offer_file(phone, file).tap("Merge")).money == 155


def test_a_file_saved_meanwhile_does_not_hide_the_players_changes():
    phone, _, file = evening({"money": 95}, {"money": 160})
    exported(phone, HERO)
    assert hero_on(offer_file(phone, file).tap("Merge")).money == 155


@pytest.mark.parametrize(("fine", "button"), [(0, "Replace"), (20, "Merge")])
def test_next_week_the_narrator_takes_it_in_again(fine, button):
    phone, tablet, _ = evening({"money": 95}, {"money": 160})
    change(tablet, money=160 - fine)
    offer_file(tablet, exported(phone.tap("Merge"), HERO)).tap(button)
    assert hero_on(tablet).money == 155 - fine


def test_the_tables_gears_and_bars_travel_together():
    bars = Pack(id="damage-bars", name="Ours", entries=Entries(bars=(Bar(id="knife", name="Knife", damage=(2,) * 12),)))
    table = Table(starting_gears=3)
    phone = offer_file(Device(Table(starting_gears=2)), exported(Device(table, bars), table, kind="table"))
    assert phone.tap("Replace").app.table == table
    assert phone.app.catalogue.bars["knife"].damage == (2,) * 12

"""Undo says what it took back, keeps to its page, and leaves a true log."""

from dataclasses import replace

from characters import ADOORN
from device import Device
from fight_steps import SETTLED
from sheet_steps import SHEET, sheet
from vulcania.dice.log import Line, Log
from vulcania.engine.state.fight import Fight
from vulcania_magazine.books.ship import Ship
from vulcania_web.storage.logs import log_without

BOOKS = "#/narrator/tools/books/s"


def logged(device):
    return [line.text or line.roll.verdict for line in device.app.store.one(Log).lines]


def fighting():
    device = Device(ADOORN, SETTLED, route="#/fight")
    return device.tap("Brute").tap("Start fight").tap("Roll Initiative", dice=[10])


def fight(device):
    return device.app.store.all(Fight)[0]


def wound(device, left):
    order = {"id": fight(device).id, "do": "set-wounds", "who": "adoorn", "amount": left}
    return device.visit("#/fight").send("components.fight.playing.give", **order)


def pay(device, amount):
    return device.visit(SHEET).send(
        "components.belongings.purse.move", id="adoorn", amount=amount, paying=True, reason=""
    )


def test_the_partys_undo_leaves_the_ledger_alone():
    device = Device(ADOORN, SETTLED, Ship(id="s", name="Beowulf"), route=BOOKS)
    device.fill("amount", "5,000").tap("Enter in the ledger")
    assert device.visit("#/narrator").find("Undo").has_attr("disabled")
    assert "5,000" in device.visit(BOOKS).tap("Undo").toast
    assert not device.app.store.need(Ship, "s").ledger.pages


def test_an_award_is_undone_from_the_party_page_only():
    device = Device(ADOORN, SETTLED, route="#/narrator").tap("Award").fill("money", "50").tap("Award")
    assert device.visit(SHEET).find("Undo").has_attr("disabled")
    device.tap("Wound 7").visit("#/narrator/campaign").fill("notes", "Kept").visit("#/narrator").tap("Undo")
    assert device.toast == "Undone: “Adoorn: $50 each.”"
    assert (sheet(device).character.money, sheet(device).wounds_left) == (ADOORN.money, 6)
    assert "Kept" in device.visit("#/narrator/campaign").text


def test_an_award_that_is_spent_cannot_be_undone():
    device = Device(replace(ADOORN, money=0), SETTLED, route="#/narrator").tap("Award").fill("money", "50").tap("Award")
    assert "has spent the money" in pay(device, 30).visit("#/narrator").tap("Undo").toast


def test_a_toasts_undo_takes_back_its_own_step_whatever_came_in_since():
    device = pay(Device(replace(ADOORN, money=40), SETTLED), 30)
    device.deliver(
        {"action": "pages.characters.story.write", "args": {"id": "adoorn", "notes": "Later"}, "quiet": True}
    )
    device.send("framework.shell.undo", key=device.app.toast.step)
    assert (sheet(device).character.money, sheet(device).character.notes) == (40, "Later")


def test_a_step_with_no_words_of_its_own_names_what_it_changed():
    device = Device(ADOORN, route=f"{SHEET}/story").keys("notes", "a", "ab").tap("Undo")
    assert (device.toast, sheet(device).character.notes) == ("Undone: “Changed Adoorn (notes)”", ADOORN.notes)


def test_a_refused_text_takes_back_the_keys_before_it():
    device = Device(ADOORN, route=f"{SHEET}/story").keys("name", "Ado", "A", "")
    assert sheet(device).character.name == "Adoorn"


def test_a_fights_undo_works_after_the_sheet_has_changed_the_character():
    device = wound(wound(fighting(), 5), 2)
    device.visit(f"{SHEET}/story").fill("notes", "Ouch").visit("#/fight")
    assert sheet(device.tap("Undo")).wounds_left == 5
    assert (sheet(device.tap("Undo")).wounds_left, sheet(device).character.notes) == (7, "Ouch")


def test_a_fight_forgets_what_the_sheet_has_undone():
    device = fighting()
    before = fight(device).log
    wound(device.visit(SHEET).tap("Wound 7"), 3).visit(SHEET).tap("Undo")
    assert len(fight(device).log) == len(before) + 1
    device.visit("#/fight").tap("Undo")
    assert (fight(device).log, sheet(device).wounds_left) == (before, 7)


def test_a_fights_undo_outlasts_reloads():
    device = wound(wound(fighting(), 5), 2)
    device = device.deliver({"leaving": True}).reloaded().deliver({"leaving": True}).reloaded()
    assert sheet(device.tap("Undo")).wounds_left == 5
    assert device.toast.startswith("Undone: “Adoorn")
    device = device.deliver({"leaving": True}).reloaded()
    assert sheet(device.tap("Undo")).wounds_left == 7


def test_steps_that_were_put_by_are_dropped_once_the_fight_has_moved_on():
    device = wound(wound(fighting(), 5).deliver({"leaving": True}), 2)
    assert device.reloaded().find("Undo").has_attr("disabled")


def test_an_undone_death_leaves_the_log():
    device = Device(ADOORN, SETTLED, route="#/narrator/hazards").tap("Spring Sure: Crushing Corridor")
    assert sheet(device.tap("Apply the harm")).character.dead
    assert logged(device)
    assert logged(device.tap("Undo")) == []


def test_an_undone_gear_brings_the_first_verdict_back():
    device = Device(ADOORN, SETTLED, route=SHEET).tap("Luck").fill("difficulty", "10").tap("Roll", dice=[3])
    assert logged(device) == ["Failure"]
    assert logged(device.tap("Gear: try again", dice=[11])) != ["Failure"]
    assert logged(device.tap("Close").tap("Undo")) == ["Failure"]


def test_a_full_log_loses_only_the_undone_line():
    before = Log(lines=tuple(Line(text=str(n)) for n in range(Log.KEPT)))
    after = before.add(Line(text="dies"))
    assert log_without(after.add(Line(text="later")), before, after).lines == (*before.lines[2:], Line(text="later"))


def test_each_party_has_its_own_log():
    device = Device(ADOORN, SETTLED, route=SHEET).tap("Wound 7")
    first = logged(device)
    device.visit("#/narrator/campaign").tap("Parties").fill("another", "Tuesdays").tap("Start")
    assert (bool(first), logged(device)) == (True, [])
    second = logged(device.visit(SHEET).tap("Wound 3"))
    assert logged(device.visit("#/narrator/campaign").tap("Parties").tap("The party")) == first
    assert logged(device.send("framework.shell.undo")) == second

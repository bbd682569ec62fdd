"""What passes between the players at a table: open rolls, doses, and things handed over in a fight."""

from dataclasses import replace

import pytest

from characters import ADOORN, possessions
from fight_steps import SETTLED
from live_table import Room, at_a_fight
from vulcania.engine.state.fight import Fight

BO = replace(ADOORN, id="bo", name="Bo")
ANN = replace(ADOORN, equipment=possessions({"cortex": "carried", "sopor": "carried"}))
TAKING = {"kind": "dosed", "who": "bo", "giver": "adoorn", "item": "cortex"}


@pytest.fixture
def table():
    room = Room(SETTLED)
    return room, room.seat(ANN), room.seat(BO)


def carried(device, id):
    return [each.item for each in device.app.sheet(id).character.equipment]


def give(phone, item):
    return phone.send("components.roll.using.give", id="adoorn", possession=item, friend="bo")


def test_a_bare_die_on_the_dice_page_is_seen_by_everyone(table):
    room, ann, bo = table
    ann.visit("#/dice").tap("Roll", dice=[7])
    assert bo.toast.startswith("Adoorn, Test: 7")
    assert room.host.toast.startswith("Adoorn, Test: 7")
    for device in (bo, room.host):
        assert "Adoorn: Test Rolled 7" in device.visit("#/dice").text


def test_the_narrator_negates_an_opportunity_rolled_on_the_dice_page(table):
    room, ann, bo = table
    room.host.dice.queue += [12]
    ann.visit("#/dice").send("pages.dice.page.choose_character", character="adoorn").tap("Roll")
    assert "Your Gear can change it" in room.host.toast
    assert "Opportunity" in bo.seats
    room.host.visit("#/dice").tap("Narrator: Negate")
    assert ann.toast == bo.toast == "The Narrator hands Adoorn a Gear of Fate: no Opportunity."
    assert ann.character(ANN).gears_spent == -1  # the Gear passes to the player (p. 65)
    assert "Negate" not in room.host.text


def test_the_narrator_worsens_a_failure_that_was_judged_aloud(table):
    room, ann, _ = table
    room.host.dice.queue += [3]
    ann.send("components.roll.panel.begin", character="adoorn", subject="senses").tap("Roll")
    room.host.visit("#/table").tap("It fails").tap("Narrator: Catastrophe")
    assert "Catastrophic" in ann.screen.select_one("#result").get_text()


def test_a_dose_is_rolled_for_on_the_takers_phone_with_their_own_gears(table):
    room, ann, bo = table
    give(ann, "cortex")
    assert not ann.app.dialogs
    assert ("Adoorn gives you Cortex" in bo.text, bo.buzzes, "cortex" in carried(ann, "adoorn")) == (True, 1, True)
    room.host.dice.queue += [2, 10]
    bo.tap("Roll").tap("Gear: try again")
    assert carried(ann, "adoorn") == ["sopor"]
    assert (bo.character(BO).gears_spent, ann.character(ANN).gears_spent) == (1, 0)
    assert "cortex" in bo.character(BO).recent_doses
    assert room.host.character(BO) == bo.character(BO)


def test_a_toxins_gear_is_the_takers_to_spend(table):
    _, ann, bo = table
    give(ann, "sopor")
    bo.tap("Roll").tap("Spend a Gear of Fate")
    assert (bo.character(BO).gears_spent, bo.character(BO).conditions) == (1, ())


def test_nobody_rolls_for_a_friend_or_takes_a_dose_that_is_not_held_out(table):
    room, ann, bo = table
    assert "own phone" in room.ask(ann, {"kind": "give-dose", "who": "adoorn", "friend": "bo", "item": "cortex"})
    assert "no longer held out" in room.ask(bo, TAKING)
    assert room.ask(bo, {"kind": "offer-dose", "who": "adoorn", "friend": "bo", "item": "cortex"})
    assert "has no Furor" in room.ask(ann, {"kind": "offer-dose", "who": "adoorn", "friend": "bo", "item": "furor"})
    give(ann, "cortex")
    assert "no longer held out" in room.ask(bo, TAKING | {"item": "sopor"})
    assert carried(ann, "adoorn") == ["cortex", "sopor"]


def test_the_giver_rolls_for_a_friend_whose_phone_is_away(table):
    room, ann, bo = table
    room.cut(bo)
    room.host.dice.queue += [10]
    give(ann, "cortex").tap("Roll")
    assert "cortex" in room.host.character(BO).recent_doses


def test_in_a_fight_handing_over_takes_a_maneuver_next_to_the_friend_on_ones_own_turn():
    room, ann, bo, _ = at_a_fight("AB..C.. ....... ......w")
    money = {"kind": "hand-over", "amount": 1}
    assert "on your own turn" in room.ask(bo, money | {"who": "B", "friend": "A"})
    assert "Move next to Hero C" in room.ask(ann, money | {"who": "A", "friend": "C"})
    ann.send("components.belongings.possession.show", id="A", possession="machete").tap("Hand it").tap("To Hero B")
    assert (carried(ann, "A"), carried(bo, "B")) == ([], ["machete", "machete"])
    [turn] = room.host.app.store.all(Fight)[0].progress.turns
    assert (turn.actions, turn.maneuvers) == (1, 0)
    assert not room.ask(ann, money | {"who": "A", "friend": "B"})  # a second Maneuver takes the Action (p. 111)
    assert room.ask(ann, money | {"who": "A", "friend": "B"})
    assert [bo.app.sheet("B").character.money, ann.app.sheet("A").character.money] == [16, 14]


def test_the_narrator_undoes_a_dose_and_it_is_back_with_its_giver(table):
    room, ann, bo = table
    give(ann, "cortex")
    room.host.dice.queue += [10]
    bo.tap("Roll")
    room.host.send("framework.shell.undo")
    assert "cortex" in carried(ann, "adoorn")
    assert not bo.character(BO).recent_doses

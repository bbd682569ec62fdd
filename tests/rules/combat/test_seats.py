"""Who may give which command, and how long a Gear of Fate stays on offer (p. 64)."""

import pytest

from fights import Table, hero
from vulcania.core.refusal import Refusal
from vulcania.engine.state.command import Answer, LetStand, SpendGear, Withdraw
from vulcania.engine.state.orders import Order
from vulcania.table.seats import Seat

ANN, BO = Seat(id="one", characters=("ann",)), Seat(id="two", characters=("bo",))
STRIKE = Order(do="attack", arm="machete", targets=("a1",))


def table():
    return Table([hero("Ann"), hero("Bo")], "brute-newbie").start(10, 9)


def offers(table):
    script = table.fight.script
    return {offer.key for roll in script.thrown for offer in roll.offers} if script else set()


def struck():
    """Ann has failed to Dodge the Brute."""
    fight = table().end(2)
    return fight.attack(next(arm.id for arm in fight["a1"].stats.arms.values() if not arm.ranged), "ann", dice=[2])


@pytest.mark.parametrize(
    ("seat", "command"),
    [
        (BO, STRIKE),
        (BO, Order(do="end-turn", who="ann")),
        (BO, Order(do="end-turn", who="bo")),
        (ANN, Order(do="set-wounds", who="ann", amount=1)),
        (ANN, Order(do="attack", who="a1", targets=("bo",))),
        (ANN, Order(do="finish")),
        (ANN, LetStand()),
    ],
)
def test_a_seat_commands_only_its_own_and_in_its_turn(seat, command):
    with pytest.raises(Refusal):
        table().give(command, seat=seat)


def test_only_the_narrator_waives_a_rule():
    with pytest.raises(Refusal, match="Only the Narrator"):
        table().give(STRIKE, seat=ANN, waived=True)


def test_a_question_is_its_owners_or_the_narrators_to_answer():
    fight = table().give(STRIKE, [11], ANN)
    answer = Answer(key=fight.fight.ask.default, question=fight.fight.script.ask_key)
    with pytest.raises(Refusal, match="someone else"):
        fight.give(answer, seat=BO)
    assert fight.give(answer, seat=ANN)["a1"].status == "out"
    with pytest.raises(Refusal, match="no longer open"):
        fight.give(answer)


def test_the_narrator_can_take_back_or_end_what_waits():
    fight = table().give(STRIKE, [11], ANN).give(Withdraw())
    assert (fight.fight.ask, fight.fight.progress.turns[-1].actions) == (None, 1)
    assert fight.give(STRIKE, [11], ANN).do("finish").fight.ask is None


def test_a_dodge_can_be_rerolled_after_the_attackers_turn_has_ended():
    fight = struck().end()
    assert fight.character("ann").wounds_lost and offers(fight) == {"reroll"}
    reroll = SpendGear(roll=fight.fight.script.thrown[0].key, use="reroll")
    with pytest.raises(Refusal, match="someone else"):
        fight.give(reroll, seat=BO)
    ann = fight.give(reroll, [10], ANN).character("ann")
    assert (ann.wounds_lost, ann.gears_spent, fight.actor, fight.fight.progress.round) == (0, 1, "ann", 2)


def test_an_offer_ends_when_its_owner_passes_or_acts_or_the_next_roll_is_made():
    assert offers(struck().give(LetStand(who="ann"), seat=ANN)) == {"worsen"}
    assert offers(struck().end().end()) == set()
    rolled = struck().end().attack("machete", "a1", dice=[9])
    assert [each.roll.test.name for each in rolled.fight.script.thrown] == ["Machete"]

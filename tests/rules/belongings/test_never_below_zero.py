"""Whatever a character tries, in any order, it is refused or it leaves money and stock whole."""

import random
from contextlib import suppress

import pytest

from characters import resolved, sheet_of
from downtime import waited
from vulcania.activities import crafting
from vulcania.activities.sheet.errands import Search
from vulcania.activities.sheet.on_paper import PaperAttack
from vulcania.activities.sheet.uses import Use, usable
from vulcania.catalogue.catalogue import BOOK
from vulcania.character.character import Character
from vulcania.character.inventory import ammunition, fitting, trade
from vulcania.character.inventory.places import places_for, put
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write
from vulcania.dice.dice import RealDice

WARES = [thing.id for thing in BOOK.equipment if thing.price is not None and thing.price < 1000]


def attempt(sheet, pick):
    dice = RealDice(iter(lambda: pick.randint(1, 12), None))

    def given(command):
        return resolved(command, sheet, *pick.choices(range(1, 13), k=9))

    def use():
        held = pick.choice(usable(sheet.in_force))
        return given(Use(key=held.key, possession=held.source.possession, amount=1))

    character, ware, count = sheet.character, pick.choice(WARES), pick.randint(-1, 4)
    (one, thing), (other, _) = pick.choices(sheet.owned, k=2)
    return pick.choice(
        [
            lambda: trade.buy(sheet, ware, count, found=True),
            lambda: trade.buy(sheet, ware, price=pick.randint(-50, 50), found=True),
            lambda: trade.sell(sheet, one.id, count),
            lambda: trade.transact(character, pick.randint(-900, 900), "By hand"),
            lambda: given(Search(item=ware, quantity=max(1, count))),
            lambda: given(crafting.Craft(item=ware)),
            lambda: given(crafting.Craft(item=one.item, repairs=one.id)),
            lambda: given(PaperAttack(arm=one.id)),
            lambda: put(character, BOOK, one.id, pick.choice((*places_for(thing), "carried"))),
            lambda: fitting.fit(sheet, one.id, other.id, waived=True),
            lambda: ammunition.reload(character, one.id),
            lambda: waited(sheet.character, 30, dice),
            use,
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
def test_no_action_leaves_money_or_stock_below_zero(seed):
    pick, sheet, done = random.Random(seed), sheet_of(money=3000), 0
    for _ in range(200):
        with suppress(Refusal):
            sheet = sheet_of(attempt(sheet if sheet.owned else sheet_of(), pick))
            done += 1
        character = sheet.character
        assert character.money >= 0
        assert all(each.quantity > 0 for each in character.equipment)
        assert all(each.possession.shots_fired <= (ammunition.capacity(each) or 1) for each in sheet.weapons)
    assert done > 60
    assert read(write(character), Character) == character

"""Fights on maps drawn as text. `A` to `D` are characters, who act in that order; `w` to `z` are adversaries."""

from dataclasses import replace

from characters import ADOORN, sheet_of
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.play import play
from vulcania.engine.state.orders import Order

SIDE = 20


def fight_on(text, holding=None, foe="brute-expert", **changes):
    """The adversaries' ids are a1, a2 and so on, in the order of their letters. Each has 20 Wounds."""
    rows = [row.ljust(SIDE, ".") for row in (text.split() + [""] * SIDE)[:SIDE]]
    squares = dict(sorted((mark, (x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark.isalpha()))
    party, foes = [mark for mark in squares if mark.isupper()], [mark for mark in squares if mark.islower()]
    holding = holding or {"machete": "main-hand"}
    sheets = [sheet_of(replace(ADOORN, id=mark, name=f"Hero {mark}"), holding=holding, **changes) for mark in party]
    fight = new_fight(BOOK, sheets, [replace(BOOK.adversaries[foe], wounds=20, initiative=1)] * len(foes), 2)
    ids = dict(zip(party + foes, (each.id for each in fight.combatants), strict=True))
    ground = tuple("".join("." if mark.isalpha() else mark for mark in row) for row in rows)
    fight = with_map(fight, Battlefield(rows=ground, positions={ids[mark]: at for mark, at in squares.items()}))
    return play(fight, Order(do="initiative"), BOOK, RealDice(range(10, 1, -1)))

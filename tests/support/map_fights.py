"""Fights on maps drawn as text. `A` to `D` are characters, who act in that order; `w` to `z` are adversaries."""

from dataclasses import replace

from characters import ADOORN, sheet_of
from fight_steps import SETTLED
from fights import played
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.state.orders import Order

SIDE = 20


def fight_on(text, holding=None, foe="brute-expert", **changes):
    """The adversaries' ids are a1, a2 and so on, in the order of their letters. Each has 20 Wounds."""
    rows = [row.ljust(SIDE, ".") for row in (text.split() + [""] * SIDE)[:SIDE]]
    squares = dict(sorted((mark, (x, y)) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark.isalpha()))
    party, foes = [mark for mark in squares if mark.isupper()], [mark for mark in squares if mark.islower()]
    holding = holding or {"machete": "main-hand"}
    sheets = [sheet_of(replace(ADOORN, id=mark, name=f"Hero {mark}"), holding=holding, **changes) for mark in party]
    fight = new_fight(
        BOOK,
        [each.character for each in sheets],
        [replace(BOOK.adversaries[foe], wounds=20, initiative=1)] * len(foes),
        SETTLED,
    )
    ids = dict(zip(party + foes, (each.id for each in fight.saved.combatants), strict=True))
    ground = tuple("".join("." if mark.isalpha() else mark for mark in row) for row in rows)
    fight = with_map(fight, Battlefield(rows=ground, positions={ids[mark]: at for mark, at in squares.items()}))
    return played(fight, Order(do="initiative"), RealDice(range(10, 1, -1))).with_saved(script=None)


def records_of(state):
    return (state.saved, state.settings, *state.characters.values())

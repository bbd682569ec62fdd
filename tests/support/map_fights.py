"""Fights on maps drawn as text. `A` to `D` are characters, who act in that order; `w` to `z` are adversaries."""

import json
from dataclasses import replace

from characters import ADOORN, sheet_of
from device import Device
from fight_steps import SETTLED
from fights import played
from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.state.fight import Fight
from vulcania.engine.state.orders import Order
from vulcania_web.components.playing import looked_at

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


def furnished(state, **changes):
    """The fight with walls, doors, fog or the like added to its map."""
    return replace(state, saved=state.saved.remapped(replace(state.saved.battlefield, **changes)))


def records_of(state):
    return (state.saved, state.settings, *state.characters.values())


class Touching(Device):
    def gesture(self, kind, **details):
        """As the widget does: it calls the action that the drawn map names."""
        drawn = self.soup.select_one("#map")
        return self.send(drawn[f"data-{kind}"], **json.loads(drawn["data-arguments"]), **details)

    def stroke(self, *points):
        """Drag the brush through these points, given in squares. One point is a tap."""
        squares = [[int(at) for at in point] for point in points]
        return self.gesture("paint", squares=squares, points=[[round(at * 100) for at in point] for point in points])


class Mapped(Touching):
    def __init__(self, fight):
        super().__init__(*records_of(fight), route="#/fight")
        self.id = fight.saved.id

    @property
    def fight(self):
        return self.app.store.need(Fight, self.id)

    @property
    def fighters(self):
        return [*looked_at(self.app, self.fight).fighters.values()]

    def at(self, body):
        return self.fight.battlefield.positions[body]

    def touch(self, x, y):
        token = self.soup.select_one(f'.token[data-square="{x},{y}"]')
        return self.gesture("tap", square=[x, y], token=token["data-token"] if token else "")

    def drag(self, token, x, y):
        return self.gesture("drag", token=token, square=[x, y])

    @property
    def left(self):
        turn = self.fight.progress.turns[-1]
        return turn.maneuvers, turn.actions

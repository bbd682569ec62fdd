"""From letting go of a token to the next frame in fog: 48x27 squares, 500 walls, 12 combatants."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from vulcania.activities.fights.fight_setup import new_fight, with_map
from vulcania.battlefield.field import Battlefield, blank
from vulcania.battlefield.fixtures import Door, Fog, Start
from vulcania.battlefield.grid import Square, distance
from vulcania.battlefield.movement import reachable
from vulcania.catalogue.catalogue import BOOK
from vulcania.dice.dice import RealDice
from vulcania.engine.obeying import opened
from vulcania.engine.rules.moving import speed
from vulcania.engine.state.orders import Order
from vulcania.engine.state.state import State
from vulcania.engine.state.table_settings import Table
from vulcania.table.apply import apply
from vulcania.table.seats import NARRATOR
from vulcania_tools.bench.devices import Bench, stored
from vulcania_tools.bench.results import Figure, percentile
from vulcania_tools.workspace.fingers import aim
from vulcania_web.components.pregens import pregens

WIDTH, HEIGHT, SEGMENTS, COMBATANTS, MOVES = 48, 27, 500, 12, 60


def _halls() -> Battlefield:
    """Halls of 8 by 9 squares with open doorways, and round pillars to make up the segments. All of it is connected."""
    chance = random.Random(1)
    walls = [f"{x},{y} {x},{y + 1}" for x in range(8, WIDTH, 8) for y in range(HEIGHT) if y % 9 not in (3, 4, 5)]
    walls += [f"{x},{y} {x + 1},{y}" for y in range(9, HEIGHT, 9) for x in range(WIDTH) if x % 8 not in (3, 4)]
    doors = tuple(Door(line=f"{x},3 {x},4") for x in range(8, WIDTH, 8))
    ring = ((-0.4, -0.2), (0, -0.45), (0.4, -0.2), (0.4, 0.2), (0, 0.45), (-0.4, 0.2), (-0.4, -0.2))
    while len(walls) < SEGMENTS:
        x, y = chance.randrange(1, WIDTH), chance.randrange(1, HEIGHT)
        walls += map(" ".join, pairwise(f"{x + across:g},{y + down:g}" for across, down in ring))
    starts = [Start(side="party", at=(4, y)) for y in (4, 12, 14, 22)]
    starts += [Start(side="foes", at=(12 + 4 * n, 2 + 3 * n)) for n in range(8)]
    return replace(blank(WIDTH, HEIGHT), walls=tuple(walls[:SEGMENTS]), doors=doors, starts=tuple(starts), fog=Fog())


def _fight() -> State:
    party, settings = [*pregens().values()][:4], Table(starting_gears=2, house_bars_everywhere=True)
    brutes = COMBATANTS - len(new_fight(BOOK, party, [], settings).saved.combatants)
    fight = with_map(new_fight(BOOK, party, [BOOK.adversaries["brute-newbie"]] * brutes, settings), _halls())
    return apply(fight, NARRATOR, Order(do="initiative"), RealDice([10, 9, 9, 9])).state.with_saved(script=None)


def _turns(state: State) -> Iterator[Square | None]:
    """Where each character walks in turn, a full move onto ground that nobody has trodden. Adversaries stay."""
    trodden: set[Square] = set()
    while True:
        scene, goal = opened(state, RealDice()), None
        assert scene.actor
        assert scene.field
        if scene.actor.is_character:
            foes = scene.field.squares_of(each.id for each in scene.standing("foes"))
            costs = reachable(scene.field, scene.actor.id, speed(scene, scene.actor))
            safe = (each for each in costs if all(distance(each, foe) > 1 for foe in foes))
            goal = max(safe, key=lambda each: (min((min(distance(each, old), 4) for old in trodden), default=0), each))
            trodden.add(goal)
            state = apply(state, NARRATOR, Order(do="move", at=goal), RealDice()).state
        yield goal
        state = apply(state, NARRATOR, Order(do="end-turn"), RealDice()).state


def measure(bench: Bench) -> Iterator[Figure]:
    state, times = _fight(), list[float]()
    with bench.device(stored(state.saved, state.settings, *state.characters.values()), viewport=(1280, 800)) as device:
        baseline = percentile(device.static_tap_times(), 95)
        page = device.open("#/fight")
        page.wait_for_selector(".map-sheet[style]")
        end_turn, zoom_out = (page.get_by_role("button", name=name) for name in ("End turn", "Zoom out"))
        device.tap_times(zoom_out, count=3)
        for goal in _turns(state):
            if goal:
                floor = page.locator("#map .floor").bounding_box()
                assert floor
                side = floor["width"] / WIDTH
                page.locator(".token.active .body").hover(force=True)
                page.mouse.down()
                page.mouse.move(floor["x"] + (goal[0] + 0.5) * side, floor["y"] + (goal[1] + 0.5) * side)
                page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
                page.mouse.up()
                times.append(page.evaluate("probe.taps.at(-1)"))
                page.wait_for_selector(f'.token.active[data-square="{goal[0]},{goal[1]}"]', timeout=5000)
            if len(times) == MOVES:
                break
            end_turn.tap(position=aim(end_turn))
        yield Figure("On a 48x27 map with fog, a move / no-op tap", percentile(times, 95), baseline, 3)

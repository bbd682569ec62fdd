"""Sight and paths among thin walls and doors, against a slow calculation in exact fractions that shares no code."""

import random
from fractions import Fraction
from itertools import combinations, pairwise, product

import pytest

from map_fights import fight_on, furnished
from vulcania.battlefield.field import Battlefield, Zone
from vulcania.battlefield.fixtures import Door
from vulcania.battlefield.movement import charge_line, path, reachable
from vulcania.battlefield.patches import squares_in
from vulcania.battlefield.sight import cover, in_sight
from vulcania.battlefield.view import visible
from vulcania.dice.dice import RealDice
from vulcania.engine.obeying import opened
from vulcania.engine.queries import space
from vulcania.engine.rules import free_moves

HAIR, HALF = Fraction(1, 10**7), Fraction(1, 2)


def pieces(line):
    return list(pairwise([tuple(map(Fraction, point.split(","))) for point in line.split()]))


def turn(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def meet(a, b, c, d):
    """Whether two segments have a point in common."""
    apart = any(max(a[n], b[n]) < min(c[n], d[n]) or max(c[n], d[n]) < min(a[n], b[n]) for n in (0, 1))
    return not apart and turn(a, b, c) * turn(a, b, d) <= 0 and turn(c, d, a) * turn(c, d, b) <= 0


def middle(square):
    return square[0] + HALF, square[1] + HALF


def blockers(field):
    """Thin walls and shut doors; for a filled square its diamond, or its whole edge where a thin wall touches it."""
    thin = [p for line in (*field.walls, *(d.line for d in field.doors if d.state != "open")) for p in pieces(line)]
    filled = [(x, y) for y, row in enumerate(field.rows) for x, mark in enumerate(row) if mark == "#"]
    found = [(middle(a), middle(b)) for a, b in combinations(filled, 2) if abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1]
    for x, y in filled:
        edges = list(pairwise([(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]))
        inside = any(x <= a[0] <= x + 1 and y <= a[1] <= y + 1 for a, _ in thin)
        diamond = pairwise([(x + HALF, y), (x + 1, y + HALF), (x + HALF, y + 1), (x, y + HALF), (x + HALF, y)])
        found += edges if inside or any(meet(*edge, *wall) for edge in edges for wall in thin) else diamond
    # Whole numbers keep it exact, and quick enough.
    return [tuple(tuple(int(at * 2 / HAIR) for at in point) for point in each) for each in thin + found]


def clear(walls, a, b):
    """Whether the line between two middles, moved a hair to its left or right, meets nothing."""
    (ax, ay), (bx, by) = (tuple((2 * at + 1) * HAIR.denominator for at in square) for square in (a, b))
    shifts = ((side * (a[1] - b[1]), side * (b[0] - a[0])) for side in (1, -1))
    return any(not any(meet((ax + x, ay + y), (bx + x, by + y), *wall) for wall in walls) for x, y in shifts)


def drawn(seed, *, through_middles=False):
    chance, (width, height) = random.Random(seed), (8, 6)
    fineness = chance.choice((1, 1, 2, 100))
    middles = [middle(square) for square in product(range(width), range(height))]

    def line():
        x, y = chance.randint(0, width * fineness), chance.randint(0, height * fineness)
        run, rise = (chance.choice((0, chance.randint(-3 * fineness, 3 * fineness))) for _ in "xy")
        ends = [(x, y), (max(0, min(width * fineness, x + run)), max(0, min(height * fineness, y + rise)))]
        text = " ".join(f"{x / fineness:g},{y / fineness:g}" for x, y in ends)
        fair = ends[0] != ends[1] and (through_middles or not any(meet(*pieces(text)[0], at, at) for at in middles))
        return text if fair else line()

    filled = chance.choice((0, 0.08, 0.2))
    return Battlefield(
        rows=tuple("".join("#" if chance.random() < filled else "." for _ in range(width)) for _ in range(height)),
        walls=tuple(line() for _ in range(chance.choice((0, 4, 10)))),
        doors=tuple(Door(line=line(), state=state) for state in ("open", "closed", "locked")[: chance.randint(0, 3)]),
    )


def floor_of(field):
    return [square for square in product(range(field.width), range(field.height)) if not field.is_wall(square)]


@pytest.mark.parametrize("seed", range(16))
def test_sight_and_paths_agree_with_brute_force(seed):
    field = drawn(seed)
    walls, squares = blockers(field), floor_of(field)
    sees = {(a, b): clear(walls, a, b) for a, b in combinations(squares, 2)}
    assert sees == {(a, b): in_sight(field, a, b) for a, b in sees} == {(a, b): in_sight(field, b, a) for a, b in sees}
    steps = [(a, b) for (a, b), seen in sees.items() if seen and max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1]
    steps += [(b, a) for a, b in steps]
    start = squares[seed % len(squares)]
    costs = {start: 0}
    for _, (a, b) in product(squares, steps):
        if a in costs:
            costs[b] = min(costs.get(b, 99), costs[a] + 1)
    field = field.placed("me", start)
    assert reachable(field, "me", 99) == costs
    for goal in squares:
        way = path(field, "me", goal)
        assert (way is not None and len(way)) == costs.get(goal, False)
        assert set(pairwise([start, *(way or ())])) <= set(steps)


@pytest.mark.parametrize("seed", range(100, 124))
def test_the_fog_lifts_by_the_sight_that_the_rules_use(seed):
    field = drawn(seed, through_middles=True)
    squares = floor_of(field)
    if seed % 3 == 0:
        field = field.with_zone(Zone(kind="smoke", squares=tuple(random.Random(seed).sample(squares, 3))))
    seen = {(a, b) for a in squares for b in squares_in(visible(field, a))}
    assert seen == {(a, b) for a in squares for b in squares if in_sight(field, a, b)} == {(b, a) for a, b in seen}


def test_a_wall_through_the_middles_of_squares_lets_nobody_by():
    field = Battlefield(rows=("......",) * 6, walls=("0,0 6,6",), positions={"me": (0, 5)})
    below = {(x, y) for x, y in product(range(6), repeat=2) if y >= x}
    assert set(reachable(field, "me", 99)) == below
    assert all(set(squares_in(visible(field, square))) <= below for square in below)


@pytest.mark.parametrize(("state", "passable"), [("open", True), ("closed", False), ("locked", False)])
def test_a_door_in_a_filled_wall_leaves_no_chink(state, passable):
    field = Battlefield(
        rows=("...#...",) * 3 + (".......",) + ("...#...",) * 3, doors=(Door(line="3,3 3,4", state=state),)
    )
    assert (
        any(x > 3 for square in product(range(3), range(7)) for x, _ in squares_in(visible(field, square))) is passable
    )
    assert bool(path(field.placed("me", (0, 0)), "me", (6, 6))) is passable


def test_the_end_of_a_thin_wall_gives_cover_and_a_charge_cannot_cross_one():
    field = Battlefield(rows=("......",) * 5, walls=("4,0 4,3",), positions={"me": (0, 1), "foe": (4, 1)})
    assert (cover(field, (1, 4), (5, 4)), cover(field, (2, 4), (4, 2))) == (0, 1)
    assert charge_line(field, "me", "foe") is None
    assert not field.placed("me", (3, 1)).adjacent("me", "foe")


@pytest.mark.parametrize("foe", ["brute-expert", "tobimasyi-expert"])
def test_nobody_is_reached_or_thrown_against_through_a_thin_wall(foe):
    scene = opened(furnished(fight_on("ABw", foe=foe), walls=("2,0 2,20",)), RealDice())
    assert not space.engaged(scene, scene["B"])
    assert not space.within(scene, scene["B"], scene["a1"], 1)
    assert free_moves.obstacle(scene, scene["A"], scene["B"], 2) == (1, 0)
    assert scene.field.nearest_free((2, 0))[0] >= 2

"""The map's geometry, on maps drawn as text: a letter is a body."""

import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vulcania.battlefield.areas import barrier, template
from vulcania.battlefield.deployment import deployed
from vulcania.battlefield.field import Battlefield, Zone, blank
from vulcania.battlefield.grid import distance, label
from vulcania.battlefield.movement import approach, charge_line, path, pushed_to, reachable
from vulcania.battlefield.sight import cover, in_sight
from vulcania.catalogue.effects import Area
from vulcania.core.refusal import Refusal
from vulcania.core.stored import read, write


def drawn(text):
    rows = [row.ljust(8, ".") for row in (text.split() + [""] * 8)[:8]]
    positions = {mark: (x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark.isalpha()}
    ground = tuple("".join("." if mark.isalpha() else mark for mark in row) for row in rows)
    return Battlefield(rows=ground, positions=positions)


def ends(field):
    return field, field.positions["a"], field.positions["b"]


def test_a_diagonal_costs_one():
    field = drawn("a ..... ...b")
    assert field.distance("a", "b") == 3
    assert len(reachable(blank().placed("a", (5, 5)), "a", 2)) == 25
    assert [label(square) for square in ((0, 0), (25, 9), (26, 0), (59, 59))] == ["A1", "Z10", "AA1", "BH60"]


def test_walls_that_touch_at_a_corner_leave_no_gap():
    field = drawn("a# #b")
    assert not field.adjacent("a", "b")
    assert not in_sight(*ends(field))
    assert reachable(field, "a", 5) == {(0, 0): 0}
    assert drawn("a# .b").adjacent("a", "b")


@pytest.mark.parametrize(
    ("text", "seen", "bonus"),
    [
        ("a....b", True, 0),
        ("a..#.b", False, 0),
        ("a...2b", True, 2),
        ("a.1.3b", True, 3),
        ("a3...b", True, 0),
        ("a....b3", True, 0),
        ("a# ..b", True, 1),
    ],
)
def test_sight_and_cover(text, seen, bonus):
    assert (in_sight(*ends(drawn(text))), cover(*ends(drawn(text)))) == (seen, bonus)


def test_bodies_and_smoke_block_sight():
    field, a, b = ends(drawn("a.c..b"))
    assert in_sight(field, a, b)
    assert not in_sight(field, a, b, bodies="abc")
    smoky = field.with_zone(Zone(kind="smoke", squares=(a, (1, 0))))
    assert not in_sight(smoky, a, (0, 2))
    assert in_sight(smoky, a, (1, 0))


def test_allies_let_a_mover_pass_but_not_stop():
    field = drawn("ac...b ########")
    assert reachable(field, "a", 3) == {(0, 0): 0}
    assert reachable(field, "a", 3, through="c") == {(0, 0): 0, (2, 0): 2, (3, 0): 3}
    assert path(field, "a", (1, 0), through="c") is None
    assert path(field, "a", (1, 0), ignoring="c") == [(1, 0)]
    assert approach(field, "a", "b", through="c")[-1] == (4, 0)
    assert approach(field, "a", "b") is None
    assert approach(field, "a", "c") == []


def test_a_path_goes_round_glue_when_that_is_no_longer():
    field = drawn(". a").with_zone(Zone(kind="glue", squares=((1, 1), (1, 0))))
    assert path(field, "a", (2, 1)) == [(1, 2), (2, 1)]


@pytest.mark.parametrize(("text", "run"), [("a...b", 3), ("a..b", None), ("a.#..b", None), ("a.c..b", None)])
def test_a_charge_needs_three_free_squares_in_line(text, run):
    line = charge_line(drawn(text), "a", "b")
    assert (line and len(line)) == run


@pytest.mark.parametrize(
    ("text", "amount", "column"), [("ab", 2, 3), ("ab.#", 2, 2), ("abc", 2, 1), ("......ab", 2, 7), ("a...b", -9, 1)]
)
def test_a_push_stops_at_walls_bodies_and_the_edge(text, amount, column):
    field, a, _ = ends(drawn(text))
    assert pushed_to(field, "b", a, amount) == (column, 0)


def test_templates():
    field = blank(20, 20)

    def covered(shape, size, aim):
        return set(template(field, Area(shape=shape, size=size), (10, 10), aim))

    assert covered("line", 3, (11, 11)) == {(11, 11), (12, 12), (13, 13)}
    assert covered("square", 2, (13, 10)) == {(13, 10), (14, 10), (13, 11), (14, 11)}
    assert covered("square", 2, (7, 9)) == {(7, 9), (6, 9), (7, 8), (6, 8)}
    assert (
        covered("square", 3, (5, 5)) == covered("radius", 1, (5, 5)) == {(x, y) for x in (4, 5, 6) for y in (4, 5, 6)}
    )
    cone = covered("cone", 4, (15, 10))
    assert [sum(x == column for x, _ in cone) for column in range(10, 16)] == [0, 1, 3, 3, 5, 0]
    assert barrier(field, 3, (10, 10), (13, 10)) == ((13, 9), (13, 10), (13, 11))


def test_a_wall_shelters_from_an_area():
    field = drawn("a.b#c")
    assert field.standing_on(template(field, Area(shape="line", size=6), (0, 0), (1, 0))) == ["b"]


def test_zones_run_out_on_their_own_clock():
    field = blank().with_zone(Zone(kind="ice", squares=((0, 0),), rounds=2, source="a"))
    field = field.with_zone(Zone(kind="cover", squares=((1, 0),), cover=1))
    assert field.aged(["b"]) == field
    assert [zone.rounds for zone in field.aged(["a"]).zones] == [1, 0]
    assert [zone.kind for zone in field.aged(["a"]).aged(["a"]).zones] == ["cover"]


def test_deployment_and_cropping_give_everyone_a_square():
    field = deployed(blank(), "abcd", [str(number) for number in range(30)])
    assert field.distance("a", "0") == 6
    assert len(set(field.resized(6, 6).positions.values())) == 34
    assert field.resized(30, 30).positions == field.positions
    with pytest.raises(Refusal, match="no free square"):
        field.resized(4, 4)


@pytest.mark.parametrize(
    "raw", [{"rows": []}, {"rows": ["..x."] * 4}, {"rows": ["...."] * 4, "positions": {"a": [4, 0]}}]
)
def test_a_broken_map_is_refused(raw):
    with pytest.raises(Refusal):
        read(raw, Battlefield)


squares = st.tuples(st.integers(0, 7), st.integers(0, 7))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(squares, squares, st.sets(squares, max_size=24))
def test_any_map(a, b, walls):
    field = blank(8, 8).placed("a", a).painted(walls - {b}, "wall").with_zone(Zone(kind="ice", squares=(b,)))
    assert read(json.loads(json.dumps(write(field))), Battlefield) == field
    assert in_sight(field, a, b) == in_sight(field, b, a)
    way = path(field, "a", b)
    assert reachable(field, "a", 64).get(b) == (None if way is None else len(way))
    assert all(distance(*step) == 1 and field.can_step(*step) for step in pairwise([a, *(way or [])]))
    if in_sight(field, a, b):
        assert len(way) == distance(a, b)

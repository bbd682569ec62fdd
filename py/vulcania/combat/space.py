"""Every question about where people are. The map answers if there is one; otherwise, who is in melee with whom."""

from collections.abc import Iterable

from vulcania.battlefield import areas, grid, sight
from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Area
from vulcania.combat.bout import Bout
from vulcania.combat.fighter import Fighter


def distance(bout: Bout, a: Fighter, b: Fighter) -> int | None:
    """None when nobody can tell."""
    if not bout.field:
        return 0 if a is b else 1 if b.id in a.engaged else None
    if a.form.spread == b.form.spread == 1:
        return bout.field.distance(a.id, b.id)
    return min(grid.distance(one, other) for one in filled(bout, a) for other in filled(bout, b))


def filled(bout: Bout, who: Fighter, at: Square | None = None) -> list[Square]:
    """The squares that they take up, or would from `at`. Walls hold a swarm in."""
    assert bout.field
    x, y = centre = at or bout.field.positions[who.id]
    if (side := who.form.spread) == 1:
        return [centre]
    offsets = range(-((side - 1) // 2), side // 2 + 1)
    around = ((x + across, y + down) for across in offsets for down in offsets)
    return [s for s in around if s == centre or (not bout.field.is_wall(s) and sight.open_lines(bout.field, centre, s))]


def adjacent(bout: Bout, a: Fighter, b: Fighter) -> bool:
    assert bout.field
    return bout.field.adjacent(a.id, b.id) if a.form.spread == b.form.spread == 1 else bool(within(bout, a, b, 1))


def within(bout: Bout, a: Fighter, b: Fighter, cubitus: int) -> bool | None:
    apart = distance(bout, a, b)
    return None if apart is None else apart <= cubitus


def engaged(bout: Bout, who: Fighter) -> list[Fighter]:
    """The standing enemies in melee with them."""
    if bout.field:
        return [
            each for each in bout.enemies(who) if not (who.is_vehicle or each.is_vehicle) and adjacent(bout, who, each)
        ]
    return [bout.fighters[id] for id in who.engaged]


def _free_allies(bout: Bout, of: Fighter) -> list[Fighter]:
    """Those who are not in melee."""
    assert bout.field
    hostile = bout.field.squares_of(each.id for each in bout.enemies(of))
    return [each for each in bout.allies(of) if not bout.field.touches(each.id, hostile)]


def engage(a: Fighter, b: Fighter) -> None:
    if b.id not in a.engaged and a.side != b.side and a.standing and b.standing and not (a.is_vehicle or b.is_vehicle):
        a.engaged += (b.id,)
        b.engaged += (a.id,)


def part(a: Fighter, b: Fighter) -> None:
    a.engaged = tuple(id for id in a.engaged if id != b.id)
    b.engaged = tuple(id for id in b.engaged if id != a.id)


def leave_melee(bout: Bout, who: Fighter) -> None:
    for id in who.engaged:
        part(who, bout.fighters[id])


def sees(bout: Bout, a: Fighter, b: Fighter, *, past_allies: bool = True) -> bool:
    if not bout.field:
        return True
    bodies = [] if past_allies else [each.id for each in _free_allies(bout, a) if not each.master]
    return sight.in_sight(bout.field, bout.field.positions[a.id], bout.field.positions[b.id], bodies=bodies)


def cover(bout: Bout, shooter: Fighter, target: Fighter) -> int:
    field = bout.field
    return sight.cover(field, field.positions[shooter.id], field.positions[target.id]) if field else 0


def is_above(bout: Bout, a: Fighter, b: Fighter) -> bool:
    return bout.field is not None and bout.field.is_above(a.id, b.id)


def square_of(bout: Bout, who: Fighter | None) -> Square | None:
    return bout.field.positions[who.id] if bout.field and who else None


def squares(bout: Bout, source: Fighter, area: Area, aim: Square) -> tuple[Square, ...]:
    assert bout.field
    return areas.template(bout.field, area, bout.field.positions[source.id], aim)


def landing(bout: Bout, source: Fighter, area: Area, aim: Square) -> tuple[Square, ...]:
    """As `squares`, for something thrown: a line then lies across the thrower's view (p. 166)."""
    assert bout.field
    if area.shape == "line":
        return areas.barrier(bout.field, area.size, bout.field.positions[source.id], aim)
    return squares(bout, source, area, aim)


def is_walled_off(bout: Bout, source: Fighter, aim: Square) -> bool:
    return bout.field is not None and not sight.open_lines(bout.field, bout.field.positions[source.id], aim)


def is_sheltered(bout: Bout, source: Fighter, who: Fighter) -> bool:
    return bout.field is not None and all(is_walled_off(bout, source, square) for square in filled(bout, who))


def sees_square(bout: Bout, who: Fighter, square: Square) -> bool:
    return bout.field is None or sight.in_sight(bout.field, bout.field.positions[who.id], square)


def covered(bout: Bout, source: Fighter, area: Area, aim: Square) -> list[Fighter]:
    return under(bout, squares(bout, source, area, aim))


def under(bout: Bout, template: Iterable[Square]) -> list[Fighter]:
    """Everyone on any of these squares who is not already out of the fight."""
    marked = set(template)
    return [each for each in present(bout.fighters.values()) if not marked.isdisjoint(filled(bout, each))]


def behind(bout: Bout, source: Fighter, target: Fighter, cubitus: int) -> list[Fighter]:
    """Those on the line from `source` as it runs on past `target`, short of any wall."""
    assert bout.field
    start, through = bout.field.positions[source.id], bout.field.positions[target.id]
    apart = grid.distance(start, through)
    beyond = (square for lean in (1, -1) for square in grid.ray(start, through, apart + cubitus, lean=lean)[apart:])
    return under(bout, (square for square in beyond if not is_walled_off(bout, target, square)))


def present(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Those to whom anything can still happen."""
    return [each for each in fighters if each.status not in ("out", "dead")]


def passage(bout: Bout, mover: Fighter) -> tuple[set[str], set[str]]:
    """Those whom a mover can pass, and those whose square can be shared: the fallen and swarms (pp. 109, 351)."""
    through = {each.id for each in _free_allies(bout, mover)}
    everyone = bout.fighters.values()
    if "flies" in mover.form.rules or "climbs" in mover.form.rules:
        through = set(bout.fighters)
    swarming = "swarm" in mover.form.rules
    return through, {each.id for each in everyone if swarming or not each.standing or "swarm" in each.form.rules}

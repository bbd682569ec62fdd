"""Every question about where people are. The map answers if there is one; otherwise, who is in melee with whom."""

from collections.abc import Iterable
from itertools import product

from vulcania.battlefield import areas, grid, sight
from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Area
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def distance(scene: Scene, a: Fighter, b: Fighter) -> int | None:
    """Measure the cubitus between two combatants. None when nobody can tell."""
    if not scene.field:
        return 0 if a is b else 1 if b.id in a.engaged else None
    if a.stats.spread == b.stats.spread == 1:
        return scene.field.distance(a.id, b.id)
    return min(grid.distance(one, other) for one in filled(scene, a) for other in filled(scene, b))


def filled(scene: Scene, who: Fighter, at: Square | None = None) -> list[Square]:
    """The squares that they take up, or would from `at`. Walls hold a swarm in."""
    assert scene.field
    x, y = centre = at or scene.field.positions[who.id]
    if (side := who.stats.spread) == 1:
        return [centre]
    offsets = range(-((side - 1) // 2), side // 2 + 1)
    around = ((x + across, y + down) for across in offsets for down in offsets)
    return [
        s for s in around if s == centre or (not scene.field.is_wall(s) and sight.open_lines(scene.field, centre, s))
    ]


def adjacent(scene: Scene, a: Fighter, b: Fighter) -> bool:
    assert scene.field
    return scene.field.adjacent(a.id, b.id) if a.stats.spread == b.stats.spread == 1 else bool(within(scene, a, b, 1))


def within(scene: Scene, a: Fighter, b: Fighter, cubitus: int) -> bool | None:
    """Whether they are so near. Neighbours with a thin wall between them are not within an arm's length."""
    apart = distance(scene, a, b)
    if (field := scene.field) and apart == cubitus == 1 and field.barriers.segments:
        pairs = product(filled(scene, a), filled(scene, b))
        return any(grid.distance(*pair) == 1 and not field.barriers.between(*pair) for pair in pairs)
    return None if apart is None else apart <= cubitus


def engaged(scene: Scene, who: Fighter) -> list[Fighter]:
    """The standing enemies in melee with them."""
    if scene.field:
        return [
            each
            for each in scene.enemies(who)
            if not (who.is_vehicle or each.is_vehicle) and adjacent(scene, who, each)
        ]
    return [scene.fighters[id] for id in who.engaged]


def _free_allies(scene: Scene, of: Fighter) -> list[Fighter]:
    """Those who are not in melee."""
    assert scene.field
    hostile = scene.field.squares_of(each.id for each in scene.enemies(of))
    return [each for each in scene.allies(of) if not scene.field.touches(each.id, hostile)]


def engage(a: Fighter, b: Fighter) -> None:
    if a.on_paper or b.on_paper:
        return
    if b.id not in a.engaged and a.side != b.side and a.standing and b.standing and not (a.is_vehicle or b.is_vehicle):
        a.engaged += (b.id,)
        b.engaged += (a.id,)


def part(a: Fighter, b: Fighter) -> None:
    a.engaged = tuple(id for id in a.engaged if id != b.id)
    b.engaged = tuple(id for id in b.engaged if id != a.id)


def leave_melee(scene: Scene, who: Fighter) -> None:
    for id in who.engaged:
        part(who, scene.fighters[id])


def sees(scene: Scene, a: Fighter, b: Fighter, *, past_allies: bool = True) -> bool:
    if not scene.field:
        return True
    bodies = [] if past_allies else [each.id for each in _free_allies(scene, a) if not each.master]
    return sight.in_sight(scene.field, scene.field.positions[a.id], scene.field.positions[b.id], bodies=bodies)


def friend_in_the_way(scene: Scene, a: Fighter, b: Fighter) -> Fighter | None:
    """Find the friend whose body blocks a shot that nothing else would (p. 115)."""
    if not scene.field or not sees(scene, a, b) or sees(scene, a, b, past_allies=False):
        return None
    friends = sorted((e for e in _free_allies(scene, a) if not e.master), key=lambda e: distance(scene, a, e) or 0)
    field, ids = scene.field, [each.id for each in friends]
    here, there = field.positions[a.id], field.positions[b.id]
    return next(each for n, each in enumerate(friends, 1) if not sight.in_sight(field, here, there, bodies=ids[:n]))


def cover(scene: Scene, shooter: Fighter, target: Fighter) -> int:
    field = scene.field
    return sight.cover(field, field.positions[shooter.id], field.positions[target.id]) if field else 0


def is_above(scene: Scene, a: Fighter, b: Fighter) -> bool:
    return scene.field is not None and scene.field.is_above(a.id, b.id)


def square_of(scene: Scene, who: Fighter | None) -> Square | None:
    return scene.field.positions[who.id] if scene.field and who else None


def squares(scene: Scene, source: Fighter, area: Area, aim: Square) -> tuple[Square, ...]:
    assert scene.field
    return areas.template(scene.field, area, scene.field.positions[source.id], aim)


def landing(scene: Scene, source: Fighter, area: Area, aim: Square) -> tuple[Square, ...]:
    """As `squares`, for something thrown: a line then lies across the thrower's view (p. 166)."""
    assert scene.field
    if area.shape == "line":
        return areas.barrier(scene.field, area.size, scene.field.positions[source.id], aim)
    return squares(scene, source, area, aim)


def is_walled_off(scene: Scene, source: Fighter, aim: Square) -> bool:
    return scene.field is not None and not sight.open_lines(scene.field, scene.field.positions[source.id], aim)


def is_sheltered(scene: Scene, source: Fighter, who: Fighter) -> bool:
    return scene.field is not None and all(is_walled_off(scene, source, square) for square in filled(scene, who))


def sees_square(scene: Scene, who: Fighter, square: Square) -> bool:
    return scene.field is None or sight.in_sight(scene.field, scene.field.positions[who.id], square)


def covered(scene: Scene, source: Fighter, area: Area, aim: Square) -> list[Fighter]:
    return under(scene, squares(scene, source, area, aim))


def under(scene: Scene, template: Iterable[Square]) -> list[Fighter]:
    """Everyone on any of these squares who is not already out of the fight."""
    marked = set(template)
    return [each for each in present(scene.fighters.values()) if not marked.isdisjoint(filled(scene, each))]


def behind(scene: Scene, source: Fighter, target: Fighter, cubitus: int) -> list[Fighter]:
    """Those on the line from `source` as it runs on past `target`, short of any wall."""
    assert scene.field
    start, through = scene.field.positions[source.id], scene.field.positions[target.id]
    apart = grid.distance(start, through)
    beyond = (square for lean in (1, -1) for square in grid.ray(start, through, apart + cubitus, lean=lean)[apart:])
    return under(scene, (square for square in beyond if not is_walled_off(scene, target, square)))


def present(fighters: Iterable[Fighter]) -> list[Fighter]:
    """Those to whom anything can still happen."""
    return [each for each in fighters if each.status not in ("out", "dead")]


def passage(scene: Scene, mover: Fighter) -> tuple[set[str], set[str]]:
    """Those whom a mover can pass, and those whose square can be shared: the fallen and swarms (pp. 109, 351)."""
    through = {each.id for each in _free_allies(scene, mover)}
    everyone = scene.fighters.values()
    if "flies" in mover.stats.rules or "climbs" in mover.stats.rules:
        through = set(scene.fighters)
    swarming = "swarm" in mover.stats.rules
    return through, {each.id for each in everyone if swarming or not each.standing or "swarm" in each.stats.rules}

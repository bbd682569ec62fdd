"""Moves that an effect gives or forces, which cost the mover no Movement."""

from vulcania.battlefield import movement
from vulcania.battlefield.grid import Square
from vulcania.engine.queries import space
from vulcania.engine.rules import action_costs, exploring, moving, zones
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn


def shove(scene: Scene, source: Fighter, who: Fighter, amount: int) -> None:
    """Drive them away from `source`, or with a negative amount draw them in."""
    if not who.standing or who is source:
        return
    if "braced" in who.stats.rules:
        scene.say(f"{who.name} is Braced and does not budge.", "move", who)
        return
    scene.say(f"{who.name} is {'pushed' if amount > 0 else 'pulled'} up to {abs(amount)} cubitus.", "move", who)
    if field := scene.field:
        end = movement.pushed_to(
            field, who.id, field.positions[source.id], amount, ignoring=space.passage(scene, who)[1]
        )
        scene.field = field.placed(who.id, end)
        if end != field.positions[who.id]:
            exploring.tread(scene, who)
        zones.feel(scene, who)
    else:
        space.leave_melee(scene, who)
        if amount < 0:
            space.engage(source, who)


def obstacle(scene: Scene, source: Fighter, who: Fighter, amount: int) -> Fighter | Square | None:
    """Whom, or which square of wall, a push on the map would throw them against."""
    assert scene.field
    if "braced" in who.stats.rules:
        return None
    field, ignoring = scene.field, space.passage(scene, who)[1]
    square = movement.push_stopped_by(field, who.id, field.positions[source.id], amount, ignoring=ignoring)
    bodies = [id for id in field.standing_on([square]) if id not in {*ignoring, who.id}] if square else []
    return scene[bodies[0]] if bodies else square


def can_move(who: Fighter) -> bool:
    rules = who.stats.rules
    return who.standing and "no-movement" not in rules and "no-maneuvers" not in rules and moving.allowance(who) != 0


def slip_away(scene: Scene, who: Fighter, cubitus: int, why: str) -> None:
    """Give them a free move out of melee. On a map they get the steps to take."""
    if not can_move(who):
        return
    cubitus = cubitus or moving.speed(scene, who)
    cubitus = min(cubitus, moving.allowance(who) or cubitus)
    moving.count_move(scene, who)
    scene.say(f"{who.name} may move {cubitus} cubitus freely.", "move", who, told=f"{who.name} may move freely.")
    if not scene.field:
        space.leave_melee(scene, who)
    elif turn := action_costs.grant(scene, who, why):
        turn.steps, turn.slips = turn.steps + cubitus, True


def circle(scene: Scene, who: Fighter, other: Fighter, cubitus: int, why: str) -> None:
    """Give them a free move around someone.

    It has to end beside `other`. On a map it is a turn of its own, so that it binds no other steps.
    """
    if not scene.field:
        slip_away(scene, who, cubitus, why)
        space.engage(who, other)
    elif can_move(who):
        scene.turns.append(Turn(who.id, extra=True, reason=why))
        turn = scene.turns[-1]
        turn.steps, turn.slips, turn.beside = cubitus, True, other.id
        scene.say(
            f"{who.name} may move {cubitus} cubitus freely, ending beside {other.name}.",
            "move",
            who,
            told=f"{who.name} may move freely.",
        )


def step_back(scene: Scene, who: Fighter, other: Fighter, cubitus: int) -> None:
    """Step out of melee at once, so that what follows is done from the new square."""
    if not can_move(who):
        return
    moving.count_move(scene, who)
    if scene.field:
        moving.walk(scene, who, moving.way_from(scene, who, other, cubitus), freely=True)
    else:
        space.leave_melee(scene, who)
        scene.say(f"{who.name} steps back out of melee.", "move", who)


def swap(scene: Scene, a: Fighter, b: Fighter) -> None:
    if "braced" not in b.stats.rules:
        scene.say(f"{a.name} and {b.name} swap places.", "move", a)
        if field := scene.field:
            scene.field = field.placed(a.id, field.positions[b.id]).placed(b.id, field.positions[a.id])


def require_way(scene: Scene, who: Fighter, target: Fighter) -> None:
    """Forbid a free move that cannot end beside the target."""
    moving.require_free(scene, who)
    if scene.field and ((way := moving.way_towards(scene, who, target)) is None or len(way) > moving.speed(scene, who)):
        scene.forbid(f"{target.name} is more than a move away from {who.name}.", 111)


def rush(scene: Scene, who: Fighter, target: Fighter, cubitus: int) -> None:
    if not can_move(who):
        return
    if scene.field:
        way = moving.way_towards(scene, who, target) or []
        moving.walk(scene, who, way[: cubitus or moving.speed(scene, who)], freely=True)
    elif target.id not in who.engaged:
        moving.count_move(scene, who)
        space.leave_melee(scene, who)
        space.engage(who, target)
        scene.say(f"{who.name} closes with {target.name}.", "move", who)

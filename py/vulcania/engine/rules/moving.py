"""Moving in a turn (pp. 111-116)."""

from collections.abc import Sequence

from vulcania.battlefield import movement
from vulcania.battlefield.grid import Square, crow_flight, distance
from vulcania.battlefield.sight import open_lines
from vulcania.character.character import ActiveCondition
from vulcania.character.sheet import hampered
from vulcania.core.refusal import Refusal
from vulcania.dice.total import Total
from vulcania.engine.queries import circumstances, facts, space
from vulcania.engine.rules import action_costs, conditions, exploring, health, zones
from vulcania.engine.state.arms import Arm
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene, Turn

CHARGE_BONUS = 2


def speed(scene: Scene, who: Fighter) -> int:
    """Their Movement now."""
    stats = who.stats
    if who.is_character and stats.sheet:
        value = max(0, stats.sheet.movement.value + who.adjustment("movement"))
    else:
        own = stats.companion
        if own:
            base = max(own.movement.value if own.movement else who.number("movement"), own.flying or 0)
        else:
            base = who.number("movement") + facts.bonus(scene, who, "movement")
        value = hampered(Total().plus("Movement", base), stats.in_force, {}).value
    swims = "swims" in stats.rules or (not who.is_character and "breathes-water" in stats.rules)
    return -(-value // 2) if scene.underwater and not swims else value


def allowance(who: Fighter) -> int | None:
    """Give the cubitus that they can still cover in this round, if a condition limits that (p. 118)."""
    limits = who.stats.rules.get("moves-per-round")
    return max(0, min(held.effect.amount for held in limits) - who.moved) if limits else None


def _too_far(scene: Scene, who: Fighter) -> None:
    limit = who.stats.rules["moves-per-round"][0]
    cause, cubitus = limit.source.entry, limit.effect.amount
    scene.forbid(f"{who.name} is {cause.name} and moves only {cubitus} cubitus in a round.", cause.page)


def count_move(scene: Scene, who: Fighter) -> None:
    """With no map, take a move to cover all the ground that they are allowed in this round."""
    if not scene.field and (left := allowance(who)) is not None:
        if not left:
            _too_far(scene, who)
        who.moved += left


def require_free(scene: Scene, who: Fighter) -> None:
    if cause := action_costs.hindered_by(who, "no-movement"):
        scene.forbid(f"{who.name} is {cause} and cannot move.", 119)


def require_footing(scene: Scene, who: Fighter) -> None:
    """Forbid a run or a charge to someone who cannot make one."""
    require_free(scene, who)
    if "prone" in who.stats.suffers:
        scene.forbid(f"{who.name} is Prone and has to stand up first.", 112)
    if allowance(who) is not None:
        _too_far(scene, who)


def way_to(scene: Scene, who: Fighter, to: Square) -> list[Square]:
    assert scene.field
    through, ignoring = space.passage(scene, who)
    way = movement.path(scene.field, who.id, to, through=through, ignoring=ignoring) if scene.field.holds(to) else None
    if way is None:
        raise Refusal(f"{who.name} has no way to that square.", 109)
    return way


def way_towards(scene: Scene, who: Fighter, target: Fighter, *, straight: bool = False) -> list[Square] | None:
    assert scene.field
    through, ignoring = space.passage(scene, who)
    find = movement.charge_line if straight else movement.approach
    return find(scene.field, who.id, target.id, through=through, ignoring=ignoring)


def spend_steps(scene: Scene, who: Fighter, turn: Turn, way: Sequence[Square]) -> None:
    """Walk `way` on the steps already paid for, and on as many Maneuvers as the rest takes."""
    if way:
        require_free(scene, who)
        if (left := allowance(who)) is not None and len(way) > left:
            _too_far(scene, who)
        terror = space.square_of(scene, _terror(scene, who))
        if terror and scene.field and distance(way[-1], terror) < distance(scene.field.positions[who.id], terror):
            scene.forbid(f"{who.name} is {action_costs.hindered_by(who, 'flees')} and will not go nearer.", 119)
        if not may_end_at(scene, who, turn, way[-1]):
            scene.forbid(f"{turn.reason} has to end beside {scene[turn.beside].name}.", None)
    pace = speed(scene, who) if len(way) > turn.steps else 0
    while len(way) > turn.steps:
        if not pace or not (action_costs.maneuvers_left(who, turn) or action_costs.actions_left(who, turn)):
            scene.forbid(f"That is {len(way)} cubitus, and {who.name} can move {turn.steps}.", 111)
            break
        action_costs.pay(scene, who, turn, "maneuver")
        turn.steps += pace
    turn.steps = max(0, turn.steps - len(way))
    walk(scene, who, way, freely=turn.slips)
    turn.slips = turn.slips and turn.steps > 0


def is_far_off(scene: Scene, who: Fighter, target: Fighter, arm: Arm) -> bool:
    """Whether all the movement that is left would not bring a blow to them, even in a straight line."""
    turn = scene.turns[-1] if scene.turns else None
    if turn is None or turn.who != who.id or facts.rule(scene, who, "step-with-attack", arm=arm):
        return False
    most = turn.steps + turn.maneuvers * speed(scene, who) + circumstances.reach_of(scene, who, arm)
    return (space.distance(scene, who, target) or 0) > most


def may_end_at(scene: Scene, who: Fighter, turn: Turn, square: Square) -> bool:
    other = scene.fighters.get(turn.beside)
    return other is None or _reaches(scene, space.filled(scene, who, square), space.filled(scene, other), 1)


def _terror(scene: Scene, who: Fighter) -> Fighter | None:
    """Whoever is known to be the cause of their flight."""
    found = (conditions.find(who, held.source.entry.id) for held in who.stats.rules.get("flees", ()))
    sources = (scene.fighters.get(active.source) for active in found if active and active.source != who.id)
    return next(filter(None, sources), None)


def flee(scene: Scene, who: Fighter, turn: Turn) -> None:
    """Move the Terrorized away.

    They go as far from the cause as their steps allow or, if none is known, from the nearest enemy (p. 119).
    """
    if "flees" not in who.stats.rules:
        return
    nearest = min(scene.enemies(who), key=lambda each: space.distance(scene, who, each) or 0, default=None)
    if cause := _terror(scene, who) or nearest:
        way = way_from(scene, who, cause, turn.steps)[: allowance(who)]
        scene.say(
            f"{who.name} flees from {cause.name}." if way else f"{who.name} is cornered, and cowers.", "move", who
        )
        spend_steps(scene, who, turn, way)


def way_from(scene: Scene, who: Fighter, other: Fighter, steps: int) -> list[Square]:
    """To the furthest square from `other`, straight away from them where that can be done."""
    assert scene.field
    (x, y), away = scene.field.positions[who.id], scene.field.positions[other.id]
    through, ignoring = space.passage(scene, who)

    def rank(square: Square) -> tuple[int, int, int]:
        astray = abs((square[0] - x) * (y - away[1]) - (square[1] - y) * (x - away[0]))
        return -distance(square, away), astray, crow_flight(square, (x, y))

    refuge = min(movement.reachable(scene.field, who.id, steps, through=through, ignoring=ignoring), key=rank)
    return [] if refuge == (x, y) else way_to(scene, who, refuge)


def walk(scene: Scene, who: Fighter, way: Sequence[Square], *, freely: bool = False) -> None:
    """Take them along a way. Enemies left behind strike, and ice, glue or a trap stops them there."""
    left = None if scene.waived else allowance(who)
    way = way[:left]
    if not way or not scene.field or slips(scene, who):
        return
    before = space.engaged(scene, who)
    hazard = next((n for n, square in enumerate(way) if _stops(scene, who, square)), len(way) - 1)
    scene.field = scene.field.placed(who.id, way[hazard])
    if left is not None:
        who.moved += hazard + 1
    scene.say(f"{who.name} moves {hazard + 1} cubitus.", "move", who)
    exploring.look_around(scene, who, way[:hazard])
    exploring.tread(scene, who)
    if not freely:
        still = space.engaged(scene, who)
        parting_blows(scene, who, [each for each in before if each not in still])
    zones.feel(scene, who)
    if hazard < len(way) - 1:
        slips(scene, who)


def _stops(scene: Scene, who: Fighter, square: Square) -> bool:
    assert scene.field
    trapped = exploring.trap_under(scene, who, square) and not scene.field.standing_on([square])
    return bool(trapped) or zones.stops(scene, who, square)


def slips(scene: Scene, who: Fighter) -> bool:
    """Tell whether they fall on ice as they try to move, and so get nowhere. The Prone crawl (p. 166)."""
    rules = who.stats.rules
    if "falls-when-moving" not in rules or "flies" in rules or "prone" in who.stats.suffers:
        return False
    return conditions.inflict(scene, who, ActiveCondition(condition="prone"))


def parting_blows(scene: Scene, who: Fighter, enemies: Sequence[Fighter]) -> None:
    """Deal 1 damage from each enemy who can strike someone leaving melee without Disengaging (pp. 111, 115)."""
    if enemies and not facts.rule(scene, who, "free-disengage"):
        for enemy in enemies:
            if who.standing and "no-actions" not in enemy.stats.rules:
                health.wound(scene, who, 1, f"leaving melee with {enemy.name}", enemy)


def held_back(who: Fighter, turn: Turn) -> str:
    """With no map, why they cannot close in as well as strike, if they cannot."""
    for rule in ("no-movement", "action-or-maneuver", "falls-when-moving"):
        if cause := action_costs.hindered_by(who, rule):
            return f"is {cause}"
    if allowance(who) == 0:
        return f"is {action_costs.hindered_by(who, 'moves-per-round')}"
    return "has used their Maneuver" if turn.stayed and not turn.maneuvers else ""


def close_in(scene: Scene, who: Fighter, turn: Turn, target: Fighter, reach: int) -> None:
    """Get within reach for a blow. Whoever spends a Maneuver on it Disengages from those they leave (p. 111)."""
    if not scene.field:
        if target.id not in who.engaged and not turn.steps and target.side != who.side:
            _close_in_without_a_map(scene, who, turn, target, reach)
        return
    if space.within(scene, who, target, reach) and (
        space.adjacent(scene, who, target) or space.sees(scene, who, target)
    ):
        return
    way = way_towards(scene, who, target)
    if way is None:
        scene.forbid(f"{who.name} has no way to reach {target.name}.", 114)
    else:
        goal = space.filled(scene, target)
        reaching = (n for n, at in enumerate(way, 1) if _reaches(scene, space.filled(scene, who, at), goal, reach))
        way = way[: next(reaching, len(way))]
        if should_disengage(scene, who, turn, way):
            action_costs.pay(scene, who, turn, "maneuver")
            scene.say(f"{who.name} disengages.", "move", who)
            turn.steps, turn.slips = turn.steps + speed(scene, who), True
        spend_steps(scene, who, turn, way)


def _close_in_without_a_map(scene: Scene, who: Fighter, turn: Turn, target: Fighter, reach: int) -> None:
    """Spend the Maneuver on it. Whether a longer weapon, or the fallen, are in reach from a melee is for the table."""
    if who.engaged and (reach > 1 or not target.standing):
        return
    maneuver = action_costs.maneuvers_left(who, turn)
    if reach == 1 and (cause := held_back(who, turn)):
        scene.forbid(f"{who.name} {cause}, and {target.name} is not in melee with them.", 119)
    elif who.engaged and not maneuver:
        scene.forbid(f"{who.name} is in melee, and has no Maneuver left to get to {target.name}.", 111)
    elif maneuver and reach == 1:
        count_move(scene, who)
        if who.engaged:
            scene.say(f"{who.name} disengages.", "move", who)
            space.leave_melee(scene, who)
    if maneuver:
        action_costs.pay(scene, who, turn, "maneuver")


def should_disengage(scene: Scene, who: Fighter, turn: Turn, way: Sequence[Square]) -> bool:
    """Whether a walk out of melee can be a Disengage, which costs the same Maneuver and spares the parting blows."""
    if not way or turn.slips or facts.rule(scene, who, "free-disengage"):
        return False
    there = space.filled(scene, who, way[-1])
    if all(_reaches(scene, there, space.filled(scene, each), 1) for each in space.engaged(scene, who)):
        return False
    return bool(
        action_costs.maneuvers_left(who, turn) or (len(way) > turn.steps and action_costs.actions_left(who, turn))
    )


def stopped_short(scene: Scene, who: Fighter, target: Fighter, reach: int) -> bool:
    """Tell whether the ground or a parting blow kept them from the target as they closed in."""
    if scene.field and not space.within(scene, who, target, reach) and not scene.waived:
        scene.say(f"{who.name} is stopped short of {target.name}.", "move", who)
        return True
    return not who.standing


def _reaches(scene: Scene, these: Sequence[Square], those: Sequence[Square], reach: int) -> bool:
    assert scene.field
    field = scene.field
    return any(distance(a, b) <= reach and (a == b or open_lines(field, a, b)) for a in these for b in those)


def charge(scene: Scene, who: Fighter, target: Fighter) -> None:
    require_footing(scene, who)
    if space.engaged(scene, who):
        scene.forbid(f"{who.name} cannot charge out of a melee.", 114)
    if scene.field:
        way, furthest = way_towards(scene, who, target, straight=True), speed(scene, who) + CHARGE_BONUS
        if way is None or len(way) > furthest:
            scene.forbid(f"A charge needs a free straight run of 3 to {furthest} cubitus.", 114)
        walk(scene, who, way or way_towards(scene, who, target) or ())
    scene.say(f"{who.name} charges {target.name}.", "move", who)

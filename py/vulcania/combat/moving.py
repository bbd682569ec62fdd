"""Moving and being moved (pp. 111-116)."""

from collections.abc import Sequence

from vulcania.battlefield import movement
from vulcania.battlefield.grid import Square, crow_flight, distance
from vulcania.battlefield.sight import open_lines
from vulcania.catalogue.effects import Step
from vulcania.character.sheet import hampered
from vulcania.combat import budget, facts, health, marks, recipients, space, zones
from vulcania.combat.bout import Bout, Go
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.dice.total import Total
from vulcania.refusal import Refusal

CHARGE_BONUS = 2


def speed(bout: Bout, who: Fighter) -> int:
    """Their Movement now."""
    form = who.form
    if who.joined and form.sheet:
        value = max(0, form.sheet.movement.value + who.adjustment("movement"))
    else:
        own = form.companion
        if own:
            base = max(own.movement.value if own.movement else who.number("movement"), own.flying or 0)
        else:
            base = who.number("movement") + facts.bonus(bout, who, "movement")
        value = hampered(Total().plus("Movement", base), form.in_force, {}).value
    swims = not who.joined and "breathes-water" in form.rules
    return -(-value // 2) if bout.underwater and not swims else value


def require_free(bout: Bout, who: Fighter) -> None:
    if cause := budget.hindered_by(who, "no-movement"):
        bout.forbid(f"{who.name} is {cause} and cannot move.", 119)


def require_footing(bout: Bout, who: Fighter) -> None:
    """For a run or a charge."""
    require_free(bout, who)
    if "prone" in who.form.suffers:
        bout.forbid(f"{who.name} is Prone and has to stand up first.", 112)


def way_to(bout: Bout, who: Fighter, to: Square) -> list[Square]:
    assert bout.field
    through, ignoring = space.passage(bout, who)
    way = movement.path(bout.field, who.id, to, through=through, ignoring=ignoring) if bout.field.holds(to) else None
    if way is None:
        raise Refusal(f"{who.name} has no way to that square.", 109)
    return way


def way_towards(bout: Bout, who: Fighter, target: Fighter, *, straight: bool = False) -> list[Square] | None:
    assert bout.field
    through, ignoring = space.passage(bout, who)
    find = movement.charge_line if straight else movement.approach
    return find(bout.field, who.id, target.id, through=through, ignoring=ignoring)


def spend_steps(bout: Bout, who: Fighter, go: Go, way: Sequence[Square]) -> None:
    """Walk `way` on the steps already paid for, and on as many Maneuvers as the rest takes."""
    if way:
        require_free(bout, who)
        terror = space.square_of(bout, _terror(bout, who))
        if terror and bout.field and distance(way[-1], terror) < distance(bout.field.positions[who.id], terror):
            bout.forbid(f"{who.name} is {budget.hindered_by(who, 'flees')} and will not go nearer.", 119)
        if not may_end_at(bout, who, go, way[-1]):
            bout.forbid(f"{go.extra} has to end beside {bout[go.beside].name}.", None)
    pace = speed(bout, who) if len(way) > go.steps else 0
    while len(way) > go.steps:
        if not pace or not (budget.maneuvers_left(who, go) or budget.actions_left(who, go)):
            bout.forbid(f"That is {len(way)} cubitus, and {who.name} can move {go.steps}.", 111)
            break
        budget.pay(bout, who, go, "maneuver")
        go.steps += pace
    go.steps = max(0, go.steps - len(way))
    walk(bout, who, way, freely=go.slips)
    go.slips = go.slips and go.steps > 0


def may_end_at(bout: Bout, who: Fighter, go: Go, square: Square) -> bool:
    other = bout.fighters.get(go.beside)
    return other is None or _reaches(bout, space.filled(bout, who, square), space.filled(bout, other), 1)


def _terror(bout: Bout, who: Fighter) -> Fighter | None:
    """Whoever is known to be the cause of their flight."""
    found = (marks.find(who, held.source.entry.id) for held in who.form.rules.get("flees", ()))
    sources = (bout.fighters.get(mark.source) for mark in found if mark and mark.source != who.id)
    return next(filter(None, sources), None)


def flee(bout: Bout, who: Fighter, go: Go) -> None:
    """The Terrorized go as far from the cause as their steps allow; if none is known, the nearest enemy (p. 119)."""
    if "flees" not in who.form.rules:
        return
    nearest = min(bout.enemies(who), key=lambda each: space.distance(bout, who, each) or 0, default=None)
    if cause := _terror(bout, who) or nearest:
        way = _way_from(bout, who, cause, go.steps)
        bout.say(f"{who.name} flees from {cause.name}." if way else f"{who.name} is cornered, and cowers.")
        spend_steps(bout, who, go, way)


def _way_from(bout: Bout, who: Fighter, other: Fighter, steps: int) -> list[Square]:
    """To the furthest square from `other`, straight away from them where that can be done."""
    assert bout.field
    (x, y), away = bout.field.positions[who.id], bout.field.positions[other.id]
    through, ignoring = space.passage(bout, who)

    def rank(square: Square) -> tuple[int, int, int]:
        astray = abs((square[0] - x) * (y - away[1]) - (square[1] - y) * (x - away[0]))
        return -distance(square, away), astray, crow_flight(square, (x, y))

    refuge = min(movement.reachable(bout.field, who.id, steps, through=through, ignoring=ignoring), key=rank)
    return [] if refuge == (x, y) else way_to(bout, who, refuge)


def walk(bout: Bout, who: Fighter, way: Sequence[Square], *, freely: bool = False) -> None:
    """Enemies left behind strike, and ice or glue on the way stops the walker there."""
    if not way or not bout.field or slips(bout, who):
        return
    before = space.engaged(bout, who)
    hazard = next((n for n, square in enumerate(way) if zones.stops(bout, who, square)), len(way) - 1)
    bout.field = bout.field.placed(who.id, way[hazard])
    bout.say(f"{who.name} moves {hazard + 1} cubitus.")
    if not freely:
        still = space.engaged(bout, who)
        parting_blows(bout, who, [each for each in before if each not in still])
    zones.feel(bout, who)
    if hazard < len(way) - 1:
        slips(bout, who)


def slips(bout: Bout, who: Fighter) -> bool:
    """Whoever tries to move on ice falls, and gets nowhere. The Prone crawl (p. 166)."""
    rules = who.form.rules
    if "falls-when-moving" not in rules or "flies" in rules or "prone" in who.form.suffers:
        return False
    return marks.inflict(bout, who, Mark(condition="prone"))


def parting_blows(bout: Bout, who: Fighter, enemies: Sequence[Fighter]) -> None:
    """Leaving melee without Disengaging costs 1 damage from each enemy who can strike (pp. 111, 115)."""
    if enemies and not facts.rule(bout, who, "free-disengage"):
        for enemy in enemies:
            if who.standing and "no-actions" not in enemy.form.rules:
                health.wound(bout, who, 1, f"leaving melee with {enemy.name}", enemy)


def held_back(who: Fighter, go: Go) -> str:
    """With no map, why they cannot close in as well as strike, if they cannot."""
    for rule in ("no-movement", "action-or-maneuver", "falls-when-moving"):
        if cause := budget.hindered_by(who, rule):
            return f"is {cause}"
    return "has used their Maneuver" if go.stayed and not go.maneuvers else ""


def close_in(bout: Bout, who: Fighter, go: Go, target: Fighter, reach: int) -> None:
    """Get within reach for a blow. With no map, someone not yet in melee spends the Maneuver on it."""
    if not bout.field:
        if target.id not in who.engaged and not who.engaged and not go.steps and target.side != who.side:
            if reach == 1 and (cause := held_back(who, go)):
                bout.forbid(f"{who.name} {cause}, and {target.name} is not in melee with them.", 119)
            if budget.maneuvers_left(who, go):
                budget.pay(bout, who, go, "maneuver")
        return
    if space.within(bout, who, target, reach) and (space.adjacent(bout, who, target) or space.sees(bout, who, target)):
        return
    way = way_towards(bout, who, target)
    if way is None:
        bout.forbid(f"{who.name} has no way to reach {target.name}.", 114)
    else:
        goal = space.filled(bout, target)
        reaching = (n for n, at in enumerate(way, 1) if _reaches(bout, space.filled(bout, who, at), goal, reach))
        spend_steps(bout, who, go, way[: next(reaching, len(way))])


def stopped_short(bout: Bout, who: Fighter, target: Fighter, reach: int) -> bool:
    """After closing in: whether the ground or a parting blow kept them from the target."""
    if bout.field and not space.within(bout, who, target, reach) and not bout.waived:
        bout.say(f"{who.name} is stopped short of {target.name}.")
        return True
    return not who.standing


def _reaches(bout: Bout, these: Sequence[Square], those: Sequence[Square], reach: int) -> bool:
    assert bout.field
    field = bout.field
    return any(distance(a, b) <= reach and (a == b or open_lines(field, a, b)) for a in these for b in those)


def charge(bout: Bout, who: Fighter, target: Fighter) -> None:
    require_footing(bout, who)
    if space.engaged(bout, who):
        bout.forbid(f"{who.name} cannot charge out of a melee.", 114)
    if bout.field:
        way, furthest = way_towards(bout, who, target, straight=True), speed(bout, who) + CHARGE_BONUS
        if way is None or len(way) > furthest:
            bout.forbid(f"A charge needs a free straight run of 3 to {furthest} cubitus.", 114)
        walk(bout, who, way or way_towards(bout, who, target) or ())
    bout.say(f"{who.name} charges {target.name}.")


def shove(bout: Bout, source: Fighter, who: Fighter, amount: int) -> None:
    """Drive them away from `source`, or with a negative amount draw them in."""
    if not who.standing or who is source:
        return
    if "braced" in who.form.rules:
        bout.say(f"{who.name} is Braced and does not budge.")
        return
    bout.say(f"{who.name} is {'pushed' if amount > 0 else 'pulled'} up to {abs(amount)} cubitus.")
    if field := bout.field:
        end = movement.pushed_to(
            field, who.id, field.positions[source.id], amount, ignoring=space.passage(bout, who)[1]
        )
        bout.field = field.placed(who.id, end)
        zones.feel(bout, who)
    else:
        space.leave_melee(bout, who)
        if amount < 0:
            space.engage(source, who)


def obstacle(bout: Bout, source: Fighter, who: Fighter, amount: int) -> Fighter | Square | None:
    """Whom, or which square of wall, a push on the map would throw them against."""
    assert bout.field
    if "braced" in who.form.rules:
        return None
    field, ignoring = bout.field, space.passage(bout, who)[1]
    square = movement.push_stopped_by(field, who.id, field.positions[source.id], amount, ignoring=ignoring)
    bodies = [id for id in field.standing_on([square]) if id not in ignoring] if square else []
    return bout[bodies[0]] if bodies else square


def can_move(who: Fighter) -> bool:
    return who.standing and "no-movement" not in who.form.rules and "no-maneuvers" not in who.form.rules


def slip_away(bout: Bout, who: Fighter, cubitus: int, why: str) -> None:
    """A free move out of melee. On a map they get the steps to take."""
    if not can_move(who):
        return
    cubitus = cubitus or speed(bout, who)
    bout.say(f"{who.name} may move {cubitus} cubitus freely.")
    if not bout.field:
        space.leave_melee(bout, who)
    elif go := budget.grant(bout, who, why):
        go.steps, go.slips = go.steps + cubitus, True


def circle(bout: Bout, who: Fighter, other: Fighter, cubitus: int, why: str) -> None:
    """A free move that has to end beside `other`. On a map it is a turn of its own, so that it binds no other steps."""
    if not bout.field:
        slip_away(bout, who, cubitus, why)
        space.engage(who, other)
    elif can_move(who):
        bout.turns.append(Go(who.id, extra=why))
        go = bout.turns[-1]
        go.steps, go.slips, go.beside = cubitus, True, other.id
        bout.say(f"{who.name} may move {cubitus} cubitus freely, ending beside {other.name}.")


def step_back(bout: Bout, who: Fighter, other: Fighter, cubitus: int) -> None:
    """Taken at once, so that what follows is done from the new square."""
    if not can_move(who):
        return
    if bout.field:
        walk(bout, who, _way_from(bout, who, other, cubitus), freely=True)
    else:
        space.leave_melee(bout, who)
        bout.say(f"{who.name} steps back out of melee.")


def swap(bout: Bout, a: Fighter, b: Fighter) -> None:
    if "braced" not in b.form.rules:
        bout.say(f"{a.name} and {b.name} swap places.")
        if field := bout.field:
            bout.field = field.placed(a.id, field.positions[b.id]).placed(b.id, field.positions[a.id])


def doer(bout: Bout, cast: Cast, step: Step) -> Fighter | None:
    """Who carries out a step's "attack" or "engage"."""
    if step.by == "self":
        return cast.holder
    among = bout.allies(cast.holder) if step.by == "ally" else recipients.companions(bout, cast.holder)
    if step.do == "engage" and step.amount and cast.target:  # only someone who can get there
        among = [each for each in among if space.within(bout, each, cast.target, step.amount + 1) is not False]
    limited = step.amount if step.do == "engage" else step.using == "melee"
    sure = bout.field or not limited or all(cast.target in space.engaged(bout, each) for each in among)
    asks = "who does it" if sure else "who is near enough to do it"
    return next(iter(recipients.pick_one(bout, cast, among, sure=bool(sure), asks=asks)), None)


def require_way(bout: Bout, who: Fighter, target: Fighter) -> None:
    """For a free move that has to end beside them."""
    require_free(bout, who)
    if bout.field and ((way := way_towards(bout, who, target)) is None or len(way) > speed(bout, who)):
        bout.forbid(f"{target.name} is more than a move away from {who.name}.", 111)


def rush(bout: Bout, who: Fighter, target: Fighter, cubitus: int) -> None:
    if not can_move(who):
        return
    if bout.field:
        way = way_towards(bout, who, target) or []
        walk(bout, who, way[: cubitus or speed(bout, who)], freely=True)
    elif target.id not in who.engaged:
        space.leave_melee(bout, who)
        space.engage(who, target)
        bout.say(f"{who.name} closes with {target.name}.")

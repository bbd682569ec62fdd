"""Moving, being moved, and what lies on the ground (pp. 111-116)."""

from collections.abc import Sequence
from dataclasses import replace

from vulcania.battlefield import movement
from vulcania.battlefield.field import Zone
from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Step
from vulcania.character.sheet import hampered
from vulcania.combat import budget, facts, health, marks, recipients, space
from vulcania.combat.bout import Bout, Go
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.wording import describe
from vulcania.dice.total import Total
from vulcania.refusal import Refusal

CHARGE_BONUS = 2


def speed(bout: Bout, who: Fighter) -> int:
    """Their Movement now."""
    form = who.form
    if who.joined and form.sheet:
        value = form.sheet.movement.value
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


def walk(bout: Bout, who: Fighter, way: Sequence[Square], *, freely: bool = False) -> None:
    """Enemies left behind strike, and ice or glue on the way stops the walker there."""
    if not way or not bout.field:
        return
    before = space.engaged(bout, who)
    hazard = next((n for n, square in enumerate(way) if _stops_at(bout, who, square)), len(way) - 1)
    bout.field = bout.field.placed(who.id, way[hazard])
    bout.say(f"{who.name} moves {hazard + 1} cubitus.")
    if not freely:
        still = space.engaged(bout, who)
        parting_blows(bout, who, [each for each in before if each not in still])
    feel_the_ground(bout, who)


def _stops_at(bout: Bout, who: Fighter, square: Square) -> bool:
    assert bout.field
    sticky = any(zone.kind in ("ice", "glue") for zone in bout.field.zones_at(square))
    return sticky and "flies" not in who.form.rules and not bout.field.standing_on([square])


def feel_the_ground(bout: Bout, who: Fighter) -> None:
    for zone in bout.field.zones_at(bout.field.positions[who.id]) if bout.field else ():
        spared = ("filters-air" if zone.kind == "gas" else "flies") in who.form.rules
        if zone.condition and not spared and not marks.find(who, zone.condition):
            marks.inflict(bout, who, Mark(condition=zone.condition, source=zone.source))


def parting_blows(bout: Bout, who: Fighter, enemies: Sequence[Fighter]) -> None:
    """Leaving melee without Disengaging costs 1 damage from each enemy who can strike (pp. 111, 115)."""
    if enemies and not facts.rule(bout, who, "free-disengage"):
        for enemy in enemies:
            if who.standing and "no-actions" not in enemy.form.rules:
                health.wound(bout, who, 1, f"leaving melee with {enemy.name}", enemy)


def held_back_by(who: Fighter) -> str:
    """The condition that stops them from moving and acting in one turn, if any."""
    return budget.hindered_by(who, "no-movement") or budget.hindered_by(who, "action-or-maneuver")


def close_in(bout: Bout, who: Fighter, go: Go, target: Fighter, reach: int) -> None:
    """Get within reach for a blow. With no map, someone not yet in melee spends the Maneuver on it."""
    if not bout.field:
        if target.id not in who.engaged and not who.engaged and not go.steps and target.side != who.side:
            if reach == 1 and (cause := held_back_by(who)):
                bout.forbid(f"{who.name} is {cause}, and {target.name} is not in melee with them.", 119)
            if budget.maneuvers_left(who, go):
                budget.pay(bout, who, go, "maneuver")
        return
    if bout.field.adjacent(who.id, target.id) or (
        space.within(bout, who, target, reach) and space.sees(bout, who, target)
    ):
        return
    way = way_towards(bout, who, target)
    if way is None:
        bout.forbid(f"{who.name} has no way to reach {target.name}.", 114)
    else:
        spend_steps(bout, who, go, way[: max(1, len(way) - reach + 1)])


def charge(bout: Bout, who: Fighter, target: Fighter) -> None:
    require_free(bout, who)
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
        feel_the_ground(bout, who)
    else:
        space.leave_melee(bout, who)
        if amount < 0:
            space.engage(source, who)


def slip_away(bout: Bout, who: Fighter, cubitus: int, why: str) -> None:
    """A free move out of melee. On a map they get the steps to take."""
    if not who.standing or "no-movement" in who.form.rules:
        return
    cubitus = cubitus or speed(bout, who)
    bout.say(f"{who.name} may move {cubitus} cubitus freely.")
    if not bout.field:
        space.leave_melee(bout, who)
    elif go := budget.grant(bout, who, why):
        go.steps, go.slips = go.steps + cubitus, True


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
    return next(iter(recipients.pick_one(bout, cast, among)), None)


def rush(bout: Bout, who: Fighter, target: Fighter, cubitus: int) -> None:
    if not who.standing or "no-movement" in who.form.rules:
        return
    if bout.field:
        way = way_towards(bout, who, target) or []
        walk(bout, who, way[: cubitus or speed(bout, who)], freely=True)
    elif target.id not in who.engaged:
        space.leave_melee(bout, who)
        space.engage(who, target)
        bout.say(f"{who.name} closes with {target.name}.")


def leave_zone(bout: Bout, cast: Cast, step: Step) -> None:
    bout.say(describe(bout.catalogue, step))
    area, field = step.area or cast.area, bout.field
    if field and area and step.zone:
        source = field.positions[cast.holder.id]
        aim = source if step.who == "self" else cast.aim or source
        bout.field = field.with_zone(
            Zone(
                kind=step.zone,
                squares=space.landing(bout, cast.holder, area, aim),
                rounds=step.rounds and step.rounds + bout.in_own_slot(cast.holder),
                cover=max(0, min(3, step.amount)),
                condition=step.condition,
                source=cast.holder.id,
            )
        )


def prolong_zones(bout: Bout, cast: Cast, rounds: int) -> None:
    field = bout.field
    if field and cast.area and field.zones and (last := field.zones[-1]).source == cast.holder.id and last.rounds:
        bout.field = field.with_zone(replace(last, rounds=last.rounds + rounds))


def widen(bout: Bout, cast: Cast, amount: int) -> None:
    """Whoever the larger area takes in joins those it covers."""
    if cast.area is None or cast.covered is None:
        return
    cast.area = replace(cast.area, size=min(100, cast.area.size + amount))
    if bout.field and cast.aim:
        cast.covered = space.covered(bout, cast.holder, cast.area, cast.aim)
    else:
        others = [each for each in space.present(bout.fighters.values()) if each not in (*cast.covered, cast.holder)]
        prompt = f"{cast.name}: who else is in the larger area, of {cast.area.size}?"
        cast.covered = [*cast.covered, *recipients.pick_many(bout, cast.holder, prompt, others, ())]

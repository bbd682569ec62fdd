"""What a Bomb covers, and the smoke, ice, glue, gas or foam that it leaves there (pp. 165-167)."""

from dataclasses import replace

from vulcania.battlefield.field import Zone
from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Step
from vulcania.combat import marks, recipients, space
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Cast
from vulcania.combat.fight import Mark
from vulcania.combat.fighter import Fighter
from vulcania.combat.wording import describe


def leave(bout: Bout, cast: Cast, step: Step) -> None:
    bout.say(describe(bout.catalogue, step))
    area, field = step.area or cast.area, bout.field
    if field and area and step.zone:
        source = field.positions[cast.holder.id]
        aim = source if step.who == "self" else cast.aim or source
        bout.field = field.with_zone(
            Zone(
                kind=step.zone,
                squares=space.landing(bout, cast.holder, area, aim),
                rounds=step.rounds,
                cover=max(0, min(3, step.amount)),
                condition=step.condition,
                source=cast.holder.id,
            )
        )
        for who, condition in cast.inflicted:
            if (mark := marks.find(who, condition)) and mark.rounds and condition in _conditions_under(bout, who):
                marks.change(who, mark, replace(mark, rounds=None, until="off-the-zone"))


def prolong(bout: Bout, cast: Cast, rounds: int) -> None:
    field = bout.field
    if field and cast.area and field.zones and (last := field.zones[-1]).source == cast.holder.id and last.rounds:
        bout.field = field.with_zone(replace(last, rounds=last.rounds + rounds))


def widen(bout: Bout, cast: Cast, amount: int) -> None:
    """Whoever the larger area takes in joins those it covers."""
    if cast.area is None or cast.covered is None:
        return
    smaller, cast.area = cast.area, replace(cast.area, size=min(100, cast.area.size + amount))
    if bout.field and cast.aim:
        evaded = [each for each in space.covered(bout, cast.holder, smaller, cast.aim) if each not in cast.covered]
        cast.covered = [each for each in space.covered(bout, cast.holder, cast.area, cast.aim) if each not in evaded]
    else:
        others = [each for each in space.present(bout.fighters.values()) if each not in (*cast.covered, cast.holder)]
        prompt = f"{cast.name}: who else is in the larger area, of {cast.area.size}?"
        cast.covered = [*cast.covered, *recipients.pick_many(bout, cast.holder, prompt, others, ())]


def age(bout: Bout, who: Fighter) -> None:
    """As a turn begins, a round has passed for their zones. Those with no source in the order go by the first slot."""
    if bout.field and bout.field.zones:
        orphans = {zone.source for zone in bout.field.zones if zone.source not in bout.order and not bout.acted}
        bout.field = bout.field.aged({who.id, *orphans})
        for each in bout.fighters.values():
            got_clear(bout, each)


def stops(bout: Bout, who: Fighter, square: Square) -> bool:
    """Glue stops a walker, and ice one who can still fall over."""
    assert bout.field
    form, kinds = who.form, {zone.kind for zone in bout.field.zones_at(square)}
    slips = "ice" in kinds and "prone" not in form.suffers and "prone" not in form.in_force.immunities
    return (slips or "glue" in kinds) and "flies" not in form.rules and not bout.field.standing_on([square])


def feel(bout: Bout, who: Fighter, *, arriving: bool = True) -> None:
    """Whoever Evaded the Bomb is safe from ice and glue until they move, but has to breathe."""
    for zone in bout.field.zones_at(bout.field.positions[who.id]) if bout.field else ():
        spared = "filters-air" in who.form.rules if zone.kind == "gas" else not arriving or "flies" in who.form.rules
        if zone.condition and not spared and not marks.find(who, zone.condition):
            marks.inflict(bout, who, Mark(condition=zone.condition, source=zone.source, until="off-the-zone"))


def got_clear(bout: Bout, who: Fighter) -> None:
    for mark in who.marks:
        if mark.until == "off-the-zone" and mark.condition not in _conditions_under(bout, who):
            marks.cure(bout, who, mark.condition)


def _conditions_under(bout: Bout, who: Fighter) -> set[str]:
    return {zone.condition for zone in bout.field.zones_at(bout.field.positions[who.id])} if bout.field else set()

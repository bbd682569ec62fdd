"""What a Bomb covers, and the smoke, ice, glue, gas or foam that it leaves there (pp. 165-167)."""

from dataclasses import replace

from vulcania.battlefield.field import Zone
from vulcania.battlefield.grid import Square
from vulcania.catalogue.effects import Step
from vulcania.character.character import ActiveCondition
from vulcania.engine.queries import space
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import conditions, recipients
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def leave(scene: Scene, context: EffectContext, step: Step) -> None:
    scene.say(describe(scene.catalogue, step), "effect")
    area, field = step.area or context.area, scene.field
    if field and area and step.zone:
        source = field.positions[context.holder.id]
        aim = source if step.who == "self" else context.aim or source
        scene.field = field.with_zone(
            Zone(
                kind=step.zone,
                squares=space.landing(scene, context.holder, area, aim),
                rounds=step.rounds,
                cover=max(0, min(3, step.amount)),
                condition=step.condition,
                source=context.holder.id,
            )
        )
        for who, condition in context.inflicted:
            if (
                (active := conditions.find(who, condition))
                and active.rounds
                and condition in _conditions_under(scene, who)
            ):
                conditions.change(who, active, replace(active, rounds=None, until="off-the-zone"))


def prolong(scene: Scene, context: EffectContext, rounds: int) -> None:
    field = scene.field
    if field and context.area and field.zones and (last := field.zones[-1]).source == context.holder.id and last.rounds:
        scene.field = field.with_zone(replace(last, rounds=last.rounds + rounds))


def widen(scene: Scene, context: EffectContext, amount: int) -> None:
    """Enlarge an area, and add whoever it then takes in to those that it covers."""
    if context.area is None or context.covered is None:
        return
    smaller, context.area = context.area, replace(context.area, size=min(100, context.area.size + amount))
    if scene.field and context.aim:
        evaded = [
            each for each in space.covered(scene, context.holder, smaller, context.aim) if each not in context.covered
        ]
        context.covered = [
            each for each in space.covered(scene, context.holder, context.area, context.aim) if each not in evaded
        ]
    else:
        others = [
            each for each in space.present(scene.fighters.values()) if each not in (*context.covered, context.holder)
        ]
        prompt = f"{context.name}: who else is in the larger area, of {context.area.size}?"
        context.covered = [*context.covered, *recipients.pick_many(scene, context.holder, prompt, others, ())]


def age(scene: Scene, who: Fighter) -> None:
    """Count a round off the zones that they left, as their turn begins.

    Those with no source in the order go by the first slot.
    """
    if scene.field and scene.field.zones:
        orphans = {zone.source for zone in scene.field.zones if zone.source not in scene.order and not scene.acted}
        scene.field = scene.field.aged({who.id, *orphans})
        for each in scene.fighters.values():
            got_clear(scene, each)


def stops(scene: Scene, who: Fighter, square: Square) -> bool:
    """Tell whether a square stops a walker: glue and a mine do, and ice if they can still fall over."""
    assert scene.field
    stats, kinds = who.stats, {zone.kind for zone in scene.field.zones_at(square)}
    slips = "ice" in kinds and "prone" not in stats.suffers and "prone" not in stats.in_force.immunities
    return (
        (slips or "glue" in kinds or "mine" in kinds)
        and "flies" not in stats.rules
        and not scene.field.standing_on([square])
    )


def feel(scene: Scene, who: Fighter, *, arriving: bool = True) -> None:
    """Inflict the conditions of the zones that they stand in.

    Whoever Evaded the Bomb is safe from ice and glue until they move, but has to breathe.
    """
    for zone in scene.field.zones_at(scene.field.positions[who.id]) if scene.field else ():
        spared = "filters-air" in who.stats.rules if zone.kind == "gas" else not arriving or "flies" in who.stats.rules
        if zone.condition and not spared and not conditions.find(who, zone.condition):
            conditions.inflict(
                scene, who, ActiveCondition(condition=zone.condition, source=zone.source, until="off-the-zone")
            )


def got_clear(scene: Scene, who: Fighter) -> None:
    for active in who.conditions:
        if active.until == "off-the-zone" and active.condition not in _conditions_under(scene, who):
            conditions.cure(scene, who, active.condition)


def _conditions_under(scene: Scene, who: Fighter) -> set[str]:
    return {zone.condition for zone in scene.field.zones_at(scene.field.positions[who.id])} if scene.field else set()

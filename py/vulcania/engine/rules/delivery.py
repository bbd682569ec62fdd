"""Getting a Bomb, Toxin or Mutagen into those whom an attack or an effect has reached (pp. 163-173)."""

from vulcania.catalogue.equipment import Item
from vulcania.engine.queries import facts
from vulcania.engine.rules import equipment, powers
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def take_mutagen(scene: Scene, who: Fighter) -> None:
    item = _pick_dose(scene, who, equipment.carried(who, ["mutagen"]))
    if item and (held := equipment.action_of(item)):
        equipment.use_up(who, item.id)
        powers.take_dose(scene, who, held, item)


def inject(scene: Scene, context: EffectContext, who: Fighter) -> None:
    """An enemy gets a Toxin and a friend a Mutagen. One dose serves a whole area."""
    holder = context.holder
    if not context.item:
        kind = "mutagen" if who.side == holder.side else "toxin"
        drone = holder.companion if facts.rule(scene, holder, "holds-doses") else ""
        ready = holder.character.possession(drone).doses if drone else equipment.brewed(holder)
        loaded = [item for item in equipment.carried(holder, [kind]) if item.id in ready]
        if drone and not loaded:
            scene.forbid(f"{holder.name} has no {kind.title()} loaded. Load it on the Companions page.", 163)
        item = _pick_dose(scene, holder, loaded or equipment.carried(holder, [kind]))
        if item is None:
            return
        context.item = item.id
        equipment.use_up(holder, item.id, drone)
    deliver(scene, holder, holder.stats.catalogue.items[context.item], [who])


def deliver(
    scene: Scene,
    giver: Fighter,
    item: Item,
    victims: list[Fighter],
    context: EffectContext | None = None,
    *,
    potent: bool = False,
) -> None:
    """A Bomb or dose that has already found its mark."""
    held = equipment.action_of(item)
    if held is None:
        return
    if item.category == "bomb":
        context = context or EffectContext(item.name, giver, area=held.effect.area)
        context.covered, context.target = victims, next(iter(victims), None)
        scene.effects.run(
            scene, context, (*held.effect.steps, *held.effect.opportunity) if potent else held.effect.steps
        )
        return
    for who in victims:
        if item.category != "toxin":
            powers.take_dose(scene, who, held, item)
        elif not equipment.shakes_off(scene, who, item):
            scene.effects.run(scene, EffectContext(item.name, giver, who), held.effect.steps)


def _pick_dose(scene: Scene, who: Fighter, among: list[Item]) -> Item | None:
    doses = {item.id: item.name for item in among}
    if not doses:
        scene.say(f"{who.name} has no dose for that.")
    return who.stats.catalogue.items.get(equipment.pick(scene, who, "Which dose?", doses))

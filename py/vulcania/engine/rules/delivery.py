"""Getting a Bomb, Toxin or Mutagen into those whom an attack or an effect has reached (pp. 163-173)."""

from vulcania.catalogue.equipment import Item
from vulcania.engine.queries import facts
from vulcania.engine.rules import dosing, equipment
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene


def take_mutagen(scene: Scene, who: Fighter) -> None:
    if item := _pick_dose(scene, who, equipment.carried(who, ["mutagen"])):
        equipment.use_up(who, item.id)
        dosing.administer(scene, who, who, item, free=True)


def inject(scene: Scene, context: EffectContext, who: Fighter | None) -> None:
    """Inject the dose that was named, or else a Toxin in an enemy and a Mutagen in a friend.

    One dose serves a whole area. Without `who`, the taker is on paper.
    """
    holder = context.holder
    if context.dose is None:
        drone = holder.companion if facts.rule(scene, holder, "holds-doses") else ""
        kind = "mutagen" if who and who.side == holder.side else "toxin"
        named = [each for each in equipment.carried(holder, ["mutagen", "toxin"]) if each.id == context.item]
        at_hand = named or equipment.carried(holder, [kind])
        ready = holder.character.possession(drone).doses if drone else equipment.brewed(holder)
        loaded = [item for item in at_hand if item.id in ready]
        if drone and not loaded:
            scene.forbid(f"{holder.name} has no {kind.title()} loaded. Load it on the Companions page.", 163)
        context.dose = _pick_dose(scene, holder, loaded or at_hand)
        if context.dose is None:
            return
        equipment.use_up(holder, context.dose.id, drone)
    dosing.administer(scene, holder, who, context.dose)


def deliver(
    scene: Scene,
    giver: Fighter,
    item: Item,
    victims: list[Fighter],
    context: EffectContext | None = None,
    *,
    potent: bool = False,
) -> None:
    """Have a Bomb or a dose take effect on those whom it has reached."""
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
        dosing.administer(scene, giver, who, item)


def _pick_dose(scene: Scene, who: Fighter, among: list[Item]) -> Item | None:
    doses = {item.id: item.name for item in among}
    if not doses:
        scene.say(f"{who.name} has no dose for that.", "equipment", who)
    return who.stats.catalogue.items.get(equipment.pick(scene, who, "Which dose?", doses))

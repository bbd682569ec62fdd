"""Bombs that Tinkering has put on a timer or laid as a mine (p. 85)."""

from dataclasses import replace

from vulcania.battlefield.field import Zone
from vulcania.catalogue.equipment import Item
from vulcania.core.names import plural
from vulcania.engine.queries import space
from vulcania.engine.queries.wording import describe
from vulcania.engine.rules import delivery, equipment, recipients
from vulcania.engine.state.effect_context import EffectContext
from vulcania.engine.state.fight import LONGEST_FUSE, RiggedBomb
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option


def rig(scene: Scene, who: Fighter, item: str) -> None:
    """Set one of their Bombs down where they stand. Outside a fight, the table keeps track of it."""
    bomb = next((each for each in equipment.carried(who, ["bomb"]) if each.id == item), None)
    if bomb is None:
        scene.say(f"{who.name} has no such Bomb to set.", "effect", who)
        return
    fuses = (Option(key=str(n), label=f"After {plural(n, 'round')}") for n in range(1, LONGEST_FUSE + 1))
    options = (*fuses, Option(key="0", label="As a mine"))
    prompt = f"When does the {bomb.name} go off?"
    rounds = int(scene.ask(Ask(about="dose", prompt=prompt, options=options, default="1", who=who.id)))
    equipment.use_up(who, item)
    how = f"to go off in {plural(rounds, 'round')}" if rounds else "as a mine"
    scene.say(f"{who.name} sets the {bomb.name} {how}.", "effect", who)
    if scene.alone:
        held = equipment.action_of(bomb)
        scene.say(
            " ".join(["Then:", *(describe(scene.catalogue, s) for s in (held.effect.steps if held else ()))]), "effect"
        )
        return
    number = 1 + max((each.number for each in scene.rigged), default=0)
    rigged = RiggedBomb(
        number=number, item=item, name=bomb.name, source=who.id, rounds=rounds, at=space.square_of(scene, who)
    )
    scene.rigged += (rigged,)
    if scene.field and rigged.at:
        scene.field = scene.field.with_zone(Zone(kind="timer" if rounds else "mine", squares=(rigged.at,)))


def tick(scene: Scene, who: Fighter) -> None:
    """Count a round off their timers as their turn begins. One whose maker has left goes by the first slot."""
    for each in scene.rigged:
        if each.rounds and (each.source == who.id or (each.source not in scene.order and not scene.acted)):
            if each.rounds == 1:
                go_off(scene, each)
            else:
                _swap(scene, each, replace(each, rounds=each.rounds - 1))


def tread(scene: Scene) -> None:
    """Set off each mine that someone has come to stand on. A mine is armed once its square has been left empty."""
    for each in scene.rigged:
        if scene.field and each.at and not each.rounds:
            on_it = [e for e in space.under(scene, [each.at]) if "flies" not in e.stats.rules]
            if on_it and each.armed:
                go_off(scene, each)
            elif not (on_it or each.armed):
                _swap(scene, each, replace(each, armed=True))


def go_off(scene: Scene, rigged: RiggedBomb) -> None:
    """Burst it over its area. Nobody rolls to throw it or to Evade it."""
    take_away(scene, rigged)
    scene.say(f"The {rigged.name} goes off.", "effect")
    maker = scene.fighters.get(rigged.source) or next(iter(scene.fighters.values()), None)
    bomb = maker and maker.stats.catalogue.items.get(rigged.item)
    if maker and bomb and (held := equipment.action_of(bomb)):
        context = EffectContext(bomb.name, maker, area=held.effect.area, aim=rigged.at)
        victims = _caught(scene, context, bomb)
        if victims or held.effect.area:
            delivery.deliver(scene, maker, bomb, victims, context)


def _caught(scene: Scene, context: EffectContext, bomb: Item) -> list[Fighter]:
    if scene.field and context.aim and scene.field.holds(context.aim):
        area, aim = context.area, context.aim
        return space.under(scene, space.landing(scene, context.holder, area, aim) if area else [aim])
    everyone = sorted(space.present(scene.fighters.values()), key=lambda each: each.side == context.holder.side)
    return recipients.pick_many(scene, context.holder, f"{bomb.name}: who is caught by it?", everyone, ())


def take_away(scene: Scene, rigged: RiggedBomb) -> None:
    """Take it out of the fight, and its mark off the map."""
    scene.rigged = tuple(each for each in scene.rigged if each.number != rigged.number)
    if scene.field:
        marks = {("timer" if each.rounds else "mine", (each.at,)) for each in scene.rigged}
        zones = (z for z in scene.field.zones if z.kind not in ("timer", "mine") or (z.kind, z.squares) in marks)
        scene.field = replace(scene.field, zones=tuple(zones))


def _swap(scene: Scene, old: RiggedBomb, new: RiggedBomb) -> None:
    scene.rigged = tuple(new if each.number == old.number else each for each in scene.rigged)

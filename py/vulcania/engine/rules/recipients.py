"""Whom a step happens to. The table is asked only when neither the map nor the melee can tell."""

from collections.abc import Callable, Sequence

from vulcania.catalogue.effects import Step
from vulcania.catalogue.vocabulary import Who
from vulcania.engine.queries import circumstances, space
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option

WHOLE_FIELD = 10
"""With no map, everyone is taken to be within this many cubitus."""
NOBODY = "nobody"


def of(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    """Find whom a step reaches. The steps of one effect that name the same people reach the same people."""
    if step.who == "self":
        return [context.holder]
    if step.who not in context.picked or step.who == "enemy-apart":
        context.picked[step.who] = FINDERS[step.who](scene, context, step)
    return context.picked[step.who]


def pick_one(
    scene: Scene, context: EffectContext, among: Sequence[Fighter], *, sure: bool = True, asks: str = "whom"
) -> list[Fighter]:
    """Have the holder pick one of them. Unless `sure`, it is not known that any is near enough."""
    if not among or (sure and len(among) == 1):
        return [*among]
    options = (*(Option(key=each.id, label=each.name) for each in among), Option(key=NOBODY, label="Nobody"))
    ask = Ask(
        about="whom", prompt=f"{context.name}: {asks}?", options=options, default=among[0].id, who=context.holder.id
    )
    answer = scene.ask(ask)
    return [each for each in among if each.id == answer]


def pick_many(
    scene: Scene, who: Fighter, prompt: str, among: Sequence[Fighter], likely: Sequence[Fighter]
) -> list[Fighter]:
    """Have `who` pick any number of them, with the `likely` ticked."""
    if not among:
        return []
    options = tuple(Option(key=each.id, label=each.name) for each in among)
    default = " ".join(each.id for each in among if each in likely)
    answer = scene.ask(
        Ask(about="whom", prompt=prompt, options=options, default=default, who=who.id, many=True)
    ).split()
    return [each for each in among if each.id in answer]


def caught_with(scene: Scene, blow: Blow, first: Fighter) -> list[Fighter]:
    """With no map, whom an attack takes in when no order has named its targets."""
    if blow.area is None:
        return [first]
    others = [each for each in space.present(scene.fighters.values()) if each not in (first, blow.attacker)]
    others.sort(key=lambda each: each.side != first.side)
    prompt = (
        f"{(blow.payload or blow.arm).name}: who is in the {blow.area.shape} of {blow.area.size} with {first.name}?"
    )
    return [first, *pick_many(scene, blow.attacker, prompt, others, ())]


def near(
    scene: Scene, context: EffectContext, centre: Fighter, cubitus: int, among: Sequence[Fighter]
) -> list[Fighter]:
    among = [each for each in among if each is not centre]
    sure = [each for each in among if space.within(scene, centre, each, cubitus)]
    in_the_same_melee = any(other.id in each.engaged for each in among if each not in sure for other in sure)
    if scene.field or len(sure) == len(among) or (cubitus <= 1 and sure and not in_the_same_melee):
        return sure
    if cubitus >= WHOLE_FIELD:
        return among
    return pick_many(scene, context.holder, f"{context.name}: who is within {cubitus} of {centre.name}?", among, sure)


def exposed(scene: Scene, context: EffectContext, cubitus: int) -> list[Fighter]:
    """Everyone near the holder whom no wall shelters."""
    present = space.present(scene.fighters.values())
    return near(
        scene,
        context,
        context.holder,
        cubitus,
        [e for e in present if not space.is_sheltered(scene, context.holder, e)],
    )


def _enemy(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    enemies = scene.enemies(context.holder)
    if step.within and (scene.field or step.until == "source-is-far"):  # a hold needs them in melee
        enemies = [each for each in enemies if space.within(scene, context.holder, each, step.within)]
    return _one_of(scene, context, step, enemies)


def _enemy_apart(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    beside = space.engaged(scene, context.holder)
    context.picked["enemy"] = _one_of(
        scene, context, step, [e for e in scene.enemies(context.holder) if e not in beside]
    )
    return context.picked["enemy"]


def _another(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    """`within` is measured from the target, or from a holder who is being shot at.

    After an "enemy-apart", it too is someone who is not in melee with the holder.
    """
    holder, target = context.holder, context.target
    too_close = space.engaged(scene, holder) if "enemy-apart" in context.picked else ()
    taken = [*context.picked.get("enemy", [target]), *too_close]
    others = [each for each in scene.enemies(holder) if each not in taken]
    if not (scene.field and step.within and target):
        return _one_of(scene, context, step, others)
    shot_at = context.blow is not None and context.blow.arm.ranged and context.blow.attacker is not holder
    centre = holder if shot_at else target
    close = (each for each in others if space.within(scene, centre, each, step.within))
    return pick_one(scene, context, [each for each in close if not space.is_sheltered(scene, centre, each)])


def _nearest_apart(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    beside = space.engaged(scene, context.holder)
    apart = {e: space.distance(scene, context.holder, e) or 0 for e in scene.enemies(context.holder) if e not in beside}
    return pick_one(scene, context, [each for each, cubitus in apart.items() if cubitus == min(apart.values())])


def _one_of(scene: Scene, context: EffectContext, step: Step, enemies: list[Fighter]) -> list[Fighter]:
    """What follows a melee blow stays within its reach, unless it is a shot or a move."""
    holder, blow = context.holder, context.blow
    if scene.field and blow and not blow.arm.ranged and step.using != "ranged" and step.do != "engage":
        reach = circumstances.reach_of(scene, holder, blow.arm) if blow.attacker is holder else 1
        enemies = [each for each in enemies if space.within(scene, holder, each, reach)]
    enemies.sort(key=lambda each: (each is not context.target, each.id not in holder.engaged))
    sure = scene.field or step.using == "ranged" or all(e.id in holder.engaged or e is context.target for e in enemies)
    return pick_one(scene, context, enemies, sure=bool(sure))


def _behind_target(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    holder, target = context.holder, context.target
    if target is None:
        return []
    others = _bystanders(scene, context)
    if scene.field:
        return [each for each in space.behind(scene, holder, target, step.within) if each in others]
    return pick_many(scene, holder, f"{context.name}: who is up to {step.within} behind {target.name}?", others, ())


def _next_in_line(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    if scene.field:
        return sorted(
            _behind_target(scene, context, step), key=lambda e: space.distance(scene, context.holder, e) or 0
        )[:1]
    return pick_one(scene, context, _bystanders(scene, context), sure=False)


def _nearest_to_target(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    target = context.target
    if not (scene.field and target):
        return pick_one(scene, context, _bystanders(scene, context), sure=False)
    others = [each for each in (*_bystanders(scene, context), context.holder) if each.standing]
    apart = {each: space.distance(scene, target, each) or 0 for each in others}
    return pick_one(scene, context, [each for each in others if apart[each] == min(apart.values())])


def _bystanders(scene: Scene, context: EffectContext) -> list[Fighter]:
    """All but the holder and the target, enemies first."""
    others = (each for each in space.present(scene.fighters.values()) if each not in (context.holder, context.target))
    return sorted(others, key=lambda each: each.side == context.holder.side)


def _ally(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    if context.target and context.target.side == context.holder.side:
        return [context.target]
    allies = scene.allies(context.holder)
    if step.within:
        allies = [each for each in allies if space.within(scene, context.holder, each, step.within) is not False]
    return pick_one(scene, context, allies, sure=bool(scene.field) or not step.within)


def _allies(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    allies = [each for each in scene.allies(context.holder) if not each.master]
    return near(scene, context, context.holder, step.within, allies) if step.within else allies


def companions(scene: Scene, master: Fighter) -> list[Fighter]:
    blocks = master.stat_block.companions if master.stat_block else ()
    return [each for each in scene.allies(master) if each.master == master.id or each.block in blocks]


def activates(context: EffectContext, step: Step, who: Fighter) -> bool:
    """Whether a step is a drone's one activation of the round. An Opportunity's comes on top of that (p. 88)."""
    own, block = who.stats.companion, who.stat_block
    is_drone = own.kind != "animal" if own else block is not None and block.type == "drone"
    commanded = step.do == "action" and step.who in ("companion", "companions")
    return is_drone and commanded and not context.of_opportunity


def _companions_for(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    everyone = companions(scene, context.holder)
    fresh = [each for each in everyone if not (each.activated and activates(context, step, each))]
    if everyone and not fresh:
        scene.forbid(f"{everyone[0].name} has been activated in this round already.", 88)
    return fresh or everyone


def _area(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    if step.area is None:
        return context.covered if context.covered is not None else _target(scene, context, step)
    centre = context.target or context.holder
    if step.within and not space.within(scene, context.holder, centre, step.within):
        centre = context.holder
    aim = space.square_of(scene, centre)
    if aim:
        return [each for each in space.covered(scene, context.holder, step.area, aim) if each is not context.holder]
    others = [each for each in space.present(scene.fighters.values()) if each is not context.holder]
    others = [each for each in others if step.who == "area" or each.side != context.holder.side]
    prompt = f"{context.name}: who is in the {step.area.shape} of {step.area.size}?"
    return pick_many(scene, context.holder, prompt, others, _target(scene, context, step))


def _target(scene: Scene, context: EffectContext, step: Step) -> list[Fighter]:
    if context.target or scene.alone:
        return [context.target] if context.target else []
    return pick_one(scene, context, scene.enemies(context.holder))


FINDERS: dict[Who, Callable[[Scene, EffectContext, Step], list[Fighter]]] = {
    "self": lambda scene, context, step: [context.holder],
    "target": _target,
    "another": _another,
    "enemy": _enemy,
    "enemy-apart": _enemy_apart,
    "nearest-apart": _nearest_apart,
    "ally": _ally,
    "allies": _allies,
    "allies-engaged": lambda scene, context, step: [
        a for a in _allies(scene, context, step) if space.engaged(scene, a)
    ],
    "allies-unengaged": lambda scene, context, step: [
        a for a in _allies(scene, context, step) if not space.engaged(scene, a)
    ],
    "around-target": lambda scene, context, step: near(
        scene, context, context.target or context.holder, step.within, scene.enemies(context.holder)
    ),
    "behind-target": _behind_target,
    "next-in-line": _next_in_line,
    "nearest-to-target": _nearest_to_target,
    "enemies-near": lambda scene, context, step: near(
        scene, context, context.holder, step.within, scene.enemies(context.holder)
    ),
    "everyone-near": lambda scene, context, step: exposed(scene, context, step.within),
    "area": _area,
    "enemies-in-area": lambda scene, context, step: [
        e for e in _area(scene, context, step) if e.side != context.holder.side
    ],
    "struck": lambda scene, context, step: context.blow.struck if context.blow else [],
    "companions": _companions_for,
    "companion": lambda scene, context, step: pick_one(scene, context, _companions_for(scene, context, step)),
}


def doer(scene: Scene, context: EffectContext, step: Step) -> Fighter | None:
    """Who carries out a step's "attack" or "engage"."""
    if step.by == "self":
        return context.holder
    among = scene.allies(context.holder) if step.by == "ally" else companions(scene, context.holder)
    if step.do == "engage" and step.amount and context.target:  # only someone who can get there
        among = [each for each in among if space.within(scene, each, context.target, step.amount + 1) is not False]
    limited = step.amount if step.do == "engage" else step.using == "melee"
    sure = scene.field or not limited or all(context.target in space.engaged(scene, each) for each in among)
    asks = "who does it" if sure else "who is near enough to do it"
    return next(iter(pick_one(scene, context, among, sure=bool(sure), asks=asks)), None)

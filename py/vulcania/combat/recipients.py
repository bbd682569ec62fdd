"""Whom a step happens to. The table is asked only when neither the map nor the melee can tell."""

from collections.abc import Callable, Sequence

from vulcania.catalogue.effects import Step
from vulcania.catalogue.vocabulary import Who
from vulcania.combat import readiness, space
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow, Cast
from vulcania.combat.fight import Ask, Option
from vulcania.combat.fighter import Fighter

WHOLE_FIELD = 10
"""With no map, everyone is taken to be within this many cubitus."""
NOBODY = "nobody"


def of(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    """The steps of one effect that name the same people reach the same people."""
    if step.who == "self":
        return [cast.holder]
    if step.who not in cast.picked or step.who == "enemy-apart":
        cast.picked[step.who] = FINDERS[step.who](bout, cast, step)
    return cast.picked[step.who]


def pick_one(
    bout: Bout, cast: Cast, among: Sequence[Fighter], *, sure: bool = True, asks: str = "whom"
) -> list[Fighter]:
    """Unless `sure`, it is not known that any of them is near enough."""
    if not among or (sure and len(among) == 1):
        return [*among]
    options = (*(Option(key=each.id, label=each.name) for each in among), Option(key=NOBODY, label="Nobody"))
    ask = Ask(about="whom", prompt=f"{cast.name}: {asks}?", options=options, default=among[0].id, who=cast.holder.id)
    answer = bout.ask(ask)
    return [each for each in among if each.id == answer]


def pick_many(
    bout: Bout, who: Fighter, prompt: str, among: Sequence[Fighter], likely: Sequence[Fighter]
) -> list[Fighter]:
    if not among:
        return []
    options = tuple(Option(key=each.id, label=each.name) for each in among)
    default = " ".join(each.id for each in among if each in likely)
    answer = bout.ask(Ask(about="whom", prompt=prompt, options=options, default=default, who=who.id, many=True)).split()
    return [each for each in among if each.id in answer]


def caught_with(bout: Bout, blow: Blow, first: Fighter) -> list[Fighter]:
    """With no map, whom an attack takes in when no order has named its targets."""
    if blow.area is None:
        return [first]
    others = [each for each in space.present(bout.fighters.values()) if each not in (first, blow.attacker)]
    others.sort(key=lambda each: each.side != first.side)
    prompt = (
        f"{(blow.payload or blow.arm).name}: who is in the {blow.area.shape} of {blow.area.size} with {first.name}?"
    )
    return [first, *pick_many(bout, blow.attacker, prompt, others, ())]


def near(bout: Bout, cast: Cast, centre: Fighter, cubitus: int, among: Sequence[Fighter]) -> list[Fighter]:
    among = [each for each in among if each is not centre]
    sure = [each for each in among if space.within(bout, centre, each, cubitus)]
    in_the_same_melee = any(other.id in each.engaged for each in among if each not in sure for other in sure)
    if bout.field or len(sure) == len(among) or (cubitus <= 1 and sure and not in_the_same_melee):
        return sure
    if cubitus >= WHOLE_FIELD:
        return among
    return pick_many(bout, cast.holder, f"{cast.name}: who is within {cubitus} of {centre.name}?", among, sure)


def exposed(bout: Bout, cast: Cast, cubitus: int) -> list[Fighter]:
    """Everyone near the holder whom no wall shelters."""
    present = space.present(bout.fighters.values())
    return near(bout, cast, cast.holder, cubitus, [e for e in present if not space.is_sheltered(bout, cast.holder, e)])


def _enemy(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    enemies = bout.enemies(cast.holder)
    if step.within and (bout.field or step.until == "source-is-far"):  # a hold needs them in melee
        enemies = [each for each in enemies if space.within(bout, cast.holder, each, step.within)]
    return _one_of(bout, cast, step, enemies)


def _enemy_apart(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    beside = space.engaged(bout, cast.holder)
    cast.picked["enemy"] = _one_of(bout, cast, step, [e for e in bout.enemies(cast.holder) if e not in beside])
    return cast.picked["enemy"]


def _another(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    """`within` is measured from the target, or from a holder who is being shot at.

    After an "enemy-apart", it too is someone who is not in melee with the holder.
    """
    holder, target = cast.holder, cast.target
    too_close = space.engaged(bout, holder) if "enemy-apart" in cast.picked else ()
    taken = [*cast.picked.get("enemy", [target]), *too_close]
    others = [each for each in bout.enemies(holder) if each not in taken]
    if not (bout.field and step.within and target):
        return _one_of(bout, cast, step, others)
    shot_at = cast.blow is not None and cast.blow.arm.ranged and cast.blow.attacker is not holder
    centre = holder if shot_at else target
    close = (each for each in others if space.within(bout, centre, each, step.within))
    return pick_one(bout, cast, [each for each in close if not space.is_sheltered(bout, centre, each)])


def _nearest_apart(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    beside = space.engaged(bout, cast.holder)
    apart = {e: space.distance(bout, cast.holder, e) or 0 for e in bout.enemies(cast.holder) if e not in beside}
    return pick_one(bout, cast, [each for each, cubitus in apart.items() if cubitus == min(apart.values())])


def _one_of(bout: Bout, cast: Cast, step: Step, enemies: list[Fighter]) -> list[Fighter]:
    """What follows a melee blow stays within its reach, unless it is a shot or a move."""
    holder, blow = cast.holder, cast.blow
    if bout.field and blow and not blow.arm.ranged and step.using != "ranged" and step.do != "engage":
        reach = readiness.reach_of(bout, holder, blow.arm) if blow.attacker is holder else 1
        enemies = [each for each in enemies if space.within(bout, holder, each, reach)]
    enemies.sort(key=lambda each: (each is not cast.target, each.id not in holder.engaged))
    sure = bout.field or step.using == "ranged" or all(e.id in holder.engaged or e is cast.target for e in enemies)
    return pick_one(bout, cast, enemies, sure=bool(sure))


def _behind_target(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    holder, target = cast.holder, cast.target
    if target is None:
        return []
    others = _bystanders(bout, cast)
    if bout.field:
        return [each for each in space.behind(bout, holder, target, step.within) if each in others]
    return pick_many(bout, holder, f"{cast.name}: who is up to {step.within} behind {target.name}?", others, ())


def _next_in_line(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    if bout.field:
        return sorted(_behind_target(bout, cast, step), key=lambda e: space.distance(bout, cast.holder, e) or 0)[:1]
    return pick_one(bout, cast, _bystanders(bout, cast), sure=False)


def _nearest_to_target(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    target = cast.target
    if not (bout.field and target):
        return pick_one(bout, cast, _bystanders(bout, cast), sure=False)
    others = [each for each in (*_bystanders(bout, cast), cast.holder) if each.standing]
    apart = {each: space.distance(bout, target, each) or 0 for each in others}
    return pick_one(bout, cast, [each for each in others if apart[each] == min(apart.values())])


def _bystanders(bout: Bout, cast: Cast) -> list[Fighter]:
    """All but the holder and the target, enemies first."""
    others = (each for each in space.present(bout.fighters.values()) if each not in (cast.holder, cast.target))
    return sorted(others, key=lambda each: each.side == cast.holder.side)


def _ally(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    if cast.target and cast.target.side == cast.holder.side:
        return [cast.target]
    allies = bout.allies(cast.holder)
    if step.within:
        allies = [each for each in allies if space.within(bout, cast.holder, each, step.within) is not False]
    return pick_one(bout, cast, allies, sure=bool(bout.field) or not step.within)


def _allies(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    allies = [each for each in bout.allies(cast.holder) if not each.master]
    return near(bout, cast, cast.holder, step.within, allies) if step.within else allies


def companions(bout: Bout, master: Fighter) -> list[Fighter]:
    blocks = master.stats.companions if master.stats else ()
    return [each for each in bout.allies(master) if each.master == master.id or each.block in blocks]


def _area(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    if step.area is None:
        return cast.covered if cast.covered is not None else _target(bout, cast, step)
    centre = cast.target or cast.holder
    if step.within and not space.within(bout, cast.holder, centre, step.within):
        centre = cast.holder
    aim = space.square_of(bout, centre)
    if aim:
        return [each for each in space.covered(bout, cast.holder, step.area, aim) if each is not cast.holder]
    others = [each for each in space.present(bout.fighters.values()) if each is not cast.holder]
    others = [each for each in others if step.who == "area" or each.side != cast.holder.side]
    prompt = f"{cast.name}: who is in the {step.area.shape} of {step.area.size}?"
    return pick_many(bout, cast.holder, prompt, others, _target(bout, cast, step))


def _target(bout: Bout, cast: Cast, step: Step) -> list[Fighter]:
    if cast.target or bout.alone:
        return [cast.target] if cast.target else []
    return pick_one(bout, cast, bout.enemies(cast.holder))


FINDERS: dict[Who, Callable[[Bout, Cast, Step], list[Fighter]]] = {
    "self": lambda bout, cast, step: [cast.holder],
    "target": _target,
    "another": _another,
    "enemy": _enemy,
    "enemy-apart": _enemy_apart,
    "nearest-apart": _nearest_apart,
    "ally": _ally,
    "allies": _allies,
    "allies-engaged": lambda bout, cast, step: [a for a in _allies(bout, cast, step) if space.engaged(bout, a)],
    "allies-unengaged": lambda bout, cast, step: [a for a in _allies(bout, cast, step) if not space.engaged(bout, a)],
    "around-target": lambda bout, cast, step: near(
        bout, cast, cast.target or cast.holder, step.within, bout.enemies(cast.holder)
    ),
    "behind-target": _behind_target,
    "next-in-line": _next_in_line,
    "nearest-to-target": _nearest_to_target,
    "enemies-near": lambda bout, cast, step: near(bout, cast, cast.holder, step.within, bout.enemies(cast.holder)),
    "everyone-near": lambda bout, cast, step: exposed(bout, cast, step.within),
    "area": _area,
    "enemies-in-area": lambda bout, cast, step: [e for e in _area(bout, cast, step) if e.side != cast.holder.side],
    "struck": lambda bout, cast, step: cast.blow.struck if cast.blow else [],
    "companions": lambda bout, cast, step: companions(bout, cast.holder),
    "companion": lambda bout, cast, step: pick_one(bout, cast, companions(bout, cast.holder)),
}

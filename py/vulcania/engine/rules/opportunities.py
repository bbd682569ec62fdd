"""What an Opportunity can be spent on, and by whom (pp. 115-117, 296)."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from vulcania.catalogue.effects import Feature, Opportunity, Step
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.catalogue.vocabulary import Fact, Trigger
from vulcania.dice.tests import Roll
from vulcania.engine.queries import facts
from vulcania.engine.rules import damage, equipment, free_moves
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option

ON_ATTACKS: tuple[Trigger, ...] = ("melee-attack", "ranged-attack")
ON_ANY: tuple[Trigger, ...] = (*ON_ATTACKS, "dodge", "evade")
OTHER_SIDE: dict[Trigger, Trigger] = {
    "melee-attack": "dodge", "dodge": "melee-attack", "ranged-attack": "evade", "evade": "ranged-attack",
}  # fmt: skip
_LANDINGS: frozenset[Fact] = frozenset({"into-a-wall", "into-someone", "into-the-open"})
FOR_THE_BOMB = "bomb"
"""The key of a launched Bomb's own Opportunity."""


def basic(name: str, summary: str, triggers: tuple[Trigger, ...], *steps: Step) -> Feature:
    return Feature(name=name, summary=summary, effects=(Opportunity(triggers=triggers, steps=steps),))


BASE_OPPORTUNITIES = Entry(
    id="base-opportunities",
    name="Base Opportunities",
    page=116,
    features=(
        basic("Shove", "Push the opponent back 2 cubitus.", ("melee-attack",), Step(do="push", amount=2)),
        basic("Prodigious Dodge", "Leave melee and move freely.", ("dodge",), Step(do="move", who="self")),
        basic("Take Cover", "Move up to your Movement.", ("evade",), Step(do="move", who="self")),
        basic("+1 to the next Test", "", ON_ANY, Step(do="next-test", who="self", amount=1)),
    ),
)

OPPORTUNITIES = InForce([Source(BASE_OPPORTUNITIES)]).all(Opportunity)
_AT_THE_HAND = basic(
    "Precision Shooting",
    "Hit their hand, and they drop their weapon. For another spot, choose Something else.",
    ("ranged-attack",),
    Step(do="disarm"),
)
(PRECISION_SHOOTING,) = InForce(
    [Source(Entry(id="precision-shooting", name="Precision Shooting", page=115, features=(_AT_THE_HAND,)))]
).all(Opportunity)


@dataclass(slots=True)
class OutcomeOption:
    """One thing that can follow the roll. `mishap` is what no step can say, such as a jam."""

    option: Option
    context: EffectContext
    steps: tuple[Step, ...] = ()
    mishap: Callable[[], None] | None = None
    override: bool = False

    def finish(self, scene: Scene) -> None:
        if self.mishap:
            self.mishap()
        scene.effects.run_late(scene, self.context, self.steps)


def trigger_of(roller: Fighter, blow: Blow) -> Trigger:
    """Name the roll that they make in this attack."""
    trigger: Trigger = "ranged-attack" if blow.arm.ranged else "melee-attack"
    return trigger if roller is blow.attacker else OTHER_SIDE[trigger]


def stakes(scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow) -> str:
    """Say what the blow will do by itself, if it lands."""
    attacking = roller is blow.attacker
    lands = scene.logging and bool(roll.success) == attacking
    return damage.forecast(scene, blow, other if attacking else roller) if lands and not scene.paper else ""


def choose(scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow) -> OutcomeOption:
    """Have the player choose the Opportunity of their attack, Dodge or Evade."""
    trigger, attacking = trigger_of(roller, blow), roller is blow.attacker
    detail = stakes(scene, roll, roller, other, blow)
    outcomes = opportunities(scene, roller, other, blow, trigger, hit=roll.success is not False)
    if attacking and roll.success is not False and blow.payload and (bomb := equipment.action_of(blow.payload)):
        own = Option(key=FOR_THE_BOMB, label=blow.payload.name, detail=bomb.feature.summary)
        outcomes[:0] = [OutcomeOption(own, EffectContext(own.label, roller))] if bomb.effect.opportunity else []
    if roller.master:
        outcomes = [*opportunities(scene, roller.player, other, None, "companion"), *outcomes]
    outcomes += [outcome(held, roller, other, blow, trigger in held.effect.triggers) for held in OPPORTUNITIES]
    if trigger == "ranged-attack" and roll.success is not False and not (blow.area or blow.payload):
        armed = other.on_paper or equipment.weapon_in_use(other) is not None
        outcomes.append(outcome(PRECISION_SHOOTING, roller, other, blow, armed))
    if other.is_vehicle and roll.success:
        outcomes.insert(0, _weak_spot(scene, blow, other))
    if trigger == "evade" and roll.success is not False and blow.facts["firearm"]:
        jam = Option(key="jam", label="Their gun jams", detail="It cannot fire until it is cleared.")
        outcomes.append(
            OutcomeOption(
                jam,
                EffectContext(jam.label, roller),
                mishap=partial(equipment.trouble, scene, other, blow.arm, "jammed"),
            )
        )
    outcomes.append(something_else("Tell the Narrator.", roller))
    return decide(scene, roller, outcomes, detail)


def something_else(detail: str, holder: Fighter) -> OutcomeOption:
    return OutcomeOption(_option("told", "Something else", detail, False), EffectContext("", holder))


@lru_cache(maxsize=1024)
def _option(key: str, label: str, detail: str, rare: bool) -> Option:
    return Option(key=key, label=label, detail=detail, rare=rare)


def _weak_spot(scene: Scene, blow: Blow, vehicle: Fighter) -> OutcomeOption:
    """An Opportunity against a vehicle can ignore its Damage Reduction (p. 181)."""
    stopped = damage.stopped(scene, blow, vehicle) if damage.parts(scene, blow, vehicle, damage.bar_of(blow)) else 0
    option = Option(key="weak-spot", label="Ignore Damage Reduction", rare=not stopped)
    return OutcomeOption(
        option, EffectContext(option.label, blow.attacker, vehicle, blow), (Step(do="extra-damage", amount=stopped),)
    )


def decide(
    scene: Scene, roller: Fighter, outcomes: list[OutcomeOption], detail: str = "", *, catastrophe: bool = False
) -> OutcomeOption:
    """Have the roller's player choose an Opportunity, or the Narrator what goes wrong in a `catastrophe`."""
    prompt = f"{roller.name}'s Catastrophic Failure" if catastrophe else f"{roller.player.name}'s Opportunity"
    by_key = {each.option.key: each for each in outcomes}
    options = tuple(each.option for each in by_key.values())
    default = next(option.key for option in options if not option.rare)
    ask = Ask(
        about="catastrophe" if catastrophe else "opportunity",
        prompt=prompt,
        options=options,
        default=default,
        detail=detail,
        who="" if catastrophe else roller.id,
        concerns=roller.player.id,
    )
    chosen = by_key[scene.ask(ask)]
    scene.say(f"{prompt}: {chosen.option.label}.", "outcome", roller, override=chosen.override)
    return chosen


def opportunities(
    scene: Scene, who: Fighter, other: Fighter | None, blow: Blow | None, trigger: Trigger, *, hit: bool = True
) -> list[OutcomeOption]:
    """List the Opportunities that they have.

    One that is not for this roll is rare: the book's icons for that could only be inferred.
    """
    found = who.stats.in_force.all(Opportunity)
    if not found:
        return []
    arm = blow.arm if blow and blow.attacker is who else None
    given: dict[Fact, bool] = {**blow.facts} if blow and (arm or who.stat_block) else {}
    given |= {"succeeded": hit, "against-thrown": bool(blow and not arm and blow.arm.ranged and blow.facts["thrown"])}
    if blow and arm and other and hit and "drew-blood" in who.stats.needs:
        given["drew-blood"] = sum(value for _, value in damage.parts(scene, blow, other, damage.bar_of(blow))) > 0
    true = facts.truths(scene, who, other, given | dict.fromkeys(_LANDINGS, True))
    bombed = bool(blow and blow.payload and blow.payload.category == "bomb")
    using = arm.using if arm else who.stats.in_hand
    outcomes = []
    for held in found:
        effect = held.effect
        if not held.goes_with(using) or (blow is None and trigger not in effect.triggers):
            continue
        needs_a_hit = held.source.weapon or any(step.do == "extra-damage" for step in effect.steps)
        needs_a_bomb = any(step.do == "return-bomb" for step in effect.steps)
        fits = (
            trigger in effect.triggers and effect.attack in ("", arm.id if arm else "") and facts.may_hold(held, true)
        )
        fits = fits and (hit or not needs_a_hit) and (bombed or not needs_a_bomb)
        if scene.field and other and not _LANDINGS.isdisjoint(held.when):
            met = free_moves.obstacle(scene, who, other, sum(step.amount for step in effect.steps if step.do == "push"))
            landing = "into-someone" if isinstance(met, Fighter) else "into-a-wall" if met else "into-the-open"
            outcomes.append(outcome(held, who, other, blow, fits and landing in held.when))
            outcomes[-1].context.picked |= {"another": [met]} if isinstance(met, Fighter) else {}
        else:
            outcomes.append(outcome(held, who, other, blow, fits))
    return outcomes


def outcome(
    held: Held[Opportunity], who: Fighter, other: Fighter | None, blow: Blow | None, fits: bool
) -> OutcomeOption:
    feature = held.feature
    key = f"{held.key}/{feature.effects.index(held.effect)}" if len(feature.effects) > 1 else held.key
    return OutcomeOption(
        _option(key, feature.name, feature.summary, not fits),
        EffectContext(feature.name, who, other, blow, held.source.possession, of_opportunity=True),
        held.effect.steps,
    )

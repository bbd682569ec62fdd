"""What an Opportunity or a Catastrophic Failure can be spent on, and by whom (pp. 115-117, 296)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from vulcania.catalogue.effects import Feature, Opportunity, Step
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.catalogue.vocabulary import Fact, Trigger
from vulcania.character.inventory import ammunition
from vulcania.dice.tests import Roll
from vulcania.engine.effects import effect_steps
from vulcania.engine.queries import facts
from vulcania.engine.rules import equipment, moving, readiness, recipients, strikes
from vulcania.engine.state.arms import IMPROVISED, Arm
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fight import Ask, Option
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene

_ATTACKS: tuple[Trigger, ...] = ("melee-attack", "ranged-attack")
_ANY: tuple[Trigger, ...] = (*_ATTACKS, "dodge", "evade")
_OTHER_SIDE: dict[Trigger, Trigger] = {
    "melee-attack": "dodge", "dodge": "melee-attack", "ranged-attack": "evade", "evade": "ranged-attack",
}  # fmt: skip
_LANDINGS: frozenset[Fact] = frozenset({"into-a-wall", "into-someone", "into-the-open"})
BLAST_RADIUS = 2
FOR_THE_BOMB = "bomb"
"""The key of a launched Bomb's own Opportunity."""


def _basic(name: str, summary: str, triggers: tuple[Trigger, ...], *steps: Step) -> Feature:
    return Feature(name=name, summary=summary, effects=(Opportunity(triggers=triggers, steps=steps),))


BASE_OPPORTUNITIES = Entry(
    id="base-opportunities",
    name="Base Opportunities",
    page=116,
    features=(
        _basic("Shove", "Push the opponent back 2 cubitus.", ("melee-attack",), Step(do="push", amount=2)),
        _basic("Prodigious Dodge", "Leave melee and move freely.", ("dodge",), Step(do="move", who="self")),
        _basic("Take Cover", "Move up to your Movement.", ("evade",), Step(do="move", who="self")),
        _basic("+1 to the next Test", "", _ANY, Step(do="next-test", who="self", amount=1)),
    ),
)
BASE_CATASTROPHES = Entry(
    id="base-catastrophes",
    name="Base Catastrophic Failures",
    page=117,
    features=(
        _basic("Fumble", "Fall Prone.", _ATTACKS, Step(do="inflict", condition="prone")),
        _basic("Dirty Trick", "Disoriented.", ("melee-attack", "dodge"), Step(do="inflict", condition="disoriented")),
        _basic(
            "Loss of Balance",
            "Knocked back 1 cubitus, and Unbalanced.",
            ("dodge", "evade"),
            Step(do="push", amount=1),
            Step(do="inflict", condition="unbalanced"),
        ),
        _basic("−1 to the next Test", "", _ANY, Step(do="next-test", amount=-1)),
    ),
)
"""Their triggers are the character's roll, and their "target" is the character."""

OPPORTUNITIES = InForce([Source(BASE_OPPORTUNITIES)]).all(Opportunity)
CATASTROPHES = InForce([Source(BASE_CATASTROPHES)]).all(Opportunity)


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
        effect_steps.run_late(scene, self.context, self.steps)


def choose(scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow) -> OutcomeOption:
    trigger: Trigger = "ranged-attack" if blow.arm.ranged else "melee-attack"
    if roller is not blow.attacker:
        trigger = _OTHER_SIDE[trigger]
    attacking = roller is blow.attacker
    lands = scene.logging and bool(roll.success) == attacking
    detail = strikes.forecast(scene, blow, other if attacking else roller) if lands else ""
    if roll.catastrophic:
        outcomes = _catastrophes(scene, roll, roller, other, blow, trigger)
        return decide(scene, None, f"{roller.name}'s Catastrophic Failure", outcomes, detail)
    outcomes = opportunities(scene, roller, other, blow, trigger, hit=bool(roll.success))
    if attacking and roll.success and blow.payload and (bomb := equipment.action_of(blow.payload)):
        own = Option(key=FOR_THE_BOMB, label=blow.payload.name, detail=bomb.feature.summary)
        outcomes[:0] = [OutcomeOption(own, EffectContext(own.label, roller))] if bomb.effect.opportunity else []
    if roller.master:
        outcomes = [*opportunities(scene, roller.player, other, None, "companion"), *outcomes]
    outcomes += [outcome(held, roller, other, blow, trigger in held.effect.triggers) for held in OPPORTUNITIES]
    if other.is_vehicle and roll.success:
        outcomes.insert(0, _weak_spot(scene, blow, other))
    if trigger == "evade" and roll.success and blow.facts["firearm"]:
        jam = Option(key="jam", label="Their gun jams", detail="It cannot fire until it is cleared.")
        outcomes.append(
            OutcomeOption(
                jam,
                EffectContext(jam.label, roller),
                mishap=partial(equipment.trouble, scene, other, blow.arm, "jammed"),
            )
        )
    outcomes.append(something_else("Tell the Narrator.", roller))
    return decide(scene, roller, f"{roller.player.name}'s Opportunity", outcomes, detail)


def something_else(detail: str, holder: Fighter) -> OutcomeOption:
    return OutcomeOption(Option(key="told", label="Something else", detail=detail), EffectContext("", holder))


def _weak_spot(scene: Scene, blow: Blow, vehicle: Fighter) -> OutcomeOption:
    """An Opportunity against a vehicle can ignore its Damage Reduction (p. 181)."""
    stopped = -dict(strikes.damage(scene, blow, vehicle, strikes.bar_of(blow))).get("Damage Reduction", 0)
    option = Option(key="weak-spot", label="Ignore Damage Reduction", rare=not stopped)
    return OutcomeOption(
        option, EffectContext(option.label, blow.attacker, vehicle, blow), (Step(do="extra-damage", amount=stopped),)
    )


def decide(
    scene: Scene, who: Fighter | None, prompt: str, outcomes: list[OutcomeOption], detail: str = ""
) -> OutcomeOption:
    """`who` chooses an Opportunity; without one, the Narrator chooses what goes wrong."""
    by_key = {each.option.key: each for each in outcomes}
    options = tuple(each.option for each in by_key.values())
    default = next(option.key for option in options if not option.rare)
    ask = Ask(
        about="opportunity" if who else "catastrophe",
        prompt=prompt,
        options=options,
        default=default,
        detail=detail,
        who=who.id if who else "",
    )
    chosen = by_key[scene.ask(ask)]
    scene.say(f"{prompt}: {chosen.option.label}.", override=chosen.override)
    return chosen


def opportunities(
    scene: Scene, who: Fighter, other: Fighter | None, blow: Blow | None, trigger: Trigger, *, hit: bool = True
) -> list[OutcomeOption]:
    """Those they have. One that is not for this roll is rare: the book's icons for that could only be inferred."""
    found = who.stats.in_force.all(Opportunity)
    if not found:
        return []
    arm = blow.arm if blow and blow.attacker is who else None
    given: dict[Fact, bool] = {**blow.facts} if blow and (arm or who.stat_block) else {}
    given |= {"succeeded": hit, "against-thrown": bool(blow and not arm and blow.arm.ranged and blow.facts["thrown"])}
    if blow and arm and other and hit and "drew-blood" in who.stats.needs:
        given["drew-blood"] = sum(value for _, value in strikes.damage(scene, blow, other, strikes.bar_of(blow))) > 0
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
        fits = trigger in effect.triggers and effect.attack in ("", arm.id if arm else "") and facts.holds(held, true)
        fits = fits and (hit or not needs_a_hit) and (bombed or not needs_a_bomb)
        if scene.field and other and not _LANDINGS.isdisjoint(held.when):
            met = moving.obstacle(scene, who, other, sum(step.amount for step in effect.steps if step.do == "push"))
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
    option = Option(key=key, label=feature.name, detail=feature.summary, rare=not fits)
    return OutcomeOption(
        option, EffectContext(feature.name, who, other, blow, held.source.possession), held.effect.steps
    )


def _catastrophes(
    scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow, trigger: Trigger
) -> list[OutcomeOption]:
    """A jam or an explosion follows a natural 1 whatever else is chosen; anything in its place is an override."""
    theirs = (
        opportunities(scene, other, roller, blow, _OTHER_SIDE[trigger]) if other.stat_block and other.standing else []
    )
    basic = [outcome(held, other, roller, blow, trigger in held.effect.triggers) for held in CATASTROPHES]
    basic.append(something_else("The Narrator tells it.", other))
    label, mishap = _mishap(scene, blow) if roller is blow.attacker else ("", None)
    if mishap is None:
        return [*theirs, *basic]
    own = OutcomeOption(Option(key="mishap", label=label), EffectContext(label, roller), mishap=mishap)
    if roll.die > roll.test.catastrophe_up_to:
        return [*theirs, own, *basic]
    for each in theirs:
        each.mishap = mishap
        each.option = replace(each.option, label=f"{label}, and {each.option.label}")
    for each in basic:
        each.override = True
        each.option = replace(each.option, label=f"{each.option.label} instead", rare=True)
    return [own, *theirs, *basic]


def _mishap(scene: Scene, blow: Blow) -> tuple[str, Callable[[], None] | None]:
    who, arm = blow.attacker, blow.arm
    if arm.id == IMPROVISED:
        return "The improvised weapon breaks", lambda: None
    if facts.rule(scene, who, "spills-on-catastrophe", arm=arm):
        return f"The {arm.name} spills", partial(_spill, scene, blow)
    if facts.rule(scene, who, "explodes-on-catastrophe", arm=arm):
        arrayed = arm.weapon is not None and ammunition.own_rule(arm.weapon, "explodes-on-catastrophe") is None
        if arrayed and facts.rule(scene, who, "uses-gizmos"):  # an engineer's Array only jams (p. 146)
            return f"The {arm.name}'s Array jams", partial(equipment.trouble, scene, who, arm, "jammed")
        return f"The {arm.name} explodes", partial(_explode, scene, blow)
    if blow.facts["firearm"] and not facts.rule(scene, who, "never-jams", arm=arm):
        return f"The {arm.name} jams", partial(equipment.trouble, scene, who, arm, "jammed")
    return "", None


def _explode(scene: Scene, blow: Blow) -> None:
    """A Tormentum blast ignores armor, and an alchem one does not (pp. 146, 151)."""
    who, arm = blow.attacker, blow.arm
    piercing = arm.weapon is None or arm.weapon.family != "alchem"
    context = EffectContext(f"{arm.name} explodes", who)
    context.covered = [*recipients.exposed(scene, context, BLAST_RADIUS), who]
    equipment.trouble(scene, who, arm, "broken")
    effect_steps.run(scene, context, [Step(do="damage", who="area", amount=1, piercing=piercing)])


def _spill(scene: Scene, blow: Blow) -> None:
    who = blow.attacker
    made = [who.stats.catalogue.items[id] for id in equipment.brewed(who)]
    load: Item | None = blow.payload or next(iter(made or equipment.carried(who, ["toxin"])), None)
    if load:
        if not blow.payload:
            equipment.use_up(who, load.id)
        near = recipients.exposed(scene, EffectContext(load.name, who), 1)
        for each in (load, *_rest_of_the_magazine(who, blow.arm)):
            equipment.deliver(scene, who, each, [*near, who])


def _rest_of_the_magazine(who: Fighter, arm: Arm) -> Iterator[Item]:
    """A launcher holds as many of the carried Bombs as it has shots left, and they all go off (p. 144)."""
    while (weapon := readiness.owned(who, arm)) and ammunition.shots_left(weapon):
        bomb = ammunition.loaded_round(who.sheet, weapon)
        if bomb is None or bomb.entry.category != "bomb":
            return
        who.keep(ammunition.fire(who.sheet, weapon))
        yield bomb.entry

"""What a Catastrophic Failure in an attack or a defence can bring (pp. 117, 296)."""

from collections.abc import Callable, Iterator
from functools import partial

from vulcania.catalogue.effects import Opportunity, Step
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import InForce, Source
from vulcania.catalogue.vocabulary import Trigger
from vulcania.character.inventory import ammunition
from vulcania.core.replacing import replace
from vulcania.dice.tests import Roll
from vulcania.engine.queries import facts
from vulcania.engine.rules import delivery, equipment, readiness, recipients
from vulcania.engine.rules.opportunities import (
    ON_ANY,
    ON_ATTACKS,
    OTHER_SIDE,
    OutcomeOption,
    basic,
    decide,
    opportunities,
    outcome,
    something_else,
    stakes,
    trigger_of,
)
from vulcania.engine.state.arms import IMPROVISED, Arm
from vulcania.engine.state.effect_context import Blow, EffectContext
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Option

BLAST_RADIUS = 2


BASE_CATASTROPHES = Entry(
    id="base-catastrophes",
    name="Base Catastrophic Failures",
    page=117,
    features=(
        basic("Fumble", "Fall Prone.", ON_ATTACKS, Step(do="inflict", condition="prone")),
        basic("Dirty Trick", "Disoriented.", ("melee-attack", "dodge"), Step(do="inflict", condition="disoriented")),
        basic(
            "Loss of Balance",
            "Knocked back 1 cubitus, and Unbalanced.",
            ("dodge", "evade"),
            Step(do="push", amount=1),
            Step(do="inflict", condition="unbalanced"),
        ),
        basic("−1 to the next Test", "", ON_ANY, Step(do="next-test", amount=-1)),
    ),
)
"""Their triggers are the character's roll, and their "target" is the character."""


CATASTROPHES = InForce([Source(BASE_CATASTROPHES)]).all(Opportunity)


def choose(scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow) -> OutcomeOption:
    """Have the Narrator choose what goes wrong with an attack, Dodge or Evade."""
    outcomes = _catastrophes(scene, roll, roller, other, blow, trigger_of(roller, blow))
    return decide(scene, roller, outcomes, stakes(scene, roll, roller, other, blow), catastrophe=True)


def _catastrophes(
    scene: Scene, roll: Roll, roller: Fighter, other: Fighter, blow: Blow, trigger: Trigger
) -> list[OutcomeOption]:
    """A jam or an explosion follows a natural 1 whatever else is chosen; anything in its place is an override."""
    theirs = (
        opportunities(scene, other, roller, blow, OTHER_SIDE[trigger]) if other.stat_block and other.standing else []
    )
    base = [outcome(held, other, roller, blow, trigger in held.effect.triggers) for held in CATASTROPHES]
    base.append(something_else("The Narrator tells it.", other))
    label, mishap = _mishap(scene, blow) if roller is blow.attacker else ("", None)
    if mishap is None:
        return [*theirs, *base]
    if other.on_paper:  # the Narrator may never come to choose
        scene.say(f"{label}.", "outcome")
        mishap()
        return base
    own = OutcomeOption(Option(key="mishap", label=label), EffectContext(label, roller), mishap=mishap)
    if roll.die > roll.test.catastrophe_up_to:
        return [*theirs, own, *base]
    for each in theirs:
        each.mishap = mishap
        each.option = replace(each.option, label=f"{label}, and {each.option.label}")
    for each in base:
        each.override = True
        each.option = replace(each.option, label=f"{each.option.label} instead", rare=True)
    return [own, *theirs, *base]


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
    scene.effects.run(scene, context, [Step(do="damage", who="area", amount=1, piercing=piercing)])


def _spill(scene: Scene, blow: Blow) -> None:
    who = blow.attacker
    made = [who.stats.catalogue.items[id] for id in equipment.brewed(who)]
    load: Item | None = blow.payload or next(iter(made or equipment.carried(who, ["toxin"])), None)
    if load:
        if not blow.payload:
            equipment.use_up(who, load.id)
        near = recipients.exposed(scene, EffectContext(load.name, who), 1)
        for each in (load, *_rest_of_the_magazine(who, blow.arm)):
            delivery.deliver(scene, who, each, [*near, who])


def _rest_of_the_magazine(who: Fighter, arm: Arm) -> Iterator[Item]:
    """A launcher holds as many of the carried Bombs as it has shots left, and they all go off (p. 144)."""
    while (weapon := readiness.owned(who, arm)) and ammunition.shots_left(weapon):
        bomb = ammunition.loaded_round(who.sheet, weapon)
        if bomb is None or bomb.entry.category != "bomb":
            return
        who.keep(ammunition.fire(who.sheet, weapon))
        yield bomb.entry

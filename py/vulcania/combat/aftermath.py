"""What an Opportunity or a Catastrophic Failure can be spent on, and by whom (pp. 115-117, 296)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from vulcania.belongings import ammunition
from vulcania.catalogue.effects import Feature, Opportunity, Step
from vulcania.catalogue.entry import Entry
from vulcania.catalogue.equipment import Item
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.catalogue.vocabulary import Fact, Trigger
from vulcania.combat import deeds, facts, gear, moving, readiness, recipients, strikes
from vulcania.combat.arms import IMPROVISED, Arm
from vulcania.combat.bout import Bout
from vulcania.combat.cast import Blow, Cast
from vulcania.combat.fight import Ask, Option
from vulcania.combat.fighter import Fighter
from vulcania.dice.tests import Roll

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
class Sequel:
    """One thing that can follow the roll. `mishap` is what no step can say, such as a jam."""

    option: Option
    cast: Cast
    steps: tuple[Step, ...] = ()
    mishap: Callable[[], None] | None = None
    override: bool = False

    def finish(self, bout: Bout) -> None:
        if self.mishap:
            self.mishap()
        deeds.run_late(bout, self.cast, self.steps)


def choose(bout: Bout, roll: Roll, roller: Fighter, other: Fighter, blow: Blow) -> Sequel:
    trigger: Trigger = "ranged-attack" if blow.arm.ranged else "melee-attack"
    if roller is not blow.attacker:
        trigger = _OTHER_SIDE[trigger]
    attacking = roller is blow.attacker
    lands = bout.logging and bool(roll.success) == attacking
    detail = strikes.forecast(bout, blow, other if attacking else roller) if lands else ""
    if roll.catastrophic:
        sequels = _catastrophes(bout, roll, roller, other, blow, trigger)
        return decide(bout, None, f"{roller.name}'s Catastrophic Failure", sequels, detail)
    sequels = opportunities(bout, roller, other, blow, trigger, hit=bool(roll.success))
    if attacking and roll.success and blow.payload and (bomb := gear.action_of(blow.payload)):
        own = Option(key=FOR_THE_BOMB, label=blow.payload.name, detail=bomb.feature.summary)
        sequels[:0] = [Sequel(own, Cast(own.label, roller))] if bomb.effect.opportunity else []
    if roller.master:
        sequels = [*opportunities(bout, roller.player, other, None, "companion"), *sequels]
    sequels += [sequel(held, roller, other, blow, trigger in held.effect.triggers) for held in OPPORTUNITIES]
    if other.is_vehicle and roll.success:
        sequels.insert(0, _weak_spot(bout, blow, other))
    if trigger == "evade" and roll.success and blow.facts["firearm"]:
        jam = Option(key="jam", label="Their gun jams", detail="It cannot fire until it is cleared.")
        sequels.append(
            Sequel(jam, Cast(jam.label, roller), mishap=partial(gear.trouble, bout, other, blow.arm, "jammed"))
        )
    sequels.append(something_else("Tell the Narrator.", roller))
    return decide(bout, roller, f"{roller.player.name}'s Opportunity", sequels, detail)


def something_else(detail: str, holder: Fighter) -> Sequel:
    return Sequel(Option(key="told", label="Something else", detail=detail), Cast("", holder))


def _weak_spot(bout: Bout, blow: Blow, vehicle: Fighter) -> Sequel:
    """An Opportunity against a vehicle can ignore its Damage Reduction (p. 181)."""
    stopped = -dict(strikes.damage(bout, blow, vehicle, strikes.bar_of(blow))).get("Damage Reduction", 0)
    option = Option(key="weak-spot", label="Ignore Damage Reduction", rare=not stopped)
    return Sequel(option, Cast(option.label, blow.attacker, vehicle, blow), (Step(do="extra-damage", amount=stopped),))


def decide(bout: Bout, who: Fighter | None, prompt: str, sequels: list[Sequel], detail: str = "") -> Sequel:
    """`who` chooses an Opportunity; without one, the Narrator chooses what goes wrong."""
    by_key = {each.option.key: each for each in sequels}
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
    chosen = by_key[bout.ask(ask)]
    bout.say(f"{prompt}: {chosen.option.label}.", override=chosen.override)
    return chosen


def opportunities(
    bout: Bout, who: Fighter, other: Fighter | None, blow: Blow | None, trigger: Trigger, *, hit: bool = True
) -> list[Sequel]:
    """Those they have. One that is not for this roll is rare: the book's icons for that could only be inferred."""
    found = who.form.in_force.all(Opportunity)
    if not found:
        return []
    arm = blow.arm if blow and blow.attacker is who else None
    given: dict[Fact, bool] = {**blow.facts} if blow and (arm or who.stats) else {}
    given |= {"succeeded": hit, "against-thrown": bool(blow and not arm and blow.arm.ranged and blow.facts["thrown"])}
    if blow and arm and other and hit and "drew-blood" in who.form.needs:
        given["drew-blood"] = sum(value for _, value in strikes.damage(bout, blow, other, strikes.bar_of(blow))) > 0
    true = facts.truths(bout, who, other, given | dict.fromkeys(_LANDINGS, True))
    bombed = bool(blow and blow.payload and blow.payload.category == "bomb")
    using = arm.using if arm else who.form.in_hand
    sequels = []
    for held in found:
        effect = held.effect
        if not held.goes_with(using) or (blow is None and trigger not in effect.triggers):
            continue
        needs_a_hit = held.source.weapon or any(step.do == "extra-damage" for step in effect.steps)
        needs_a_bomb = any(step.do == "return-bomb" for step in effect.steps)
        fits = trigger in effect.triggers and effect.attack in ("", arm.id if arm else "") and facts.holds(held, true)
        fits = fits and (hit or not needs_a_hit) and (bombed or not needs_a_bomb)
        if bout.field and other and not _LANDINGS.isdisjoint(held.when):
            met = moving.obstacle(bout, who, other, sum(step.amount for step in effect.steps if step.do == "push"))
            landing = "into-someone" if isinstance(met, Fighter) else "into-a-wall" if met else "into-the-open"
            sequels.append(sequel(held, who, other, blow, fits and landing in held.when))
            sequels[-1].cast.picked |= {"another": [met]} if isinstance(met, Fighter) else {}
        else:
            sequels.append(sequel(held, who, other, blow, fits))
    return sequels


def sequel(held: Held[Opportunity], who: Fighter, other: Fighter | None, blow: Blow | None, fits: bool) -> Sequel:
    feature = held.feature
    key = f"{held.key}/{feature.effects.index(held.effect)}" if len(feature.effects) > 1 else held.key
    option = Option(key=key, label=feature.name, detail=feature.summary, rare=not fits)
    return Sequel(option, Cast(feature.name, who, other, blow, held.source.possession), held.effect.steps)


def _catastrophes(
    bout: Bout, roll: Roll, roller: Fighter, other: Fighter, blow: Blow, trigger: Trigger
) -> list[Sequel]:
    """A jam or an explosion follows a natural 1 whatever else is chosen; anything in its place is an override."""
    theirs = opportunities(bout, other, roller, blow, _OTHER_SIDE[trigger]) if other.stats and other.standing else []
    basic = [sequel(held, other, roller, blow, trigger in held.effect.triggers) for held in CATASTROPHES]
    basic.append(something_else("The Narrator tells it.", other))
    label, mishap = _mishap(bout, blow) if roller is blow.attacker else ("", None)
    if mishap is None:
        return [*theirs, *basic]
    own = Sequel(Option(key="mishap", label=label), Cast(label, roller), mishap=mishap)
    if roll.die > roll.test.catastrophe_up_to:
        return [*theirs, own, *basic]
    for each in theirs:
        each.mishap = mishap
        each.option = replace(each.option, label=f"{label}, and {each.option.label}")
    for each in basic:
        each.override = True
        each.option = replace(each.option, label=f"{each.option.label} instead", rare=True)
    return [own, *theirs, *basic]


def _mishap(bout: Bout, blow: Blow) -> tuple[str, Callable[[], None] | None]:
    who, arm = blow.attacker, blow.arm
    if arm.id == IMPROVISED:
        return "The improvised weapon breaks", lambda: None
    if facts.rule(bout, who, "spills-on-catastrophe", arm=arm):
        return f"The {arm.name} spills", partial(_spill, bout, blow)
    if facts.rule(bout, who, "explodes-on-catastrophe", arm=arm):
        arrayed = arm.weapon is not None and ammunition.own_rule(arm.weapon, "explodes-on-catastrophe") is None
        if arrayed and facts.rule(bout, who, "uses-gizmos"):  # an engineer's Array only jams (p. 146)
            return f"The {arm.name}'s Array jams", partial(gear.trouble, bout, who, arm, "jammed")
        return f"The {arm.name} explodes", partial(_explode, bout, blow)
    if blow.facts["firearm"] and not facts.rule(bout, who, "never-jams", arm=arm):
        return f"The {arm.name} jams", partial(gear.trouble, bout, who, arm, "jammed")
    return "", None


def _explode(bout: Bout, blow: Blow) -> None:
    """A Tormentum blast ignores armor, and an alchem one does not (pp. 146, 151)."""
    who, arm = blow.attacker, blow.arm
    piercing = arm.weapon is None or arm.weapon.family != "alchem"
    cast = Cast(f"{arm.name} explodes", who)
    cast.covered = [*recipients.exposed(bout, cast, BLAST_RADIUS), who]
    gear.trouble(bout, who, arm, "broken")
    deeds.run(bout, cast, [Step(do="damage", who="area", amount=1, piercing=piercing)])


def _spill(bout: Bout, blow: Blow) -> None:
    who = blow.attacker
    made = [who.form.catalogue.items[id] for id in gear.brewed(who)]
    load: Item | None = blow.payload or next(iter(made or gear.carried(who, ["toxin"])), None)
    if load:
        if not blow.payload:
            gear.use_up(who, load.id)
        near = recipients.exposed(bout, Cast(load.name, who), 1)
        for each in (load, *_rest_of_the_magazine(who, blow.arm)):
            gear.deliver(bout, who, each, [*near, who])


def _rest_of_the_magazine(who: Fighter, arm: Arm) -> Iterator[Item]:
    """A launcher holds as many of the carried Bombs as it has shots left, and they all go off (p. 144)."""
    while (weapon := readiness.owned(who, arm)) and ammunition.shots_left(weapon):
        bomb = ammunition.loaded_round(who.sheet, weapon)
        if bomb is None or bomb.entry.category != "bomb":
            return
        who.keep(ammunition.fire(who.sheet, weapon))
        yield bomb.entry

"""The reactions with which a defender can answer an attack. The choice is theirs, so they are asked."""

from collections.abc import Callable

from vulcania.catalogue.effects import Action, Modifier
from vulcania.catalogue.in_force import Held, InForce, Source
from vulcania.engine.queries import space
from vulcania.engine.rules import powers
from vulcania.engine.state.effect_context import Blow
from vulcania.engine.state.fighter import Fighter
from vulcania.engine.state.orders import Order
from vulcania.engine.state.scene import Scene
from vulcania.engine.state.script import Ask, Option

NO_REACTION = "none"


def before_the_roll(scene: Scene, blow: Blow, who: Fighter) -> Held[Action] | None:
    """Let them raise a guard, which is done here. Gives a power whose Test is to replace their Dodge or Evade."""
    guard = "evade" if blow.arm.ranged else "dodge"

    def fits(held: Held[Action]) -> bool:
        return (_stands_in(held) and not blow.attacker.rolls) or _raises(who, held, guard)

    key = _chosen(scene, blow, who, fits, f"{blow.attacker.name} attacks {who.name}")
    if key and _stands_in(who.stats.powers[key]):
        return who.stats.powers[key]
    if key:
        powers.use(scene, who, Order(do="use", power=key))
    return None


def after_a_hit(scene: Scene, blow: Blow, who: Fighter) -> None:
    """Let them strike back, as with a Murenidae coat."""
    attacker = blow.attacker

    def fits(held: Held[Action]) -> bool:
        if _stands_in(held) or powers.aims_at(held) != "enemy" or not attacker.standing:
            return False
        reach = held.effect.range
        near = space.within(scene, who, attacker, reach) if reach else True
        return near is not False and not (reach == 1 and blow.arm.ranged)

    if key := _chosen(scene, blow, who, fits, f"{attacker.name} hits {who.name}"):
        powers.use(scene, who, Order(do="use", power=key, targets=(attacker.id,)))


def _stands_in(held: Held[Action]) -> bool:
    return held.effect.test is not None and held.effect.test.against == "attack"


def _raises(who: Fighter, held: Held[Action], guard: str) -> bool:
    """Whether it gives them a condition, not yet theirs, that bears on this roll."""
    gained = (step.condition for step in held.effect.steps if step.do == "inflict" and step.who == "self")
    entries = filter(None, (who.stats.catalogue.conditions.get(id) for id in gained if id not in who.stats.suffers))
    return any(guard in each.effect.to for each in InForce(map(Source, entries)).all(Modifier))


def _chosen(scene: Scene, blow: Blow, who: Fighter, fits: Callable[[Held[Action]], bool], what: str) -> str:
    """Ask for the key of a reaction, if they have one that fits."""
    stats = who.stats
    if not (who.rolls and who.standing) or "defenseless" in stats.rules:
        return ""
    if "reactions" not in stats.kept:
        stats.kept["reactions"] = {key: held for key, held in stats.powers.items() if held.effect.cost == "reaction"}
    options = [
        Option(key=key, label=held.feature.name, detail=held.feature.summary)
        for key, held in stats.kept["reactions"].items()
        if fits(held) and powers.is_available(scene, who, held) and powers.is_ready(who, held, blow.attacker)
    ]
    if not options:
        return ""
    ask = Ask(
        about="reaction",
        prompt=f"{what}: a reaction?",
        options=(*options, Option(key=NO_REACTION, label="No reaction")),
        default=NO_REACTION,
        who=who.id,
    )
    answer = scene.ask(ask)
    return "" if answer == NO_REACTION else answer
